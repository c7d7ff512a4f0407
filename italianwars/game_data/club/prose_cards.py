"""A card manifest that is written in prose, and the tags by which the GM makes it work."""

from collections.abc import Iterable, Iterator
from functools import cache
from importlib import import_module
from pathlib import Path
from textwrap import shorten
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from italianwars.core.cards import Card, Effect
from italianwars.core.english import listed
from italianwars.errors import Problem
from italianwars.game_data.catalogue import CARDS, TableKind
from italianwars.game_data.cells import BadCell, reader_for
from italianwars.game_data.club.manifests import coloured
from italianwars.game_data.folder import TAGS_FILE
from italianwars.game_data.records import Entry, Fault, Layout, Records, read_optional
from italianwars.game_data.text import bare_name, some
from italianwars.rules.cards.effects import StaysInPlay
from italianwars.rules.cards.plot_cards import AllowsSpy, OpensHousehold
from italianwars.rules.cards.prodigies import Devises, TakesProdigy

import_module("italianwars.rules.rulebook")  # the rules declare the cards' vocabulary

_LASTING = ("lasting", "playedheld")
_CLAUSES = ("target", "requires", "effects")
_READERS = {x.name: reader_for(x.type) for x in CARDS.fields if x.name in _CLAUSES}
_NEEDS: dict[str, tuple[type[Effect], ...]] = {
    "assassinate (§11.1)": (OpensHousehold,),
    "spy (§11.4)": (AllowsSpy,),
    "take on a prodigy (§18.1)": (TakesProdigy,),
    "have a prodigy devise an innovation (§18.2)": (Devises,),
}


class CardTag(Struct, frozen=True):
    """A card's clauses as they are typed, which take the place of the manifest's."""

    id: Annotated[int, Meta(ge=1, le=9999)]
    target: str = ""
    requires: str = ""
    effects: str = ""


TAGS = TableKind(CardTag, ("card-tags",), ("id",))


def read_prose(layout: Layout) -> None:
    """A column of clauses that is mostly not in the vocabulary is prose, and joins the text."""
    for field in _CLAUSES:
        filled = [entry for entry in layout.entries if field in entry.cells]
        if 2 * sum(_can_be_read(field, entry.cells[field]) for entry in filled) < len(filled):
            heading = filled[0].headings.columns[field].heading
            layout.notes.append(f"The column {heading} is prose, and is printed but not obeyed.")
            for entry in filled:
                entry.own[heading] = entry.cells.pop(field)
    for entry in (each for each in layout.entries if "effects" not in each.cells):
        stated = {key: x for key, x in entry.own.items() if bare_name(key) not in _LASTING}
        more = (f"{heading}: {text.rstrip('.')}." for heading, text in stated.items())
        told = " ".join([entry.cells.get("text", ""), *more]).strip()
        if text := told or entry.cells.get("title"):
            entry.cells["text"] = text
    for entry in (x for x in layout.entries if "title" not in x.headings.columns):
        entry.cells["title"] = shorten(entry.cells.get("text", ""), 40, placeholder="…")


@cache
def _can_be_read(field: str, text: str) -> bool:
    try:
        _READERS[field](text)
    except BadCell:
        return False
    return True


def lasting_entries(layout: Layout, problems: list[Problem]) -> list[Entry]:
    """By a column Lasting, or else by a blue ID (§3.3.0.1.2). The manifest's own effects win."""
    blue, lasting = coloured(layout, "blue", "id"), []
    for entry in layout.entries:
        if any(bare_name(column.heading) in _LASTING for column in entry.headings.own):
            try:
                if reader_for(bool)(entry.take_own(*_LASTING) or "no"):
                    lasting.append(entry)
            except BadCell as bad:
                problems.append(entry.problem("lasting", bad.what, bad.remedy))
        elif entry in blue and "effects" not in entry.cells:
            lasting.append(entry)
    if lasting:
        layout.notes.append(f"Lasting: {some(x.cells.get('id', '') for x in lasting)}.")
    return lasting


def read_tags(folder: Path, problems: list[Problem]) -> Records[CardTag]:
    return read_optional(folder / TAGS_FILE, TAGS, problems)


def tag_cards(
    cards: Records[Card], tags: Records[CardTag], lasting: list[Entry], problems: list[Problem]
) -> None:
    """A tagged card is checked at its tag, since that is where it would be mended."""
    by_number = {tag.id: (entry, tag) for entry, tag in tags.rows.items()}
    rows = {}
    for entry, card in cards.rows.items():
        lasts, place = entry in lasting, entry
        if card.id in by_number:
            place, tag = by_number.pop(card.id)
            card, faults = tagged(card, tag)
            problems += (place.problem(*fault) for fault in faults)
        if lasts and not (card.lasting or card.for_plots or card.effect(Devises)):
            card = replace(card, effects=(*card.effects, StaysInPlay()))
        rows[place] = card
    cards.rows = rows
    for entry, tag in by_number.values() if cards.whole else ():
        problems.append(
            entry.problem("id", f"The manifest has no card {tag.id}.", "Delete the row.")
        )


def tagged(card: Card, tag: CardTag) -> tuple[Card, list[Fault]]:
    """The card with those of the tag's clauses that can be read, and the faults of the rest."""
    clauses, faults = {}, []
    for field, read in _READERS.items():
        try:
            clauses[field] = read(getattr(tag, field))
        except BadCell as bad:
            faults.append((field, bad.what, bad.remedy))
    return replace(card, **clauses), faults


def what_is_lost(cards: Iterable[Card]) -> Iterator[str]:
    every = list(cards)
    if bare := [str(card.id) for card in every if card.is_bare]:
        yield f"Only prose, so you are asked for the effect when one is played: {some(bare)}."
        yield "To have the program carry them out, tag them under Tables on the Desk."
    lost = [words for words, kinds in _NEEDS.items() if not any(x.effect(*kinds) for x in every)]
    if lost:
        yield f"Until a card is tagged for it, nobody can {listed(lost, 'or')}."
