"""Battles and their losses, from a turn's saved events."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from italianwars.campaign.frames.columns import Row, SavedEvents, TurnTable, saved_events
from italianwars.campaign.results import Results
from italianwars.core.battles import Battle
from italianwars.core.sheets import BattleSheet
from italianwars.core.units import Troop

_IN_BATTLE = "killed at the battle of "


class _Called(Struct):
    battle: Battle
    commanders: tuple[str, ...]


class _Decided(Struct):
    battle: Battle
    winner: str | None
    settled: str
    conceded: tuple[str, ...] = ()

    def result(self, power: str) -> str:
        if self.settled == "postponed":
            return "postponed"
        if power == self.winner:
            return "won"
        return "lost" if self.winner or power in self.conceded else "drew"


class _Fought(Struct):
    battle: Battle
    sheet: BattleSheet


class _Casualty(Struct):
    troop: Troop
    men_lost: int
    hits: int = 0
    fate: str | None = None


class _Losses(Struct):
    battle: str
    power: str
    casualties: tuple[_Casualty, ...]


class _LeaderFell(Struct):
    battle: str
    power: str
    leader: str
    name: str


class _RulerDied(Struct):
    power: str
    ruler: str
    cause: str


def _battle_rows(results: Results) -> Iterator[Row]:
    """A house rule's battle may have no sheet, and those of a waiting turn may have no result."""
    events = saved_events(results)
    verdicts = {each.battle: each for each in events.of("BattleDecided", _Decided)}
    sheets = {each.battle: each.sheet for each in events.of("BattleFought", _Fought)}
    for called in events.of("BattleCalled", _Called):
        battle, verdict = called.battle, verdicts.get(called.battle)
        hosts = {host.power: host for host in sheets[battle].sides} if battle in sheets else {}
        for side, commander in zip(battle.sides, called.commanders, strict=True):
            host = hosts.get(side.power)
            own, whole = (host.army.points, host.points) if host else (0, 0)
            # Two armies that meet head on each fight for the other's area.
            area = next((x for x in battle.areas if x != side.area), battle.areas[0])
            place = battle.name, side.power, area, side.area, side.occupant
            result = (verdict.result(side.power), verdict.settled) if verdict else ("undecided", "")
            yield *place, own, len(side.backers), whole - own, commander, *result


def _loss_rows(results: Results) -> Iterator[Row]:
    events = saved_events(results)
    for event in events.all:
        if event.kind == "LossesTaken":
            yield from _troops_hit(events.facts(event, _Losses))
        elif event.kind == "LeaderFell":
            yield _leader_hit(events.facts(event, _LeaderFell))
        elif event.kind in ("LeaderWounded", "LeaderCaptured"):
            fate = event.kind.removeprefix("Leader").lower()
            yield _leader_hit(events.facts(event, _LeaderFell), fate)
        elif event.kind == "RulerDied":
            yield from map(_leader_hit, _in_battle(events.facts(event, _RulerDied), events))


def _troops_hit(taken: _Losses) -> Iterator[Row]:
    for each in taken.casualties:
        if each.hits or each.men_lost or each.fate:
            troop = each.troop
            points = troop.points - replace(troop, men=troop.men - each.men_lost).points
            who = taken.battle, taken.power, troop.id, troop.name, troop.arm
            yield *who, troop.men, each.men_lost, points, each.hits, each.fate or ""


def _leader_hit(fell: _LeaderFell, fate: str = "killed") -> Row:
    return fell.battle, fell.power, fell.leader, fell.name, "leader", 0, 0, 0, 0, fate


def _in_battle(died: _RulerDied, events: SavedEvents) -> Iterator[_LeaderFell]:
    """A ruler's fall is saved only as his death, so his ID comes from the battle's sheet."""
    for fought in events.of("BattleFought", _Fought):
        if died.cause == _IN_BATTLE + fought.sheet.name:
            forces = (force for side in fought.sheet.sides for force in side.forces)
            present = [(x.power, each) for x in forces for each in x.generals]
            named = [(power, each) for power, each in present if each.name == died.ruler]
            for power, general in sorted(named, key=lambda x: x[0] != died.power)[:1]:
                yield _LeaderFell(fought.sheet.name, power, general.id, general.name)


BATTLES = TurnTable(
    _battle_rows,
    "battle power area origin defending:bool points:int supports:int support_points:int "
    "commander result settled_by",
)
LOSSES = TurnTable(
    _loss_rows, "battle power id name arm men:int men_lost:int points_lost:int hits:int fate"
)
