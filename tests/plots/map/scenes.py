"""Scenes for the map's tests, made straight from the board's tables."""

import csv
from itertools import cycle

from msgspec.structs import replace

from italianwars.bundled import bundled
from italianwars.plots.palette import LIVERIES
from italianwars.views.scene import Arrow, Clash, Counter, Mark, Scene


def rows(*path):
    with bundled("data", *path).open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


AREAS = rows("areas.csv")
BORDERS = rows("borders.csv")
POWERS = [power for power in LIVERIES if power != "Autonomous"]


def opening():
    start = rows("start-1494.csv")
    return Scene(
        title="Spring 1494",
        subtitle="The Great Italian Wars",
        legend=dict.fromkeys(POWERS, ""),
        control={area: row["power"] for row in start for area in row["home"].split("|") if area},
        cities={area["name"]: int(area["city"]) for area in AREAS if area["city"] != "0"},
        walls={area["name"]: 1 for area in AREAS if area["fortified"] == "yes"},
        ports=frozenset(area["name"] for area in AREAS if area["port"] == "yes"),
        counters=tuple(
            Counter(row["power"], unit[0], unit[2:])
            for row in start
            for unit in row["units"].split("|")
        ),
    )


def at_war():
    """The opening with one of everything."""
    scene = opening()
    return replace(
        scene,
        walls=scene.walls | {"Milan": 3, "Rome": 2, "Naples": 5},
        counters=(*scene.counters, Counter("Imperial", "F", "Gulf of Naples")),
        arrows=(
            Arrow("France", "advance", ("Avignon", "Turin")),
            Arrow("France", "support", ("Swiss", "Turin")),
            Arrow("France", "advance", ("Marseille", "Gulf of Lyons")),
            Arrow("Savoy", "retreat", ("Turin", "Savoy")),
            Arrow("Milan", "advance", ("Cremona", "Mantua"), succeeded=False),
            Arrow("Milan", "advance", ("Pavia", "Montferrat"), succeeded=False),
            Arrow("Ferrara & Modena", "advance", ("Montferrat", "Pavia"), succeeded=False),
            Arrow("Ferrara & Modena", "advance", ("Ferrara", "Mantua")),
            Arrow("Ferrara & Modena", "support", ("Modena", "Mantua")),
            Arrow("Venice", "advance", ("Padua", "Verona")),
            Arrow("Florence", "advance", ("Pisa", "Lucca")),
            Arrow("Florence", "support", ("Arezzo", "Sienna"), succeeded=False),
            Arrow("Imperial", "advance", ("Messina", "Gulf of Naples", "Salerno")),
            Arrow("Imperial", "convoy", ("Gulf of Naples", "Salerno")),
            Arrow("Imperial", "strategic", ("Austria", "Carinthia", "Trent")),
        ),
        clashes=(
            Clash(("Turin",), fought=True, winner="France"),
            Clash(("Mantua",)),
            Clash(("Pavia", "Montferrat"), fought=True),
        ),
        marks=(
            Mark("siege", "Lucca"),
            Mark("famine", "Lucca"),
            Mark("plague", "Rome"),
            Mark("rebellion", "Pisa"),
            Mark("works", "Milan"),
        ),
    )


def loaded():
    """Every area holds all that it can."""
    scene, powers = opening(), cycle(POWERS)
    names = [area["name"] for area in AREAS]
    kinds = {area["name"]: "A" if area["kind"] == "land" else "F" for area in AREAS}
    return replace(
        scene,
        control={name: next(powers) for name in names},
        walls=dict(zip(scene.cities, cycle(range(1, 6)))),
        counters=tuple(Counter(next(powers), kinds[name], name) for name in names)
        + tuple(Counter(next(powers), "G", name) for name in scene.cities),
        clashes=tuple(Clash((name,)) for name in names),
        marks=tuple(Mark("famine", name) for name in names),
    )
