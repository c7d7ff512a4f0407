"""What is told of a battle."""

from typing import Literal

from msgspec import Struct

from italianwars.core.battles import Backer, Battle, Side
from italianwars.core.dice import Roll
from italianwars.core.english import added, capital, counted, listed
from italianwars.core.events import Event, Topic
from italianwars.core.forces import Terms, total
from italianwars.core.sheets import BattleSheet, Host

Settled = Literal["tabletop", "dice", "strength", "concession", "auto", "postponed"]


class BattleCalled(Event, frozen=True):
    """Who meets whom, with no army lists. `commanders` has a name, or nothing, for each side."""

    TOPIC, RULE = Topic.BATTLES, "§7.3"
    battle: Battle
    commanders: tuple[str, ...]

    def sentence(self) -> str:
        battle = self.battle
        sides = (
            _side(side, name) for side, name in zip(battle.sides, self.commanders, strict=True)
        )
        border = len(battle.areas) == 2
        where = f"on the border of {listed(battle.areas)}" if border else f"at {battle.name}"
        return f"Armies met {where}: {' against '.join(sides)}."


class BattleScore(Struct, frozen=True):
    """A side's total in a battle settled by dice, or with no `roll` by strength."""

    power: str
    terms: Terms
    roll: Roll | None = None

    @property
    def total(self) -> int:
        return total(self.terms) + (self.roll.total if self.roll else 0)


class BattleDecided(Event, frozen=True):
    """The result, for everyone. No `winner` is a draw."""

    TOPIC, RULE = Topic.BATTLES, "§7.3"
    battle: Battle
    winner: str | None
    settled: Settled
    conceded: tuple[str, ...] = ()
    scores: tuple[BattleScore, ...] = ()

    def sentence(self) -> str:
        battle = f"the battle of {self.battle.name}"
        words = f"{self.winner} won {battle}" if self.winner else f"Nobody won {battle}"
        if self.settled == "concession":
            return f"{words}: {listed(self.conceded)} gave up the field."
        if self.settled == "postponed":
            return f"{capital(battle)} was put off, and the armies stood off from each other."
        if self.settled == "tabletop":
            words += " on the table"
        elif self.settled == "auto":
            words += ", as the program reckoned it"
        else:
            words += f" by {self.settled} ({'; '.join(map(_score, self.scores))})"
        best = [score for score in self.scores if score.total == max(s.total for s in self.scores)]
        words += ", as the occupant wins a tie" * (len(best) > 1 and bool(self.winner))
        return words + f", after {listed(self.conceded)} had conceded" * bool(self.conceded) + "."


class Showing(Struct, frozen=True):
    """The IDs of a side's own leaders present, and the skills of all the troops on that side."""

    power: str
    leaders: tuple[str, ...]
    skills: tuple[str, ...]


class BattleFought(Event, frozen=True):
    """The result with the forces present, for those who were there."""

    TOPIC, RULE = Topic.BATTLES, "§7.3"
    battle: Battle
    winner: str | None
    settled: Settled
    conceded_before_play: tuple[str, ...]
    sides: tuple[Showing, ...]
    sheet: BattleSheet

    def sentence(self) -> str:
        return f"At {self.battle.name}, {listed(map(_host, self.sheet.sides))}."


def _side(side: Side, commander: str) -> str:
    words = "holding the ground" if side.occupant else f"from {side.area}"
    words += f" under {commander}" * bool(commander)
    backers = [_backer(side, each) for each in side.backers]
    words += f", supported by {listed(backers)}" * bool(backers)
    return f"{side.power} ({words})"


def _backer(side: Side, backer: Backer) -> str:
    if backer.kind == "R":
        return "the rebels"
    return f"{backer.kind} {backer.area}" + f" of {backer.power}" * (backer.power != side.power)


def _score(score: BattleScore) -> str:
    if score.roll is None:
        return f"{score.power} {score.total}"
    made = f", making {score.total}" * (len(score.roll.faces) + len(score.terms) > 1)
    return f"{score.power} rolled {score.roll}{added(score.terms)}{made}"


def _host(side: Host) -> str:
    late = side.points - side.army.points
    words = f"{side.power} fielded {counted(side.army.points, 'point')}"
    return words + f" (with {late} more arriving late)" * bool(late)
