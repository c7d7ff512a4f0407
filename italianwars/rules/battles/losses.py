"""From hits on the table to men on the order of battle, and fallen leaders (§20)."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from italianwars.core.english import counted, unit_of
from italianwars.core.events import Event, Topic
from italianwars.core.gm import Answer, GmLine
from italianwars.core.hooks import hook
from italianwars.core.rule import Rule
from italianwars.core.sheets import BattleSheet
from italianwars.core.turn import TurnContext
from italianwars.core.units import Piece, Troop, Unit
from italianwars.core.written import Syntax
from italianwars.errors import InputError, Problem
from italianwars.rules.armies.leaders import UNNAMED, without
from italianwars.rules.battles.captives import LeaderLost, LeaderWounded, capture
from italianwars.rules.holdings import destroy
from italianwars.rules.succession import kill_leader

# §20.3 as printed, odd roundings too: for a unit's stands, the percentage lost to 1, 2, ... hits.
LOSS_TABLE = {
    1: (50,),
    2: (25, 50),
    3: (17, 35, 50),
    4: (12, 25, 38, 50),
    5: (10, 20, 30, 40, 50),
    6: (8, 16, 25, 33, 42, 50),
}
FATE = (
    "(destroyed | surrendered | wiped out) <fate=destroyed> | (fled | flees | routed) <fate=fled>"
    " | (killed | dead | died | dies | slain) <fate=killed>"
    " | (wounded | injured) <fate=wounded> | (captured | taken [prisoner]) <fate=captured>"
)
Fate = Literal["destroyed", "fled", "killed", "wounded", "captured"]
LEADER_FATES = ("wounded", "captured", "killed")


def battle_name(battle: str) -> str:
    return f"battle {battle}"


def loss_name(battle: str, subject: str) -> str:
    return f"loss {battle} {subject}"


def _read_loss(battle: str, subject: str, **what: Any) -> Loss | None:
    said = what.keys() & {"hits", "shaken_twice", "fate"}
    return loss_of(battle, subject, **what) if said else None


def loss_of(battle: str, subject: str, **what: Any) -> Loss:
    return Loss(loss_name(battle, subject), battle, subject, **what)


class Loss(Answer, frozen=True):
    """A troop unit's hits, "shaken twice", "destroyed" or "fled"; a leader "killed" and so on."""

    SYNTAX = Syntax(
        "(loss | losses) [at] <battle> [,] <subject:member*> ([<hits:number> (hit | hits) [each]]"
        f" & [(shaken (twice | x 2) | twice shaken) <shaken_twice=yes> | shaken once]"
        f" & [{FATE}])"
        " [[,] <successor:leader> (succeeds | takes command)]",
        example="loss Turin FR-2.3: 2 hits",
        make=_read_loss,
    )

    battle: str
    subject: str
    hits: int = 0
    shaken_twice: bool = False
    fate: Fate | None = None
    successor: str | None = None  # the ID of the leader who takes a fallen one's command

    def body(self) -> str:
        parts = [counted(self.hits, "hit")] if self.hits or not self.fate else []
        parts += ["shaken twice"] * self.shaken_twice
        parts += [self.fate] if self.fate else []
        return ", ".join(parts + [f"{self.successor} succeeds"] * bool(self.successor))

    @property
    def question(self) -> str:
        return battle_name(self.battle)


class Casualty(Struct, frozen=True):
    """What befell a troop unit, shown as it stood before. `percent` includes any doubling."""

    troop: Troop
    men_lost: int
    hits: int = 0
    percent: int = 0
    shaken_twice: bool = False
    fate: Literal["destroyed", "fled", "rallied"] | None = None


class LossesTaken(Event, frozen=True):
    """One unit's losses in a battle, and the `points` that it has left."""

    TOPIC, RULE = Topic.BATTLES, "§20"
    NO_SECRET = True
    battle: str
    power: str
    unit: Piece
    casualties: tuple[Casualty, ...]
    points: int

    def sentence(self) -> str:
        return (
            f"The {unit_of(self.power, self.unit, 'from')} counted the cost of {self.battle}: "
            f"{'; '.join(map(_casualty, self.casualties))}. "
            f"It had {counted(self.points, 'point')} left."
        )


class LeaderFell(LeaderLost, frozen=True):
    RULE = "§20.3"

    def sentence(self) -> str:
        return f"{self.name} fell at the battle of {self.battle}, in the service of {self.power}."


class CommandPassed(Event, frozen=True):
    """`name` is the new commander's, or empty for an unnamed general."""

    TOPIC, RULE = Topic.BATTLES, "§20.3"
    power: str
    unit: Piece
    name: str
    named_by_gm: bool

    def sentence(self) -> str:
        name = self.name or UNNAMED
        chosen = ", as the GM chose" * self.named_by_gm
        return f"Command of the {unit_of(self.power, self.unit, 'from')} passed to {name}{chosen}."


class UnitBroken(Event, frozen=True):
    """An army or garrison with no troops left is taken off the board."""

    TOPIC, RULE = Topic.BATTLES, "§20.2"
    power: str
    unit: Piece

    def sentence(self) -> str:
        return f"The {unit_of(self.power, self.unit)} had no troops left, and broke up."


def stands_fielded(troop: Troop) -> int:
    """In proportion to its men, to the nearest stand, and never none (ruling)."""
    return max(1, (2 * troop.stands * troop.men + troop.full_men) // (2 * troop.full_men))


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
    """What is wrong with a line, and the remedy."""
    who, sides = loss.subject, sheet.sides
    troops = {x.id: x for side in sides for force in side.forces for x in force.troops}
    units = {  # each general's whole unit, of which a support is only a part
        general.id: whole
        for side in sides
        for force, whole in zip(side.forces, side.wholes, strict=True)
        for general in force.generals
    }
    if troop := troops.get(who):
        if loss.fate in LEADER_FATES or loss.successor:
            yield f"{who} is a troop unit, not a leader.", "Write its hits, 'destroyed' or 'fled'."
        elif not 0 <= loss.hits <= troop.stands:
            what = f"{troop.name} cannot take more hits than its stands, {troop.stands}."
            yield what, "Give fewer hits, or write 'destroyed'."
    elif unit := units.get(who):
        left = [each.id for each in unit.generals if not _is_lost(losses, each.id)]
        if loss.hits or loss.shaken_twice or loss.fate not in (*LEADER_FATES, None):
            yield f"{who} is a leader.", "Write 'killed', 'wounded' or 'captured', or '0 hits'."
        elif loss.successor and loss.successor not in left:
            what = f"{loss.successor} is not a surviving general of {unit}."
            yield what, f"Name one of {', '.join(left)}." if left else "Name no successor."
    else:
        yield f"{who} was not at the battle of {sheet.name}.", "Use an ID from the battle sheet."


def _is_lost(losses: dict[str, Loss], leader_id: str) -> bool:
    return leader_id in losses and losses[leader_id].fate in LEADER_FATES


@hook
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
                foes = [x.power for x in sheet.sides if x.power != side.power]
                _lose_leaders(play, sheet, unit, losses, winner if winner in foes else foes[0])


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
    play: TurnContext, sheet: BattleSheet, unit: Unit, losses: dict[str, Loss], foe: str
) -> None:
    fallen = [each for each in unit.generals if _is_lost(losses, each)]
    if not fallen:
        return
    named = next(filter(None, (losses[each].successor for each in fallen)), "")
    after = without(play.tables, unit, fallen, named)
    play.state.put(after)
    for leader_id in fallen:
        leader = play.tables.leaders[leader_id]
        if losses[leader_id].fate == "wounded":
            play.announce(LeaderWounded(sheet.name, unit.power, leader.id, leader.name))
        elif losses[leader_id].fate == "captured":
            capture(play, sheet.name, unit.power, leader, foe)
        else:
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


def _casualty(hurt: Casualty) -> str:
    troop = hurt.troop
    who = f"{troop.name} ({troop.id})"
    guns = troop.arm == "artillery"
    strength = counted(troop.men, "gun") if guns else counted(troop.men, "man", "men")
    if hurt.fate in ("destroyed", "fled"):
        fate = "fled and did not return" if hurt.fate == "fled" else "destroyed"
        return f"{who}, {strength}, {fate}"
    words = who + " fled, rejoined the victors and" * (hurt.fate == "rallied")
    words += f" lost {hurt.men_lost or 'none'} of {strength}"
    if not hurt.hits:
        return words
    hits = f"{counted(hurt.hits, 'hit')} on {counted(troop.stands, 'stand')}"
    share = "guns are only lost whole" if guns and not hurt.percent else f"{hurt.percent}%"
    return f"{words} ({hits}{', shaken twice' * hurt.shaken_twice}: {share})"


RULE = Rule(answers=[Loss])
