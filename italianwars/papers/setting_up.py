"""The first page of a battle sheet: all that is needed to set up the table."""

from collections import Counter
from collections.abc import Iterator
from itertools import cycle
from string import ascii_lowercase

from italianwars.core.battlefield import Battlefield, ReadyBattle
from italianwars.core.english import capital, counted, listed
from italianwars.core.sheets import BattleSheet, Force, Host
from italianwars.papers.document import (
    Aside,
    Band,
    Block,
    Heading,
    KeyFigures,
    Labels,
    Panel,
    Row,
    paragraphs,
    table,
)
from italianwars.papers.programme import Evening
from italianwars.papers.table_plan import table_plan
from italianwars.rules.armies.leaders import UNNAMED
from italianwars.rules.battles.losses import stands_fielded
from italianwars.views.stakes import odds_in_words, stakes_in_words


def setting_up(evening: Evening, ready: ReadyBattle) -> list[Block]:
    scenario, field = ready.scenario, ready.scenario.field
    facts = [
        ("Table", f"{field.width} × {field.depth} in"),
        ("Ground", capital(field.terrain)),
        ("Weather", capital(scenario.weather)),
        ("Squares", f"{field.width / field.columns:.0f} in"),
    ]
    stakes = [(text, ()) for text in (*stakes_in_words(ready), odds_in_words(evening.game, ready))]
    return [
        KeyFigures(facts),
        table_plan(scenario),
        *paragraphs([_scenery(field)]),
        *table(
            "Force 19, Played by 17, Comes on 23, Points 7>, Stands to bring 38",
            list(_forces(evening, ready)),
        ),
        Panel("At stake", stakes),
        Aside(
            "The table's size, its terrain and the turns of arrival are the campaign's "
            "suggestions, from model-labelled tables that the game master can edit. Play by "
            "the club's own tabletop rules."
        ),
    ]


def _scenery(field: Battlefield) -> str:
    places: dict[str, list[str]] = {}
    for piece in field.scenery:
        walled = f" with walls of level {piece.walls}" * bool(piece.walls)
        name = f"the town of {piece.name}{walled}" if piece.area else piece.feature
        places.setdefault(name, []).append(str(piece.square))
    parts = [f"{name} in {listed(squares)}" for name, squares in places.items()]
    if river := field.river:
        ford = f" and a ford in {river.ford}" * (river.ford != river.bridge)
        course = f"from {river.course[0]} to {river.course[-1]}"
        parts.append(f"the {river.name or 'river'} {course}, with a bridge in {river.bridge}{ford}")
    parts += [f"sea along the {field.coast} edge"] * bool(field.coast)
    return f"Lay out: {'; '.join(parts) or 'open ground'}."


def _forces(evening: Evening, ready: ReadyBattle) -> Iterator[Row]:
    letters = cycle(ascii_lowercase)
    for each in ready.scenario.entries:
        force = each.force
        if each.role == "main":
            yield Band(each.side, _commander(force), each.side)
        when = f"turn {each.arrives}" if each.arrives else "at the start"
        where = f"sallies from {each.town}" if each.town else f"{each.edge} edge"
        mark = f"({next(letters)}) " if each.role == "support" else ""
        yield [
            mark
            + capital(str(force))
            + f", of {force.power}" * (force.power not in ("", each.side)),
            evening.players.get(force.power, force.power),
            f"{capital(where)}, {when}",
            str(force.points),
            _stands(force),
        ]


def _commander(army: Force) -> str:
    chief = next((each for each in army.generals if each.commands), None)
    return f"under {chief.name}, {chief.capability}" if chief else f"under {UNNAMED}, average"


def _stands(force: Force) -> str:
    by_arm: Counter[str] = Counter()
    for troop in force.troops:
        by_arm[troop.arm] += stands_fielded(troop)
    generals = [counted(len(force.generals), "general")] * bool(force.generals)
    return ", ".join([*(f"{count} {arm}" for arm, count in by_arm.items()), *generals]) or "none"


def stands_by_type(side: Host) -> list[Block]:
    stands: Counter[str] = Counter()
    troops = [troop for force in side.forces for troop in force.troops]
    for troop in troops:
        stands[troop.name] += stands_fielded(troop)
    words = f"Stands: {', '.join(f'{count} {name}' for name, count in stands.items())}."
    if any(stands_fielded(troop) < troop.stands for troop in troops):
        words += (
            " A unit under strength fields fewer stands, in proportion to its men; its hits "
            "still count against its full number."
        )
    return [Aside(words)] * bool(troops)


def labels(sheet: BattleSheet) -> list[Block]:
    items = []
    for force in (force for side in sheet.sides for force in side.forces):
        items += [
            (force.power, x.id, x.name, f"rank {x.command}, {x.capability}") for x in force.generals
        ]
        items += [
            (
                force.power,
                x.id,
                x.name,
                f"{counted(stands_fielded(x), 'stand')} of {x.arm}, {x.points} points",
            )
            for x in force.troops
        ]
    return [Heading("Labels to cut out", new_page=True), Labels(items)] * bool(items)
