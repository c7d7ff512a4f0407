"""The rule's data files."""

from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import Annotated

from msgspec import Meta, Struct

from italianwars.plugin import (
    Board,
    Count,
    Figures,
    Florins,
    Game,
    InvalidRuling,
    Rows,
    Tables,
    listed,
)

Positive = Annotated[int, Meta(ge=1, le=100)]
Faults = Iterator[tuple[str, str, str]]  # the column, what is wrong and the remedy


class SeaFigures(Struct, frozen=True, kw_only=True):
    """The file's notes say what each is."""

    damage_limit: Positive
    dislodged_die: Positive
    winter_damage: Count
    repair_die: Positive
    neutral_repair: Count
    cargo: Florins
    cargo_lost: Florins
    raid_die: Positive
    damage_for_prestige: Positive
    corsair_sails_on: Positive
    corsair_cowed_on: Positive
    knights_prestige: Count


class Navy(Struct, frozen=True):
    """A power that is unlike the rest."""

    power: str
    damage_limit: Positive | None = None
    christian: bool = True


class Route(Struct, frozen=True):
    """A convoy's `way` outward from its port. A die picks among a port's routes by `number`."""

    port: str
    number: Positive
    way: tuple[str, ...]

    def check(self, tables: Tables) -> Faults:
        for here, there in pairwise((self.port, *self.way)):
            onward = tables.board.reach["F"].get(here, ())
            if there not in onward:
                remedy = f"From there it can reach {', '.join(onward) or 'nothing'}."
                yield "way", f"No ship can pass from {here} to {there}.", remedy
                return


class Corsair(Struct, frozen=True):
    """He cruises in his own `waters` if nobody sends him elsewhere."""

    base: str
    waters: str

    def check(self, tables: Tables) -> Faults:
        if self.waters not in (seas := open_seas(tables.board)):
            yield "waters", f"{self.waters} is not an open sea.", f"Name one of: {', '.join(seas)}."


FIGURES = Figures("sea-war", SeaFigures)
NAVIES = Rows("sea-war-powers", Navy, ("power",), {"power": "power"})
ROUTES = Rows("sea-war-routes", Route, ("port", "number"), {"port": "area", "way": "area"})
CORSAIRS = Rows("sea-war-corsairs", Corsair, ("base",), {"base": "area", "waters": "area"})


def open_seas(board: Board) -> list[str]:
    """Venice's lagoon is a port, and not one of them."""
    return [name for name, area in board.areas.items() if not area.is_province]


def navy_of(game: Game, power: str) -> Navy:
    return next((row for row in NAVIES.of(game) if row.power == power), Navy(power))


def limit_of(game: Game, power: str) -> int:
    """The damage at which a fleet of the power sinks."""
    return navy_of(game, power).damage_limit or FIGURES.of(game).damage_limit


def routes(game: Game) -> dict[str, list[tuple[str, ...]]]:
    """Each convoy's port, with its ways in the order of the die's faces."""
    by_port: dict[str, list[tuple[str, ...]]] = {row.port: [] for row in ROUTES.of(game)}
    for row in sorted(ROUTES.of(game), key=lambda row: row.number):
        by_port[row.port].append(row.way)
    return by_port


def bases(game: Game) -> dict[str, str]:
    """Each corsair's base, with his own waters."""
    return {row.base: row.waters for row in CORSAIRS.of(game)}


def not_a_sea(game: Game, area: str) -> str | None:
    return None if area in open_seas(game.tables.board) else f"{area} is not an open sea"


def traffic(game: Game, sea: str) -> str:
    shares = [
        f"{count} of the {len(ways)} routes from {port}"
        for port, ways in routes(game).items()
        if (count := sum(sea in way for way in ways))
    ]
    return f"It lies on {listed(shares)}." if shares else "No convoy passes there."


def must_be_among(name: str, names: Iterable[str], kind: str) -> None:
    if name not in (known := list(names)):
        raise InvalidRuling(f"{name} is not {kind}.", f"Name one of: {', '.join(known)}.")
