"""From hits on the table to men on the order of battle, and fallen leaders (§20)."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from italianwars.errors import InputError, Problem
from italianwars.model.events.armies import (
    Casualty,
    CommandPassed,
    LeaderFell,
    LossesTaken,
    UnitBroken,
)
from italianwars.model.gm import GmLine
from italianwars.model.gm.answers import Loss
from italianwars.model.house import adjustable
from italianwars.model.sheets import BattleSheet, Force
from italianwars.model.units import Piece, Troop, Unit
from italianwars.rules.armies.leaders import kill_leader, without
from italianwars.rules.play import TurnContext
from italianwars.rules.realm.holdings import destroy

# §20.3 as printed, odd roundings too: for a unit's stands, the percentage lost to 1, 2, ... hits.
LOSS_TABLE = {
    1: (50,),
    2: (25, 50),
    3: (17, 35, 50),
    4: (12, 25, 38, 50),
    5: (10, 20, 30, 40, 50),
    6: (8, 16, 25, 33, 42, 50),
}


def percent_lost(stands: int, hits: int, shaken_twice: bool = False) -> int:
    return (0, *LOSS_TABLE[stands])[hits] * (2 if shaken_twice else 1)


def casualty(troop: Troop, loss: Loss, won: bool) -> Casualty:
    """What a loss line costs a troop unit whose side has won, or has not."""
    if loss.fate == "destroyed":
        return Casualty(troop, troop.men, fate="destroyed")
    if loss.fate == "fled" and not won:
        return Casualty(troop, troop.men, fate="fled")
    percent = percent_lost(troop.stands, loss.hits, loss.shaken_twice)
    if troop.arm == "artillery" and percent < 100:  # guns are only ever lost whole
        percent = 0
    men = (troop.men * percent + 50) // 100
    return Casualty(
        troop, men, loss.hits, percent, loss.shaken_twice, "rallied" if loss.fate else None
    )


def read_losses(sheet: BattleSheet, lines: Iterable[GmLine]) -> dict[str, Loss]:
    """The last loss line for each troop unit or leader. Every one that cannot stand is reported."""
    latest = {x.entry.subject: (x, x.entry) for x in lines if isinstance(x.entry, Loss)}
    losses = {subject: loss for subject, (_, loss) in latest.items()}
    problems = [
        Problem(line.place, f"'{line.typed}': {what}", remedy)
        for line, loss in latest.values()
        for what, remedy in _faults(sheet, loss, losses)
    ]
    if problems:
        raise InputError(*problems)
    return losses


def _faults(sheet: BattleSheet, loss: Loss, losses: dict[str, Loss]) -> Iterator[tuple[str, str]]:
    for side in sheet.sides:
        for force, whole in zip(side.forces, side.wholes, strict=True):
            if troop := next((each for each in force.troops if each.id == loss.subject), None):
                yield from _troop_faults(troop, loss)
                return
            if any(general.id == loss.subject for general in force.generals):
                yield from _leader_faults(whole, loss, losses)
                return
    what = f"{loss.subject} was not at the battle of {sheet.name}."
    yield what, "Use an ID from the battle sheet."


def _troop_faults(troop: Troop, loss: Loss) -> Iterator[tuple[str, str]]:
    if loss.fate == "killed" or loss.successor:
        yield f"{troop.id} is a troop unit, not a leader.", "Write its hits, 'destroyed' or 'fled'."
    elif not 0 <= loss.hits <= troop.stands:
        what = f"{troop.name} cannot take more hits than its stands, {troop.stands}."
        yield what, "Give fewer hits, or write 'destroyed'."


def _leader_faults(unit: Force, loss: Loss, losses: dict[str, Loss]) -> Iterator[tuple[str, str]]:
    survivors = [each.id for each in unit.generals if not _killed(losses, each.id)]
    if loss.hits or loss.shaken_twice or loss.fate not in ("killed", None):
        yield f"{loss.subject} is a leader.", "Write 'killed', or '0 hits' if he lived."
    elif loss.successor and loss.successor not in survivors:
        what = f"{loss.successor} is not a surviving general of {unit}."
        yield what, f"Name one of {', '.join(survivors)}." if survivors else "Name no successor."


def _killed(losses: dict[str, Loss], leader_id: str) -> bool:
    return leader_id in losses and losses[leader_id].fate == "killed"


@adjustable
def take_losses(
    play: TurnContext, sheet: BattleSheet, winner: str | None, losses: dict[str, Loss]
) -> None:
    """Strike the losses from each unit that was on the table."""
    for side in sheet.sides:
        for force in side.forces:
            if force.kind == "R" or force.kind == "L":
                continue
            if unit := play.state.unit(Piece(force.kind, force.area)):
                unit = _lose_troops(play, sheet, unit, losses, won=side.power == winner)
                _lose_leaders(play, sheet, unit, losses)


def _lose_troops(
    play: TurnContext, sheet: BattleSheet, unit: Unit, losses: dict[str, Loss], won: bool
) -> Unit:
    hurt = {t.id: casualty(t, losses[t.id], won) for t in unit.troops if t.id in losses}
    if not hurt:
        return unit
    left = (replace(t, men=t.men - hurt[t.id].men_lost) if t.id in hurt else t for t in unit.troops)
    unit = replace(unit, troops=tuple(troop for troop in left if troop.men))
    play.state.put(unit)
    taken = LossesTaken(sheet.name, unit.power, unit.piece, tuple(hurt.values()), unit.points)
    play.tell_privately(taken, unit.power)
    return unit


def _lose_leaders(
    play: TurnContext, sheet: BattleSheet, unit: Unit, losses: dict[str, Loss]
) -> None:
    fallen = [each for each in unit.generals if _killed(losses, each)]
    if not fallen:
        return
    named = next(filter(None, (losses[each].successor for each in fallen)), "")
    after = without(play.tables, unit, fallen, named)
    play.state.put(after)
    for leader_id in fallen:
        leader = play.tables.leaders[leader_id]
        if leader_id not in play.state.court.rulers.values():  # the court tells of a ruler
            play.announce(LeaderFell(sheet.name, unit.power, leader.id, leader.name))
        kill_leader(play, leader_id, f"killed at the battle of {sheet.name}")
    if after.commander != unit.commander:
        name = play.tables.leaders[after.commander].name if after.commander else ""
        play.announce(CommandPassed(unit.power, unit.piece, name, bool(named)))


def remove_broken_units(play: TurnContext) -> None:
    """After movement, take off the board each army or garrison with no troops left."""
    state = play.state
    every = (*state.field_units.values(), *state.garrisons.values())
    broken = [unit for unit in every if unit.kind != "F" and not unit.troops]
    for unit in sorted(broken, key=str):
        destroy(state, unit)
        play.announce(UnitBroken(unit.power, unit.piece))
