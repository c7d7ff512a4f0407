"""What the map and the papers say of towns."""

from collections.abc import Iterator

from italianwars.house_rules.towns import townsmen
from italianwars.house_rules.towns.state import BRIDGES, FIGURES, PART
from italianwars.plugin import Game, Listing, Mark, State, board_of


def marks(game: Game, state: State) -> Iterator[Mark]:
    yield from (Mark("Po crossing", area, "Po") for area in _fortresses(game))
    armed = (area for area in PART.of(state).raised if townsmen.raised(game, state, area))
    yield from (Mark("townsmen raised", area) for area in armed)


def listings(game: Game, known: State, reader: str | None) -> Iterator[Listing]:
    towns, areas = PART.of(known), board_of(game, known).areas
    if reader:
        cities = [name for name in known.provinces(reader) if areas[name].city]
    else:
        cities = sorted({*towns.founded, *towns.walled, *towns.raised})
    rows = [
        (
            name,
            known.control.get(name, "nobody"),
            " and ".join(
                ["founded"] * (name in towns.founded) + ["walled"] * (name in towns.walled)
            ),
            str(townsmen.strength(game, known, name)),
            str(townsmen.bounds(game, known, name)[1]),
        )
        for name in cities
    ]
    heads = "City 25, Controller 25, In this campaign 26, Townsmen 12>, At most 12>"
    yield Listing("Your towns" if reader else "Towns founded, walled or armed", heads, rows)
    if not reader:
        yield _crossings(game, known)


def _fortresses(game: Game) -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for bridge in BRIDGES.of(game):
        found.setdefault(bridge.fortress, []).append(f"{bridge.north}–{bridge.south}")
    return found


def _crossings(game: Game, known: State) -> Listing:
    anyone = f"anyone, on {FIGURES.of(game).cross_the_river}+"
    rows = [
        (fortress, known.control.get(fortress, anyone), ", ".join(borders))
        for fortress, borders in _fortresses(game).items()
    ]
    return Listing("Crossings of the Po", "Fortress 18, Open to 24, Borders 58", rows)
