"""The battle sheet for club night (§7.3, §20): the table, who is there, and what befalls them."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from itertools import cycle, pairwise
from string import ascii_lowercase

from msgspec.structs import replace

from italianwars.core.battlefield import EDGES, Battlefield, BattleScenario, ReadyBattle, Spot
from italianwars.core.english import capital, counted, listed
from italianwars.core.game import Game
from italianwars.core.sheets import BattleSheet, Force, Ground, Host
from italianwars.core.units import Troop
from italianwars.papers.document import (
    Aside,
    Band,
    Block,
    Cell,
    Document,
    Drawing,
    Heading,
    KeyFigures,
    Labels,
    Panel,
    Row,
    paragraphs,
    table,
)
from italianwars.papers.forces import own_columns, strength
from italianwars.papers.programme import Evening
from italianwars.papers.templates import template
from italianwars.rules.armies.leaders import UNNAMED
from italianwars.rules.battles.battle import BattleResult
from italianwars.rules.battles.losses import (
    LEADER_FATES,
    Loss,
    battle_name,
    loss_name,
    stands_fielded,
)
from italianwars.views.result_form import TROOP_FATES, result_form
from italianwars.views.stakes import odds_in_words, only_if_in_words, stakes_in_words

_HEADS = "ID 9, Troop or leader 29, Stands 7>, Men 12>, Points 6.5>, Hits 17.5, Fate 37"
_LISTED_BY = {
    "program": "the program's list",
    "player": "its player's list",
    "GM": "the GM's list",
    "nobody": "no list yet (§7.3)",
}


def battle_sheet(evening: Evening, ready: ReadyBattle) -> Document:
    sheet, form = ready.sheet, result_form(ready.sheet)
    boxes = Cell("|".join([*form.results, *form.concessions, "no losses"]), "boxes")
    only_if = only_if_in_words(ready)
    blocks = [
        *[Panel("This battle may not come about", [(only_if, ())])] * bool(only_if),
        *_setting_up(evening, ready),
        Heading("The result", " ".join(map(_ground, sheet.ground)), new_page=True),
        *table("Tick what happened 1", [[boxes]], roomy=True),
        *(x for side in sheet.sides for x in _side(evening.game, side, side != sheet.sides[0])),
        Panel("For the game master, in gm.txt", _lines(sheet)),
        *_labels(sheet),
    ]
    readers = [*(() if only_if else sheet.powers), "the game master"]
    return Document(
        campaign=evening.campaign,
        title=f"The Battle of {sheet.name}",
        subtitle=f"{' against '.join(side.power for side in sheet.sides)}, {evening.turn}",
        readers=f"Secret: for {listed(readers)}",
        blocks=blocks,
    )


def _ground(ground: Ground) -> str:
    facts = [
        ground.terrain,
        f"controlled by {ground.controller or 'nobody'}",
        f"the town of {ground.town}" * bool(ground.town),
        f"walls of level {ground.walls}" * bool(ground.walls),
        f"a garrison of {ground.garrison}" * bool(ground.garrison),
        f"besieged for {counted(ground.siege, 'turn')}" * bool(ground.siege),
    ]
    return f"{ground.area}: {'; '.join(filter(None, facts))}."


def _side(game: Game, side: Host, new_page: bool) -> Iterator[Block]:
    late = sum(each.force.points for each in side.supports if each.force.kind != "L")
    notes = [
        "holds the ground" if side.occupant else f"comes from {side.army.area}",
        counted(side.army.points, "point") + f" and {late} late" * bool(late),
        *(f"{amount:+} for {label}" for label, amount in side.modifiers),
    ]
    led = any(general.commands for general in side.army.generals)
    rows: list[Row] = [
        Band(str(side.army), "" if led else f"under {UNNAMED}, average", side.power),
        *_rows(game, side.army),
    ]
    for support in side.supports:
        force = support.force
        note = (
            f"arrives late with {force.points} of at most {support.limit} points, "
            f"by {_LISTED_BY[support.listed_by]}"
        )
        if force.kind == "L":
            note = f"on the field from the start, with {force.points} points"
        elif force.kind not in "AG":
            note = "in support, with no points"
        rows.append(Band(capital(str(force)), note, force.power))
        rows += _rows(game, force)
    yield Heading(side.power, "; ".join(notes), new_page)
    yield from _stands_by_type(side)
    yield from table(_HEADS, rows, roomy=True)


def _rows(game: Game, force: Force) -> Iterator[Row]:
    for each in force.generals:
        rank = f"rank {each.command}, {each.capability}" + ", commands" * each.commands
        rank = ", ".join([rank, *own_columns(game, each.id)])
        name = Cell(f"{each.name}\n{rank}", "noted")
        yield [Cell(each.id, "typed"), name, "", "", "", "", Cell("|".join(LEADER_FATES), "boxes")]
    for troop in force.troops:
        notes = ", ".join([troop.arm, *troop.skills, *own_columns(game, troop.source)])
        yield [
            Cell(troop.id, "typed"),
            Cell(f"{troop.name}\n{notes}", "noted"),
            f"{stands_fielded(troop)} of " * (stands_fielded(troop) < troop.stands)
            + str(troop.stands),
            strength(troop),
            str(troop.points),
            Cell("|" * (troop.stands - 1), "boxes"),
            Cell("|".join(TROOP_FATES), "boxes"),
        ]


def _lines(sheet: BattleSheet) -> list[tuple[str, list[str]]]:
    name, first, last = battle_name(sheet.name), sheet.sides[0].power, sheet.sides[-1].power
    verdicts = [
        BattleResult(name, "wins", first),
        BattleResult(name, "draw", no_losses=True),
        BattleResult(name, None, conceded=(last,)),
        BattleResult(name, "auto"),
    ]
    forces = [force for side in sheet.sides for force in side.forces]
    troops = [troop.id for force in forces for troop in force.troops]
    leaders = [general.id for force in forces for general in force.generals]

    def loss(subject: str, hits: int = 0, **how: object) -> str:
        return str(replace(Loss(loss_name(sheet.name, subject), sheet.name, subject, hits), **how))

    losses = [
        *(loss(troop, 1) for troop in troops[:1]),
        *(loss(troop, 1, shaken_twice=True) for troop in troops[1:2]),
        *(loss(troop, fate="fled") for troop in troops[2:][-1:]),
        *(loss(leader, fate="killed") for leader in leaders[-1:]),
    ]
    return [
        ("One line for the result, such as:", [str(each) for each in verdicts]),
        ("Then one for each troop or leader ticked, such as:", losses),
    ]


def _setting_up(evening: Evening, ready: ReadyBattle) -> list[Block]:
    """The first page: all that is needed to set up the table."""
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
        ally = f", of {force.power}" * (force.power not in ("", each.side))
        generals = [counted(len(force.generals), "general")] * bool(force.generals)
        yield [
            mark + capital(str(force)) + ally,
            evening.players.get(force.power, force.power),
            f"{capital(where)}, {when}",
            str(force.points),
            ", ".join([*_stands_by(force.troops, lambda troop: troop.arm), *generals]) or "none",
        ]


def _commander(army: Force) -> str:
    chief = next((each for each in army.generals if each.commands), None)
    return f"under {chief.name}, {chief.capability}" if chief else f"under {UNNAMED}, average"


def _stands_by(troops: Iterable[Troop], kind: Callable[[Troop], str]) -> list[str]:
    stands: Counter[str] = Counter()
    for troop in troops:
        stands[kind(troop)] += stands_fielded(troop)
    return [f"{count} {name}" for name, count in stands.items()]


def _stands_by_type(side: Host) -> list[Block]:
    troops = [troop for force in side.forces for troop in force.troops]
    words = f"Stands: {', '.join(_stands_by(troops, lambda troop: troop.name))}."
    if any(stands_fielded(troop) < troop.stands for troop in troops):
        words += (
            " A unit under strength fields fewer stands, in proportion to its men; its hits "
            "still count against its full number."
        )
    return [Aside(words)] * bool(troops)


def _labels(sheet: BattleSheet) -> list[Block]:
    items = []
    for force in (force for side in sheet.sides for force in side.forces):
        for general in force.generals:
            rank = f"rank {general.command}, {general.capability}"
            items.append((force.power, general.id, general.name, rank))
        for troop in force.troops:
            size = f"{counted(stands_fielded(troop), 'stand')} of {troop.arm}"
            items.append((force.power, troop.id, troop.name, f"{size}, {troop.points} points"))
    return [Heading("Labels to cut out", new_page=True), Labels(items)] * bool(items)


def table_plan(scenario: BattleScenario) -> Drawing:
    """As SVG, in inches."""
    field = scenario.field
    crowd: Counter[Spot] = Counter()
    arrivals = []
    for each in (x for x in scenario.entries if x.role == "support"):
        arrivals.append((each, field.place(each.edge), crowd[each.spot]))
        crowd[each.spot] += 1
    svg = template("table-plan.svg").render(
        field=field,
        zones=[(zone, zone.box(field)) for zone in scenario.zones],
        arrivals=arrivals,
        edges={field.place(edge): edge for edge in EDGES},
        river=_river_course(field),
    )
    described = "A plan of the table. The lists below give all that is on it."
    return Drawing(svg.strip(), 3.5 if field.depth < field.width else 4, described)


def _river_course(field: Battlefield) -> str:
    """A curve through its squares, from edge to edge."""
    if not field.river:
        return ""
    spots = [field.centre(square) for square in field.river.course]
    (x0, y0), (x1, y1) = spots[0], spots[-1]
    first, last = (
        ((0, y0), (field.width, y1)) if field.river.across else ((x0, 0), (x1, field.depth))
    )
    bends = [f"M{first[0]} {first[1]}"]
    for (ax, ay), (bx, by) in pairwise([first, *spots, last]):
        mx, my = (ax + bx) / 2, (ay + by) / 2
        pulls = f"{mx} {ay} {mx} {by}" if field.river.across else f"{ax} {my} {bx} {my}"
        bends.append(f"C{pulls} {bx} {by}")
    return "".join(bends)
