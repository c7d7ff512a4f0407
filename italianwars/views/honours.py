"""Battle honours: the victories at which a general or a regiment was present (ruling)."""

from collections.abc import Iterable, Iterator

from msgspec import Struct, convert

from italianwars.core.sheets import BattleSheet


class Honour(Struct, frozen=True):
    """A regiment is a kind of troop in one army, since its ID is new at each muster.

    `bearer` is a leader's ID, or a unit's ID with the troop's name.
    """

    power: str
    bearer: str
    name: str
    battle: str
    is_general: bool
    commanded: bool = False


class _Fought(Struct):
    winner: str | None
    settled: str
    sheet: BattleSheet


def honours_won(facts: Iterable[dict[str, object]], when: str) -> Iterator[Honour]:
    """From the saved facts of each `BattleFought`. A field that was given up earns none."""
    for fought in (convert(each, _Fought) for each in facts):
        won = (x for x in fought.sheet.sides if x.power == fought.winner)
        battle = f"{fought.sheet.name}, {when}"
        for force in (x for side in won for x in side.forces if fought.settled != "concession"):
            for each in force.generals:
                yield Honour(force.power, each.id, each.name, battle, True, each.commands)
            for name in dict.fromkeys(troop.name for troop in force.troops):
                bearer = f"{force.id} {name}"
                yield Honour(force.power, bearer, f"{name} of {force.id}", battle, False)


def honour_roll(honours: Iterable[Honour]) -> list[tuple[Honour, list[str]]]:
    """Each bearer with his battles: generals first, and the most honoured before the rest."""
    roll: dict[str, tuple[Honour, list[str]]] = {}
    for each in honours:
        roll.setdefault(each.bearer, (each, []))[1].append(each.battle)
    return sorted(roll.values(), key=lambda each: (not each[0].is_general, -len(each[1])))
