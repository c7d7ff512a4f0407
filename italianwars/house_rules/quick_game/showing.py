"""The quick game's own wording, its rulings, papers and clock."""

from collections.abc import Iterator, Mapping

from italianwars.house_rules.quick_game import growth
from italianwars.house_rules.quick_game.figures import FIGURES
from italianwars.plugin import (
    Advance,
    Clock,
    DeskForm,
    Game,
    Listing,
    State,
    Syntax,
    Usual,
    counted,
)

_SAIL = "(embark~ | disembark~)"
_WHERE = "[- | to | in | into | on | onto | at] <to:area>"

ORDERS = (
    Syntax(
        f"<unit:own> {_SAIL} {_WHERE}",
        f"{_SAIL} <unit:own> {_WHERE}",
        example="embark A Pisa - Ligurian Sea",
        make=Advance,
    ),
)

_RULINGS = (
    "Board: place a unit",
    "Board: remove a unit",
    "Board: move a unit",
    "Board: control of a province",
    "Game: eliminate or restore a power",
    "Game: reopen frozen Returns",
    "Game: make this the last turn",
)


def desk_forms(usual: Usual[dict[str, DeskForm]], /, game: Game) -> dict[str, DeskForm]:
    return {title: form for title, form in usual(game).items() if title in _RULINGS}


def listings(game: Game, known: State, reader: str | None) -> Iterator[Listing]:
    if reader:
        homes = growth.home_cities(game, reader)
        rows = [(city, known.control.get(city, "nobody")) for city in homes]
        yield Listing(
            "Your home cities", "City 1, Held by 1", rows, "You build only in those that you hold."
        )
    elif not known.over:
        ends = [
            ("Time", f"{counted(growth.turns_left(game, known), 'turn')} left; most cities wins"),
            ("Conquest", f"{growth.cities_to_win(game, known)} cities win at once"),
        ]
        yield Listing("How the game ends", "By 1, When 4", ends)


def clock(_: Usual[Clock | None], /, game: Game) -> Clock:
    figures = FIGURES.of(game)
    return Clock(tuple(sorted({figures.short_clock, figures.long_clock})), agreed_minutes)


def agreed_minutes(votes: Mapping[int, int]) -> int:
    """The time with most votes; a tie gives the shorter."""
    return min(votes, key=lambda minutes: (-votes[minutes], minutes))
