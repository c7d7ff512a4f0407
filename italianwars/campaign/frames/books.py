"""Money, scores and dice, turn by turn."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache

import pandas as pd
from msgspec import Raw, Struct

from italianwars.campaign.files import from_json
from italianwars.campaign.frames.columns import Row, TurnTable, frame_of, saved_events
from italianwars.campaign.results import STATE, Results
from italianwars.core.money import CURRENCIES, Posting
from italianwars.core.state import Loan
from italianwars.core.units import Troop

BROUGHT_FORWARD = "Brought forward"


class _Roster(Struct, gc=False):
    power: str
    troops: Raw = Raw(b"[]")


class _Holdings(Struct):
    """As much of a saved state as `history` needs."""

    eliminated: list[str] = []
    field_units: dict[str, _Roster] = {}
    garrisons: dict[str, _Roster] = {}
    control: dict[str, str] = {}
    loans: list[Loan] = []


class _Item(Struct):
    florins: int


class _Income(Struct):
    power: str
    items: list[_Item]


def ledger(past: Sequence[Results], first: int) -> pd.DataFrame:
    """Two rows a posting, from turn number `first` on, after the balances brought forward."""

    def rows(results: Results) -> Iterator[Row]:
        before = first > 0 and results is past[first - 1]
        for entry, x in enumerate(_brought_forward(results) if before else results.postings(), 1):
            yield x.source, x.currency, -x.amount, x.reason, x.kind, x.sink, entry
            yield x.sink, x.currency, x.amount, x.reason, x.kind, x.source, entry

    table = TurnTable(rows, "account currency amount:int reason kind counterparty entry:int")
    return table.frame(past, max(first - 1, 0)).astype({"turn": "str"})


def standing(entries: pd.DataFrame, results: Results) -> pd.DataFrame:
    """Victory points after a turn, beside the balances that the ledger's `entries` add up to."""
    held = entries.groupby(["account", "currency"])["amount"].sum().to_dict()
    rows = (
        (each.power, *(held.get((each.power, name), 0) for name in CURRENCIES), each.victory_points)
        for each in results.scores()
    )
    return frame_of(rows, "power florins:int prestige:int influence:int victory_points:int")


def _rolls(results: Results) -> Iterator[Row]:
    for roll in results.rolls():
        sides, faces = (" ".join(map(str, each)) for each in (roll.sides, roll.faces))
        yield roll.name, sides, faces, roll.entered, roll.total


def _faces(results: Results) -> Iterator[Row]:
    for roll in results.rolls():
        for die, (sides, face) in enumerate(zip(roll.sides, roll.faces, strict=True), 1):
            yield roll.name, die, sides, face, roll.entered


def _figures(results: Results) -> Iterator[Row]:
    state = results.decode(STATE, _Holdings)
    provinces = Counter(state.control.values())
    debt, points, income, taken_in, paid_out = (Counter[str]() for _ in range(5))
    for loan in state.loans:
        debt[loan.power] += loan.owed
    for unit in (*state.field_units.values(), *state.garrisons.values()):
        points[unit.power] += _points(bytes(unit.troops))
    for collected in saved_events(results).of("IncomeCollected", _Income):
        income[collected.power] += sum(item.florins for item in collected.items)
    for posting in results.postings():
        if posting.currency == "florins":
            taken_in[posting.sink] += posting.amount
            paid_out[posting.source] += posting.amount
    for score in results.scores():
        power = score.power
        money = score.florins, debt[power], income[power], taken_in[power], paid_out[power]
        repute = score.prestige, score.influence, score.victory_points
        yield power, *money, *repute, provinces[power], points[power], power in state.eliminated


@lru_cache(maxsize=256)
def _points(troops: bytes) -> int:
    """Most rosters are as they were the turn before."""
    return sum(troop.points for troop in from_json(troops, list[Troop], STATE))


def _brought_forward(results: Results) -> Iterator[Posting]:
    for score in results.scores():
        for currency in CURRENCIES:
            if amount := getattr(score, currency):
                source, sink = (BROUGHT_FORWARD, score.power)[:: 1 if amount > 0 else -1]
                yield Posting(source, sink, abs(amount), currency, BROUGHT_FORWARD, "earlier turns")


DICE = TurnTable(_rolls, "name sides faces entered:bool total:int")
FACES = TurnTable(_faces, "name die:int sides:int face:int entered:bool")
HISTORY = TurnTable(
    _figures,
    "power florins:int debt:int income:int taken_in:int paid_out:int prestige:int influence:int "
    "victory_points:int provinces:int army_points:int eliminated:bool",
)
