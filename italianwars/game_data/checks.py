"""Rows of the tables that can each be read, but make no sense together."""

import re
from collections.abc import Callable, Iterable, Iterator
from difflib import get_close_matches
from operator import attrgetter
from typing import TypeVar, get_args

from italianwars.core.board import Area, Board, Border
from italianwars.core.card_clauses import PROVINCES, WITH_A_POWER, Need, Requirement, Target
from italianwars.core.card_phrases import WHILE_IN_PLAY
from italianwars.core.cards import Card, Effect
from italianwars.core.court import OrderOfChivalry
from italianwars.core.manifests import Allowance, Arm, Innovation, Leader, Lot, TroopType
from italianwars.core.scenario import Disaster, Prices, Start, power_code
from italianwars.core.tables import Tables
from italianwars.core.units import AUTONOMOUS, KIND_NAMES
from italianwars.errors import Problem
from italianwars.game_data.catalogue import Listed, Price, R
from italianwars.game_data.cells import quoted
from italianwars.game_data.records import Fault, Records, repeats
from italianwars.game_data.text import bare_name
from italianwars.rules.cards.hands import Draws
from italianwars.rules.cards.prodigies import Devises, TakesProdigy
from italianwars.rules.cards.sums import GainsByDie
from italianwars.rules.treaties import MarriesInSecret

Armed = TypeVar("Armed", Lot, Innovation)

_BY_THE_ROLL = ("assassination", "spying", "fortification", "counterbribe")
_EITHER = "Change one of the two."


def check_areas(areas: Records[Area]) -> Iterator[Problem]:
    owners = {bare_name(area.name): area.name for area in areas}

    def faults(area: Area) -> Iterator[Fault]:
        if area.fortified and not area.city:
            yield "city", f"{area.name} is fortified but has no city.", "Give the city a worth."
        if area.port and area.kind == "land":
            yield "port", f"{area.name} is inland but has a port.", "Make it coast, or write no."
        for alias in area.aliases:
            if (other := owners.setdefault(bare_name(alias), area.name)) != area.name:
                yield "aliases", f'"{alias}" already means {other}.', _EITHER

    yield from areas.check(faults)
    yield from areas.expect_rows()


def check_borders(borders: Records[Border], board: Board) -> Iterator[Problem]:
    seen: set[tuple[str, str]] = set()

    def faults(border: Border) -> Iterator[Fault]:
        if border.a == border.b:
            yield "b", f"{border.a} cannot border itself.", "Name its neighbour."
        elif (border.b, border.a) in seen:
            what = f"{border.a} and {border.b} are already listed the other way round."
            yield "b", what, "List each border once."
        seen.add((border.a, border.b))
        if not border.army and not border.fleet:
            yield "army", "Neither armies nor fleets may pass.", "Write yes, or delete the row."
        for kind, column, passes in (("A", "army", border.army), ("F", "fleet", border.fleet)):
            for name in (border.a, border.b):
                if passes and name in board.areas and not board.can_hold(kind, name):
                    remedy = "Write no, or change that area's kind."
                    yield column, f"No {column} can stand in {name}.", remedy
        yield from _at_sea("guard", border.guard, board)

    return borders.check(faults)


def check_start(start: Records[Start], board: Board) -> Iterator[Problem]:
    homes: dict[str, str] = {}
    places: set[tuple[bool, str]] = set()
    codes: dict[str, str] = {}

    def faults(row: Start) -> Iterator[Fault]:
        if (other := codes.setdefault(power_code(row.power), row.power)) != row.power:
            what = f"{row.power} and {other} would share the code {power_code(other)}."
            yield "power", what, "Name one of them with other first letters."
        for area in row.home:
            yield from _at_sea("home", area, board)
            if (other := homes.setdefault(area, row.power)) != row.power:
                yield "home", f"{area} is already a home province of {other}.", _EITHER
        for unit in row.units:
            if unit.area in board.areas and not board.can_hold(unit.kind, unit.area):
                yield "units", f"No {KIND_NAMES[unit.kind]} can stand in {unit.area}.", "Move it."
            if row.power == AUTONOMOUS and unit.kind != "G":
                yield "units", f"{unit} is not a garrison.", "Only garrisons can be autonomous."
            if (place := (unit.kind == "G", unit.area)) in places:
                yield "units", f"Another unit stands where {unit} does.", "Move one of the two."
            places.add(place)

    yield from start.check(faults)
    yield from start.expect_cells(("ducats", "home", "units"), lambda row: row.power != AUTONOMOUS)
    yield from start.expect_rows()


def check_disasters(disasters: Records[Disaster], board: Board) -> Iterator[Problem]:
    return disasters.check(lambda row: _at_sea("area", row.area, board))


def _at_sea(column: str, name: str, board: Board) -> Iterator[Fault]:
    if name in board.areas and not board.areas[name].is_province:
        yield column, f"{name} is a sea.", "Name a province."


def check_prices(prices: Records[Price]) -> Iterator[Problem]:
    def faults(row: Price) -> Iterator[Fault]:
        if row.item in _BY_THE_ROLL and not row.price:
            yield "price", f"Sums for {row.item} are counted in this price.", "Write 1f or more."

    yield from prices.check(faults)
    yield from _missing(prices, Prices.__struct_fields__, {row.item for row in prices}, "price")


def check_ids(records: Records[Listed], files: dict[str, str]) -> Iterator[Problem]:
    """Orders name troops, lots and leaders by ID alone. `files` has where each was first met."""

    def faults(row: Listed) -> Iterator[Fault]:
        if not re.fullmatch(r"\w[\w.-]{0,19}", row.id):
            remedy = "Use up to 20 letters and digits, such as M14."
            yield "id", f"{quoted(row.id)} could not be typed as an ID in an order.", remedy
        here = records.sheet.place()
        if (other := files.setdefault(row.id, here)) != here:
            remedy = "Give each table a letter of its own."
            yield "id", f"{row.id} is also an ID in {other}.", remedy

    return records.check(faults)


def check_armies(
    armies: Records[TroopType], allowances: Records[Allowance], powers: list[str]
) -> Iterator[Problem]:
    """A standard army need not total 700 points: the muster makes it up."""

    def faults(row: TroopType) -> Iterator[Fault]:
        if row.standard > row.most:
            what = f"The standard army has {row.standard}, but at most {row.most} are allowed."
            yield "standard", what, _EITHER

    yield from armies.check(faults)
    yield from repeats(armies, ("power", "name"))
    with_core = {row.power for row in armies if row.core and not row.innovation}
    yield from _missing(armies, powers, with_core, "core troop type")
    yield from _missing(allowances, powers, {row.power for row in allowances}, "allowance")


def check_troops(records: Records[Armed]) -> Iterator[Problem]:
    """Only some rows of these tables are troops, but those need a troop's figures."""

    def is_troop(row: Armed) -> bool:
        return row.arm in get_args(Arm)

    def faults(row: Armed) -> Iterator[Fault]:
        if is_troop(row) and not 1 <= row.points <= 700:
            yield "points", f"A troop unit cannot have {row.points} points.", "Write 1 to 700."

    yield from records.check(faults)
    yield from records.expect_cells(("stands", "men"), is_troop)


def check_leaders(leaders: Records[Leader]) -> Iterator[Problem]:
    rulers: dict[tuple[str, int], str] = {}

    def faults(row: Leader) -> Iterator[Fault]:
        if not row.seniority:
            return
        if not row.diplomacy:
            yield "diplomacy", f"{row.name} is a ruler with no Diplomacy.", "Write 1 or more."
        if (other := rulers.setdefault((row.power, row.seniority), row.id)) != row.id:
            yield (
                "seniority",
                f"{other} is already number {row.seniority} for {row.power}.",
                _EITHER,
            )

    yield from leaders.check(faults)
    yield from leaders.expect_cells(("seniority",), lambda row: row.diplomacy > 0)


def check_innovations(innovations: Records[Innovation]) -> Iterator[Problem]:
    def faults(row: Innovation) -> Iterator[Fault]:
        if row.troop and not row.arm:
            yield "arm", f"{row.troop} has no arm.", "Write infantry, cavalry or artillery."

    yield from innovations.check(faults)
    yield from check_troops(innovations)
    yield from repeats(innovations, ("name",))


def check_chivalry(chivalry: Records[OrderOfChivalry]) -> Iterator[Problem]:
    known = [row.id for row in chivalry]

    def faults(row: OrderOfChivalry) -> Iterator[Fault]:
        for other in row.requires:
            if chivalry.whole and (other == row.id or other not in known):
                remedy = f"The IDs are {', '.join(known[:20])}."
                yield "requires", f"{quoted(other)} is not the ID of another order.", remedy

    yield from chivalry.check(faults)
    yield from repeats(chivalry, ("name",))


def _missing(
    records: Records[R], wanted: Iterable[str], found: set[str], what: str
) -> Iterator[Problem]:
    lacking = [name for name in wanted if name not in found]
    if records.whole and lacking:
        text = f"There is no {what} for {', '.join(lacking)}."
        yield Problem(records.sheet.place(), text, "Add a row for each.")


# A card has one question, one die and one way of staying in play.
_ONE_OF: tuple[Callable[[Effect], bool], ...] = (
    attrgetter("ASKS"),
    lambda effect: isinstance(effect, GainsByDie),
    lambda effect: isinstance(effect, Draws),
    lambda effect: isinstance(effect, TakesProdigy | Devises),
)


def card_faults(card: Card, tables: Tables) -> Iterator[Fault]:
    """Column, fault and remedy for each slip."""
    for need in card.requires:
        yield from _wrong_target(card, need, PROVINCES if need.of_a_province else ())
        yield from _unknown_names(need, tables)
    for effect in card.effects:
        yield from _wrong_target(card, effect, effect.TARGETS)
        yield from _out_of_place(card, effect)
    for is_one in _ONE_OF:
        both = [effect for effect in card.effects if is_one(effect)]
        if len(both) > 1:
            yield "effects", f"'{both[0]}' and '{both[1]}' cannot share a card.", "Make two cards."
    if card.for_plots and card.target:
        yield "target", "a card for plots takes its target from the plot.", "Leave this empty."
    if card.needs_ruling and not card.text:
        yield "text", "the card has nothing to rule on.", "Write its effects, or its text."


def _wrong_target(
    card: Card, clause: Effect | Requirement, fitting: tuple[Target, ...]
) -> Iterator[Fault]:
    fitting = fitting or (WITH_A_POWER if clause.slots.who == "target" else ())
    if fitting and card.target not in fitting:
        what = f"'{clause}' does not fit a card played on {card.target.text}."
        yield "target", what, f"Write {' or '.join(fitting)}."


def _unknown_names(need: Requirement, tables: Tables) -> Iterator[Fault]:
    if need.need not in (Need.IS, Need.HOME_OF, Need.CONTROLS):
        return
    kind = "province" if need.need is Need.CONTROLS else "power"
    known = list(tables.board.provinces if kind == "province" else tables.start)
    for name in need.slots.names:
        if name.casefold() not in map(str.casefold, known):
            near = get_close_matches(name.title(), known, 1)
            remedy = f"Did you mean {near[0]}?" if near else "Spell it as the other tables do."
            yield "requires", f"in '{need}', {name} is no {kind}.", remedy


def _out_of_place(card: Card, effect: Effect) -> Iterator[Fault]:
    if card.for_plots and not effect.FOR_PLOTS:
        yield "effects", f"'{effect}' cannot go on a card for plots.", "Make two cards."
    seen = not effect.UNSEEN or effect.slots.currency != "florins"
    if seen and card.effect(MarriesInSecret):
        remedy = "Keep to money and cards drawn, or make the marriage an open one."
        yield "effects", f"'{effect}' would give the secret marriage away.", remedy
    timely = effect.ASKS or effect.slots.span not in ("", WHILE_IN_PLAY)
    if timely and card.effect(Devises):
        remedy = f"Make two cards, or let a standing effect last '{WHILE_IN_PLAY}'."
        yield "effects", f"'{effect}' cannot wait for Spring with an innovation.", remedy
