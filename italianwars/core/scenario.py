"""The rows of the board's own tables: the start, variable income, disasters and prices."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from italianwars.core.money import Florins
from italianwars.core.units import Piece

Count = Annotated[int, Meta(ge=0, le=100_000)]
TwoDice = Annotated[int, Meta(ge=2, le=12)]

BANKER = "Florence"  # §16.1
PAPACY = "Papal States"  # §12
OTTOMAN = "Ottoman"  # §19.1


class Start(Struct, frozen=True):
    """A power's line of the START table. `variable_income` has an entry for each die."""

    power: str
    ducats: Count = 0
    orders_of_chivalry: Count = 0
    cardinals: Count = 0
    variable_income: tuple[str, ...] = ()
    home: tuple[str, ...] = ()
    units: tuple[Piece, ...] = ()


class Disaster(Struct, frozen=True):
    """A province's place on the famine or the plague table (§13)."""

    table: Literal["famine", "plague"]
    area: str
    row: TwoDice
    column: TwoDice


class Prices(Struct, frozen=True, kw_only=True):
    """What things cost and yield, in florins."""

    unit: Florins
    province_income: Florins
    sea_income: Florins
    city_income: Florins  # for each point of its worth
    relieve_famine: Florins
    pacify_rebellion: Florins
    rebel_conquered: Florins
    rebel_home: Florins
    counterbribe: Florins
    disband_autonomous: Florins
    buy_autonomous: Florins
    make_autonomous: Florins
    disband_unit: Florins
    buy_unit: Florins
    assassination: Florins
    spying: Florins
    fortification: Florins  # for each +1
    loan_limit: Florins


def power_code(power: str) -> str:
    """The two letters that begin a power's unit IDs and mark its counters."""
    first, _, second = power.upper().partition(" & ")
    return first[0] + second[0] if second else first[:2]
