"""Rows of the manifests that can each be read, but make no sense together."""

import re
from collections.abc import Iterable, Iterator
from typing import TypeVar, get_args

from italianwars.core.court import OrderOfChivalry
from italianwars.core.manifests import Allowance, Arm, Innovation, Leader, Lot, TroopType
from italianwars.core.scenario import Prices
from italianwars.core.tables import Tables
from italianwars.errors import Problem
from italianwars.game_data.board_checks import EITHER
from italianwars.game_data.catalogue import Price, R
from italianwars.game_data.cells import quoted
from italianwars.game_data.records import Fault, Records, repeats

Listed = TypeVar("Listed", TroopType, Lot, Leader, Innovation)
Armed = TypeVar("Armed", Lot, Innovation)

_BY_THE_ROLL = ("assassination", "spying", "fortification", "counterbribe")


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
            yield (
                "id",
                f"{row.id} is also an ID in {other}.",
                "Give each table a letter of its own.",
            )

    return records.check(faults)


def check_armies(
    armies: Records[TroopType], allowances: Records[Allowance], powers: list[str]
) -> Iterator[Problem]:
    """A standard army need not total 700 points: the muster makes it up."""

    def faults(row: TroopType) -> Iterator[Fault]:
        if row.standard > row.most:
            what = f"The standard army has {row.standard}, but at most {row.most} are allowed."
            yield "standard", what, EITHER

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
            yield "seniority", f"{other} is already number {row.seniority} for {row.power}.", EITHER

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


def own_checks(records: Records[R], tables: Tables) -> Iterator[Problem]:
    """What rows with a `check` method say of themselves."""
    return records.check(lambda row: row.check(tables) if hasattr(row, "check") else ())


def _missing(
    records: Records[R], wanted: Iterable[str], found: set[str], what: str
) -> Iterator[Problem]:
    lacking = [name for name in wanted if name not in found]
    if records.whole and lacking:
        text = f"There is no {what} for {', '.join(lacking)}."
        yield Problem(records.sheet.place(), text, "Add a row for each.")
