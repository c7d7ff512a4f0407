"""Small tables in round figures, so that every example can be reckoned by hand.

A standard army is .1 and .2 Knights, .3 to .5 Pikes, .6 and .7 Bows, .8 and .9 Guns.
"""

from functools import cache

from msgspec.structs import replace

from italianwars.core.manifests import IRON_SHOT, Innovation, Leader, Lot, TroopType
from tests.kit import Trial, starter_tables

TROOPS = [
    # name, arm, stands, men, points, core, standard, most, skills, innovation
    ("Knights", "cavalry", 3, 400, 100, True, 2, 4),
    ("Pikes", "infantry", 6, 1000, 100, True, 3, 4, ("Pike Square",)),
    ("Bows", "infantry", 4, 1000, 50, True, 2, 6),
    ("Guns", "artillery", 2, 8, 50, True, 2, 2),
    ("Guards", "infantry", 1, 100, 100, False, 0, 5),
    ("Musketeers", "infantry", 2, 400, 50, False, 0, 2, ("Musket",), "Musket"),
]
LOTS = [
    Lot("M1", "Bernese", "infantry", 50, 6, 2000, 120),
    Lot("M2", "Stradiots", "cavalry", 20, 3, 400, 100, ("Light Horse",)),
    Lot("M3", "Engineers", "engineer", 20),
    Lot("M4", "Bombards", "siege train", 20),
    Lot("M5", "Great Bombards", "heavy siege train", 20),
    Lot("M6", "Iron Battery", "artillery", 20, 2, 6, 50, (IRON_SHOT,)),
    Lot("M7", "Great Company", "infantry", 20, 6, 5000, 250),
    Lot("M10", "Gascons", "infantry", 20, 4, 1000, 100),
]
LEADERS = [
    Leader("L01", "France", "Charles", "A", seniority=1, diplomacy=3),
    Leader("L02", "France", "Louis", "A", seniority=2, diplomacy=4),
    Leader("L03", "France", "Tremoille", "A", "excellent"),
    Leader("L04", "France", "Bayard", "C", "outstanding"),
    Leader("L05", "France", "Ligny", "M"),
    Leader("L06", "France", "Montpensier", "A"),
    Leader("L07", "France", "Foix", "A", "outstanding", inactive=True),
    Leader("L08", "France", "Briconnet", "N"),
    Leader("L09", "Milan", "Trivulzio", "A", "outstanding", mercenary=True, least_price=50),
]
INNOVATIONS = [
    Innovation("I1", "Musket", 1521),
    Innovation("I2", IRON_SHOT, 1495),
    Innovation("I3", "Pistol", 1544, troop="Reiters", arm="cavalry", men=300, points=50),
]


@cache
def round_tables():
    starter = starter_tables()
    troops = [
        TroopType(f"T{index}{number}", power, *row)
        for index, power in enumerate(starter.start)
        for number, row in enumerate(TROOPS)
    ]
    return replace(
        starter,
        troop_types={each.id: each for each in troops},
        allowances=dict.fromkeys(starter.start, 200),
        lots={each.id: each for each in LOTS},
        leaders={each.id: each for each in LEADERS},
        innovations={each.id: each for each in INNOVATIONS},
    )


def field(units, gm="", turn="1494-summer", **settings):
    """Only these units, each power's numbered from 1 as written, after the rulings in `gm`."""
    trial = Trial({}, turn=turn, tables=round_tables(), **settings)
    trial.state.forces.raised.clear()
    placed = [f"place {power}: {x}" for power, text in units.items() for x in text.split(",")]
    return trial.rule("\n".join(placed)).rule(gm)


def spring(units, gm="", **settings):
    return field(units, gm, "1494-spring", **settings)


def unit(trial, name):
    (found,) = [each for each in trial.state.units() if str(each) == name]
    return found


def names(trial, name):
    return [troop.name for troop in unit(trial, name).troops]


def men(trial, name):
    return {troop.id: troop.men for troop in unit(trial, name).troops}


def play_to_spring(trial):
    """Hold until the next Spring is the open turn."""
    trial.play()
    while not trial.state.turn.is_spring:
        trial.play()


def refusal(trial):
    """The reason for the one order refused."""
    ((reason, _),) = trial.refusals().values()
    return reason


def said(trial, words, power=None):
    """Whether the public, or a power, was told something with these words in it."""
    return any(words in sentence for sentence in trial.told(power))
