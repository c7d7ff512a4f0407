"""The Tables tab: how each table is read, the club's files, and the tags of cards in prose."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial

from ipywidgets import DOMWidget, Dropdown
from msgspec import structs

from italianwars.campaign import table_edits
from italianwars.campaign.backup import BACKUPS
from italianwars.campaign.files import write_whole
from italianwars.campaign.folder import Folder
from italianwars.campaign.position import position_workbook, tables_workbook
from italianwars.campaign.table_edits import tag_card
from italianwars.core.card_clauses import Target
from italianwars.core.card_phrases import example_of
from italianwars.core.cards import Card, Effect, targets_for
from italianwars.errors import InputError
from italianwars.game_data import catalogue, survey_tables
from italianwars.game_data.club import bands
from italianwars.game_data.club.prose_cards import CardTag
from italianwars.game_data.club.suggestions import suggested
from italianwars.game_data.folder import is_stray
from italianwars.game_data.meanings import OWN, SHEETS, GivenMeaning, Meanings
from italianwars.game_data.names import POWERS
from italianwars.game_data.reader import TableReport, TableSurvey
from italianwars.game_data.text import bare_name
from italianwars.widgets.common import box, column, macros, row, styled, text
from italianwars.widgets.common.browser import DropZone
from italianwars.widgets.common.markup import link
from italianwars.widgets.desk.frame import Desk, heading
from italianwars.widgets.desk.setup import free_path
from italianwars.widgets.desk.state import TABLES

_TABLES = {table.name: table for table in catalogue.EVERY_TABLE}
_AFTERWARDS = "Papers already written are as they were: write them again under Papers and mail."
_AS_NEEDED = "what its effects need"


def tables_tab(desk: Desk) -> DOMWidget:
    survey = survey_tables(desk.folder.data, desk.seen.game.settings)
    export = partial(_export, desk)
    exports = row(
        desk.button("All the tables as a workbook", partial(export, "tables", tables_workbook)),
        desk.button("The position as a workbook", partial(export, "position", position_workbook)),
    )
    side = column(exports, _tagging_card(desk), classes="grow")
    return row(tables_card(desk, survey), side, classes="top")


def tables_card(desk: Desk, survey: TableSurvey) -> DOMWidget:
    """It needs no readable campaign, so that tables which are refused can be mended with it."""
    said = Meanings(desk.folder.data)
    reports = sorted(survey.reports, key=lambda each: each.source.endswith(".csv"))
    passed = (
        row(text(f"Not read: {x.place}. {x.why}", "grow warn"), *_sheet_choice(desk, x.title))
        for x in survey.passed_over
        if x.why
    )
    remembered = (
        row(
            text(f"{x.table}: you have said that “{x.heading}” means {x.means}.", "grow small"),
            desk.button(
                "Forget", partial(_remember, desk, GivenMeaning(x.table, x.heading, "")), "quiet"
            ),
        )
        for x in said.rows
    )
    books = sorted(x.name for x in desk.folder.data.glob("*.xls[xm]") if not is_stray(x.name))
    asides = (desk.button(f"Set {x} aside", partial(_set_aside, desk, x), "quiet") for x in books)
    return column(
        heading("Tables", "what is read from each file, and what is not"),
        DropZone("Drop the club's workbooks here", partial(_receive, desk)),
        row(*asides),
        *passed,
        *(_report(desk, each, said) for each in reports),
        *remembered,
        classes="card grow tight",
    )


def _report(desk: Desk, report: TableReport, said: Meanings) -> DOMWidget:
    fields = [field.encode_name for field in structs.fields(_TABLES[report.table].row)]
    known, choice = said.of(report.table), partial(_choice, desk, report.table)
    choices = [choice(x, [*fields, OWN]) for x in report.unknown if bare_name(x) not in known]
    choices += [choice(x, [*bands.MEANT, *POWERS, bands.IGNORE]) for x in report.bands]
    words = text(macros("desk").table_report(report))
    return column(words, *([row(*choices)] if choices else ()), classes="report")


def _sheet_choice(desk: Desk, title: str) -> list[DOMWidget]:
    return [_choice(desk, SHEETS, title, _TABLES)] if title else []


def _choice(desk: Desk, table: str, typed: str, meanings: Iterable[str]) -> DOMWidget:
    pick = Dropdown(options={"means…": ""} | {x: x for x in meanings}, description=f"“{typed}”")

    def picked(_: object) -> None:
        with desk.acting():
            _remember(desk, GivenMeaning(table, typed, pick.value))

    pick.observe(picked, "value")
    return styled(pick, "meaning")


def _remember(desk: Desk, meaning: GivenMeaning) -> None:
    with desk.folder.locked():
        table_edits.remember(desk.folder.data, meaning)
    done = f"means {meaning.means}" if meaning.means else "is forgotten"
    desk.done(f"“{meaning.heading}” {done}.\n{_AFTERWARDS}", TABLES)


def _set_aside(desk: Desk, name: str) -> None:
    with desk.folder.locked():
        said = table_edits.set_aside_table(desk.folder, name)
    desk.done(f"{said}\n{_AFTERWARDS}", TABLES)


def _receive(desk: Desk, files: list[tuple[str, bytes]], refusals: list[str]) -> None:
    with desk.acting():
        taken = []
        with desk.folder.locked():
            for name, content in files:
                try:
                    taken.append(table_edits.add_table_file(desk.folder, name, content))
                except InputError as error:
                    refusals = [*refusals, str(error)]
        faults = [f"Not taken: {each}" for each in refusals]
        try:
            desk.draw(TABLES)
        except InputError as error:
            faults.append(str(error))
        said = [*taken, *(faults or [_AFTERWARDS])]
        desk.page.say("\n".join(said), "warn" if faults else "good")


def _export(desk: Desk, name: str, make: Callable[[Folder], bytes]) -> None:
    path = free_path(desk.folder.root / BACKUPS, f"{name} {desk.seen.turn.slug}", ".xlsx")
    write_whole(path, make(desk.folder))
    desk.page.say(macros("desk").exported(link(desk.folder.root, path, path.name), name))


class TagForm:
    """A card that has no effects starts with those that its text suggests."""

    def __init__(self, card: Card) -> None:
        self.card = card
        self.suggestions = suggested(card) if card.is_bare else []
        effects = self.suggestions if card.is_bare else map(str, card.effects)
        self.effects = box(" | ".join(effects), "Pick from the list, then change the figures")
        self.requires = box(" | ".join(map(str, card.requires)), "Such as: player is Venice")
        targets = {_AS_NEEDED: ""} | {each.text: each.value for each in Target if each}
        self.target = Dropdown(options=targets, value=card.target.value)
        phrases = sorted(map(example_of, Effect.kinds()))
        self.pick = Dropdown(options={"Add an effect…": ""} | {x: x for x in phrases})
        self.pick.observe(self._picked, "value")
        fields = {
            "Effects": self.effects,
            "": self.pick,
            "Played on": self.target,
            "Only if": self.requires,
        }
        rows = (row(text(label, "value"), styled(x, "grow")) for label, x in fields.items())
        self.widget = column(*rows, classes="tight")

    def tag(self) -> CardTag:
        target = self.target.value
        with suppress(ValueError):  # tagging the card says what is wrong
            effects = [Effect.parse(each) for each in self.effects.value.split("|")]
            target = target or next((each.value for each in targets_for(effects)), "")
        return CardTag(
            self.card.id, target, self.requires.value.strip(), self.effects.value.strip()
        )

    def _picked(self, _: object) -> None:
        if self.pick.value:
            self.effects.value = " | ".join(filter(None, (self.effects.value, self.pick.value)))
            self.pick.value = ""


def _tagging_card(desk: Desk) -> DOMWidget:
    cards = desk.seen.game.tables.cards
    if not cards:
        return column()
    bare = [number for number, card in cards.items() if card.is_bare]
    card = cards.get(desk.chosen.get(TABLES, 0)) or cards[next(iter(bare or cards))]
    form = desk.kept(("tag", card), partial(TagForm, card))
    names = [(f"{n} {x.title}" + " (prose only)" * x.is_bare, n) for n, x in cards.items()]
    pick = styled(Dropdown(options=names, value=card.id), "wide")

    def confirm() -> None:
        with desk.folder.locked():
            tag_card(desk.folder.data, desk.seen.game.tables, form.tag())
        desk.chosen[TABLES] = next((number for number in bare if number > card.id), card.id)
        desk.draw()
        desk.page.say(f"Card {card.id}: {desk.seen.game.tables.cards[card.id].rules}")

    desk.page.watch(pick, lambda: desk.look_at(TABLES, pick.value))
    hint = "Suggested from its text. Nothing counts until you confirm it." * bool(form.suggestions)
    return column(
        heading("Cards", f"{len(bare)} of {len(cards)} are only prose"),
        pick,
        text(card.text),
        form.widget,
        row(text(hint, "small grow"), desk.button("Confirm the tags", confirm, "primary")),
        classes="card",
    )
