"""The battle sheet for club night (§7.3, §20): who is there, and boxes for what befalls them."""

from collections.abc import Iterator

from msgspec.structs import replace

from italianwars.core.battlefield import ReadyBattle
from italianwars.core.english import capital, counted, listed
from italianwars.core.game import Game
from italianwars.core.sheets import BattleSheet, Force, Ground, Host
from italianwars.papers.document import (
    Band,
    Block,
    Cell,
    Document,
    Heading,
    Panel,
    Row,
    table,
)
from italianwars.papers.forces import own_columns, strength
from italianwars.papers.programme import Evening
from italianwars.papers.setting_up import labels, setting_up, stands_by_type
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
from italianwars.views.stakes import only_if_in_words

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
        *setting_up(evening, ready),
        Heading("The result", " ".join(map(_ground, sheet.ground)), new_page=True),
        *table("Tick what happened 1", [[boxes]], roomy=True),
        *(x for side in sheet.sides for x in _side(evening.game, side, side != sheet.sides[0])),
        Panel("For the game master, in gm.txt", _lines(sheet)),
        *labels(sheet),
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
    yield from stands_by_type(side)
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
