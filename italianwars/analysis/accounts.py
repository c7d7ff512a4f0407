"""The ledger summed up: what came in and went out by kind, and one power's turn line by line."""

from collections.abc import Sequence

import pandas as pd

from italianwars.campaign.folder import read_turn
from italianwars.campaign.results import START
from italianwars.errors import InputError, Problem

TAKEN_IN, PAID_OUT = "Taken in", "Paid out"


def flows(ledger: pd.DataFrame, powers: Sequence[str], turns: Sequence[str]) -> pd.DataFrame:
    """A row for each `side`, `kind` and `power`, with its `florins`, which are never negative."""
    rows = ledger[
        (ledger["currency"] == "florins")
        & ledger["account"].isin(powers)
        & ledger["turn"].isin(turns)
    ]
    tidy = pd.DataFrame(
        {
            "side": (rows["amount"] > 0).map({True: TAKEN_IN, False: PAID_OUT}),
            "kind": rows["kind"],
            "power": rows["account"],
            "florins": rows["amount"].abs(),
        }
    )
    return tidy.groupby(["side", "kind", "power"])[["florins"]].sum().reset_index()


def turns_of(period: int | str | None, played: Sequence[str]) -> list[str]:
    """Those of the turns played that are in a year or a turn; with no period, all of them."""
    if period is None:
        return list(played)
    typed = str(period).strip()
    name = f"{typed}-" if typed.isdecimal() else read_turn(typed).slug
    if turns := [turn for turn in played if turn.startswith(name)]:
        return turns
    span = f"Choose from {played[0]} to {played[-1]}." if played else f"Only '{START}' is past."
    raise InputError(Problem(typed, "no turn of this period is sealed.", span))


def turn_account(
    ledger: pd.DataFrame, power: str, turn_no: int, currency: str
) -> tuple[int, pd.DataFrame]:
    """A power's opening balance in a turn, and its ledger lines, each with the `balance` after."""
    own = ledger[(ledger["account"] == power) & (ledger["currency"] == currency)]
    opening = int(own.loc[own["turn_no"] < turn_no, "amount"].sum())
    return opening, own.assign(balance=own["amount"].cumsum())[own["turn_no"] == turn_no]
