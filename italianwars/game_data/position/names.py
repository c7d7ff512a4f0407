"""The names that a position's cells may hold, and the one by which each thing is written."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import partial

from italianwars.core.board import Board
from italianwars.core.calendar import FIRST_TURN
from italianwars.core.court import Cardinal, OrderOfChivalry
from italianwars.core.manifests import Innovation, Leader, Lot
from italianwars.core.tables import Tables
from italianwars.core.units import AUTONOMOUS
from italianwars.game_data.cells import BadCell, quoted
from italianwars.game_data.names import POWERS, Spelling, identifier
from italianwars.game_data.position.rows import NOBODY, NONE, REGENT
from italianwars.game_data.records import Speller
from italianwars.game_data.text import bare_name
from italianwars.notation.headings import read_turn

Named = Leader | Lot | Innovation | Cardinal | OrderOfChivalry


def labels(tables: Tables) -> dict[str, str]:
    """By ID: the name, where no other row has it and it can stand in a list."""
    named = (tables.leaders, tables.lots, tables.innovations, tables.cardinals, tables.chivalry)
    names = [(row.id, row.name) for rows in named for row in rows.values()]
    counts = Counter(bare_name(word) for pair in names for word in pair)
    return {
        id_: name
        for id_, name in names
        if counts[bare_name(name)] == counts[bare_name(id_)] == 1 and "|" not in name
    }


def spellers(
    tables: Tables, board: Board, playing: Sequence[str], seasons: int
) -> dict[str, Speller]:
    countries = [power for power in tables.start if power != AUTONOMOUS]
    areas = {name: area.aliases for name, area in board.areas.items()}
    leaders, innovations = tables.leaders, tables.innovations
    cards = [str(number) for number in tables.cards]
    titles = _sole({str(card.id): card.title for card in tables.cards.values()})
    in_the_game = "a power that the sheet Powers has in the game"
    return {
        "ID": identifier,
        "turn": partial(turn_slug, seasons),
        "area": Spelling(areas, "an area", areas),
        "province": Spelling(board.provinces, "a province", areas),
        "country": Spelling(countries, "a power", POWERS),
        "country or none": Spelling([*countries, NONE], "a power", POWERS),
        "power": Spelling(playing, in_the_game, POWERS),
        "owner": Spelling([*playing, AUTONOMOUS], in_the_game, POWERS),
        "power or nobody": Spelling([*playing, NOBODY], in_the_game, POWERS | {NOBODY: (NONE,)}),
        "card": Spelling(cards, "a card's number", titles),
        "card or none": Spelling([*cards, NONE], "a card's number", titles),
        "leader": _by_id(leaders, "a leader"),
        "leader or none": _by_id(leaders, "a leader", NONE),
        "ruler": _by_id(leaders, "a leader", REGENT),
        "lot": _by_id(tables.lots | leaders, "a mercenary lot or a leader"),
        "innovation": _by_id(innovations, "an innovation"),
        "innovation or none": _by_id(innovations, "an innovation", NONE),
        "cardinal": _by_id(tables.cardinals, "a cardinal"),
        "order": _by_id(tables.chivalry, "an order of chivalry"),
    }


def turn_slug(seasons: int, typed: object) -> str:
    try:
        turn = read_turn(str(typed))
    except ValueError:
        what = f"{quoted(str(typed))} is not a turn."
        raise BadCell(what, "Write such as Summer 1497.") from None
    if turn.season >= seasons or turn < FIRST_TURN:
        raise BadCell(f"This campaign has no {turn}.", f"It has {seasons} seasons, from 1494.")
    return turn.slug


def _sole(names: Mapping[str, str]) -> dict[str, tuple[str, ...]]:
    counts = Counter(map(bare_name, names.values()))
    return {key: (name,) for key, name in names.items() if counts[bare_name(name)] == 1}


def _by_id(rows: Mapping[str, Named], what: str, *more: str) -> Spelling:
    names = _sole({key: row.name for key, row in rows.items()})
    return Spelling([*rows, *more], f"the ID, or the unshared name, of {what}", names)
