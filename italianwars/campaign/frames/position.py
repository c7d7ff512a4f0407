"""Things as they stand: the pieces and papers after a turn, and what the open turn asks."""

import re
from collections.abc import Iterable, Iterator

import pandas as pd
from msgspec.structs import astuple

from italianwars.campaign.frames.columns import Row, frame_of, year_and_season
from italianwars.campaign.results import OrderLine
from italianwars.core.battlefield import ReadyBattle
from italianwars.core.game import Game
from italianwars.core.manifests import Leader
from italianwars.core.questions import Question
from italianwars.core.state import State
from italianwars.core.units import Unit
from italianwars.rules.battles.losses import stands_fielded


def units(state: State) -> pd.DataFrame:
    rows = ((x.power, x.kind, x.area, x.points, x.id, x.siege) for x in _by_power(state))
    return frame_of(rows, "power kind area points:int id siege:int")


def control(game: Game, state: State) -> pd.DataFrame:
    rows = (
        (area, state.control.get(area, ""), state.walls.get(area, 0))
        for area in game.tables.board.provinces
    )
    return frame_of(rows, "area power walls:int")


def troops(game: Game, state: State) -> pd.DataFrame:
    def rows() -> Iterator[Row]:
        for unit in _by_power(state):
            for x in unit.troops:
                what = x.id, unit.power, str(unit), x.name, x.arm
                strength = x.men, x.full_men, x.points, x.stands
                yield *what, *strength, x.source in state.forces.hired, unit.id, unit.area

    columns = "id power unit name arm men:int full_men:int points:int stands:int hired:bool"
    sources = [troop.source for unit in _by_power(state) for troop in unit.troops]
    listed = [*game.tables.troop_types, *game.tables.lots]
    return _with_own(frame_of(rows(), f"{columns} unit_id area"), game, sources, listed)


def leaders(game: Game, state: State) -> pd.DataFrame:
    posts = {general: unit for unit in state.units() for general in unit.generals}
    rulers = set(state.court.rulers.values())

    def rows() -> Iterator[Row]:
        for x in game.tables.leaders.values():
            unit = posts.get(x.id)
            post = (str(unit), unit.commander == x.id) if unit else ("", False)
            who = x.id, x.power, x.name, _status(state, x), x.command, x.capability
            yield *who, x.id in rulers, x.mercenary, state.forces.hired.get(x.id, ""), *post

    columns = "id power name status command capability ruler:bool mercenary:bool hired_by"
    ids = list(game.tables.leaders)
    return _with_own(frame_of(rows(), f"{columns} unit commander:bool"), game, ids, ids)


def _with_own(frame: pd.DataFrame, game: Game, ids: list[str], listed: list[str]) -> pd.DataFrame:
    """The GM's own columns of the `listed` rows, under his headings; whole numbers as Int64."""
    own = game.tables.own_columns
    for heading in dict.fromkeys(heading for x in listed for heading in own.get(x, {})):
        cells = {x: own[x][heading] for x in listed if heading in own.get(x, {})}
        name = f"own {heading}" if heading in frame else heading
        if all(re.fullmatch(r"[+-]?[0-9]{1,9}", cell) for cell in cells.values()):
            frame[name] = pd.array([int(cells[x]) if x in cells else None for x in ids], "Int64")
        else:
            frame[name] = pd.Series([cells.get(x, "") for x in ids], dtype=frame["id"].dtype)
    return frame


def cards(game: Game, state: State) -> pd.DataFrame:
    """Those that are out of the deck."""
    titles = {number: card.title for number, card in game.tables.cards.items()}
    hands = sorted(state.cards.hands.items())
    placed = [(card, power, "in hand", "") for power, hand in hands for card in hand]
    placed += [(x.card, x.power, "in play", x.target or "") for x in state.cards.in_play]
    rows = ((card, titles.get(card, ""), *rest) for card, *rest in placed)
    return frame_of(rows, "id:int title power status target")


def loans(state: State) -> pd.DataFrame:
    rows = (
        (x.power, x.principal, x.interest, x.owed, x.due.slug, *year_and_season(x.due.slug))
        for x in sorted(state.loans, key=lambda loan: (loan.due, loan.power))
    )
    columns = "power principal:int interest:int owed:int due due_year:int due_season"
    return frame_of(rows, columns)


def treaties(state: State) -> pd.DataFrame:
    rows = (
        (x.kind, *x.parties, x.terms, x.secret, x.since.slug, *year_and_season(x.since.slug))
        for x in state.court.pacts
    )
    columns = "kind power other terms secret:bool since since_year:int since_season"
    return frame_of(rows, columns)


def house(state: State) -> pd.DataFrame:
    """Whatever the house rules keep, a row for each value."""
    rows = (
        (rule, part, *row)
        for rule, parts in (state.house or {}).items()
        for part, value in _entries(parts)
        for row in _values(value)
    )
    return frame_of(rows, "rule part key field text number:int")


def _by_power(state: State) -> list[Unit]:
    return sorted(state.units(), key=lambda unit: unit.power)


def _status(state: State, leader: Leader) -> str:
    forces = state.forces
    if leader.id in forces.dead:
        return "dead"
    waiting = leader.inactive and leader.id not in forces.activated
    is_away = leader.id in state.aftermath.captives or leader.id in forces.retired
    return "inactive" if waiting or is_away else "active"


def _entries(value: object) -> list[tuple[str, object]]:
    if isinstance(value, dict):
        return [(str(key), each) for key, each in value.items()]
    return [("", value)]


def _values(part: object) -> Iterator[Row]:
    """Key, field, text and number. A member of a set is a key with the number 1."""
    if isinstance(part, list):
        yield from ((str(member), "", "", 1) for member in part)
        return
    for key, entry in _entries(part):
        for field, value in _entries(entry):
            match value:
                case None:
                    pass
                case int():
                    yield key, field, "", int(value)
                case [str() as text, int() as number]:
                    yield key, field, text, number
                case list():
                    yield from ((key, field, str(member), 1) for member in value)
                case _:
                    yield key, field, str(value), 0


def questions(asked: Iterable[Question]) -> pd.DataFrame:
    rows = (
        (each.name, each.prompt, " | ".join(each.choices), each.asked_of or "", each.rule)
        for each in asked
    )
    return frame_of(rows, "name prompt choices asked_of rule")


def orders(lines: Iterable[OrderLine]) -> pd.DataFrame:
    return frame_of(map(astuple, lines), "power line:int typed order status note")


def tabletop(ready: Iterable[ReadyBattle]) -> pd.DataFrame:
    rows = []
    for battle in (x for x in ready if not x.only_if):
        for each in battle.scenario.entries:
            force = each.force
            who = battle.sheet.name, force.power, str(force), each.role
            strength = force.points, sum(map(stands_fielded, force.troops))
            rows.append((*who, each.edge, each.arrives, *strength, each.side))
    return frame_of(rows, "battle power unit role edge arrives:int points:int stands:int side")
