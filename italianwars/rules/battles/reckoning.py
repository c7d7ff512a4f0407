"""The model of a battle that is not played: strengths, exact odds, and the chance of each loss."""

from collections import Counter
from collections.abc import Mapping
from fractions import Fraction
from itertools import product
from math import prod

from italianwars.core.battlefield import BattleScenario, Deployed
from italianwars.core.forces import Terms
from italianwars.core.sheets import Force, Host
from italianwars.core.tabletop import AutoFigures, Going, TabletopTables

FORTUNE = (6, 6, 6)
ARMS = ("infantry", "cavalry", "artillery")
MOST_ODDS = 2  # the most by which the enemy's strength multiplies the chance of a hit

_THROWS = Counter(map(sum, product(*(range(1, die + 1) for die in FORTUNE))))


def strength_terms(tables: TabletopTables, scenario: BattleScenario, side: Host) -> Terms:
    """What a side's strength is the sum of, in points."""
    figures, entries = tables.auto, scenario.entries_of(side.power)
    going = tables.going_in(scenario.field.terrain, scenario.weather)
    present = round(sum(presence(figures, x) * x.force.points for x in entries))
    suited = round(sum(presence(figures, x) * _worth(x.force, going) for x in entries))
    arms = {troop.arm for force in side.forces for troop in force.troops}
    bare = sum(force.kind in "FR" for force in side.forces)

    def percent(share: int) -> int:
        return round(Fraction(suited * share, 100))

    terms = {
        "troops": side.army.points,
        "supports": present - side.army.points + percent(bare * figures.no_troops),
        "arms": suited - present + percent(len(set(ARMS) - arms) * figures.missing_arm),
        "generals": percent(_generalship(figures, side)),
        "ground": percent(side.occupant * sum(each.defender for each in going)),
        "modifiers": percent(sum(amount for _, amount in side.modifiers) * figures.modifier),
    }
    return tuple((label, points) for label, points in terms.items() if points)


def strength(terms: Terms) -> int:
    return max(1, sum(points for _, points in terms))


def presence(figures: AutoFigures, entry: Deployed) -> Fraction:
    """The share of the battle for which a force is on the field."""
    return Fraction(max(0, figures.turns - max(0, entry.arrives - 1)), figures.turns)


def _worth(force: Force, going: list[Going]) -> Fraction:
    def factor(arm: str) -> Fraction:
        return Fraction(prod(getattr(each, arm, 100) for each in going), 100 ** len(going))

    return sum((troop.points * factor(troop.arm) for troop in force.troops), Fraction())


def _generalship(figures: AutoFigures, side: Host) -> int:
    generals = [general for force in side.forces for general in force.generals]
    rating = next((each.capability for each in generals if each.commands), "average")
    return int(getattr(figures, rating)) + figures.general * sum(not x.commands for x in generals)


def score(figures: AutoFigures, points: int, throw: int) -> int:
    return points * (throw + figures.steadiness)


def beats(one: int, other: int, margin: int) -> bool:
    """Whether a score is over another by more than so many percent."""
    return 100 * one > (100 + margin) * other


def victor(figures: AutoFigures, scores: Mapping[str, int]) -> str | None:
    first, second, *_ = sorted(scores, key=lambda power: -scores[power])
    return first if beats(scores[first], scores[second], figures.draw) else None


def chances(figures: AutoFigures, strengths: Mapping[str, int]) -> dict[str | None, Fraction]:
    """Each side's exact chance of winning; None is a draw."""

    def ways_under(top: int, points: int) -> int:
        scores = ((score(figures, points, throw), ways) for throw, ways in _THROWS.items())
        return sum(ways for each, ways in scores if beats(top, each, figures.draw))

    odds: dict[str | None, Fraction] = {}
    for power, points in strengths.items():
        others = [x for other, x in strengths.items() if other != power]
        wins = sum(
            ways * prod(ways_under(score(figures, points, throw), other) for other in others)
            for throw, ways in _THROWS.items()
        )
        odds[power] = Fraction(wins, prod(FORTUNE) ** len(strengths))
    return odds | {None: 1 - sum(odds.values(), Fraction())}


def auto_odds(
    tables: TabletopTables, scenario: BattleScenario, sides: list[Host]
) -> dict[str | None, Fraction]:
    """The odds of a battle as it stands. An army with no troops concedes."""
    standing = (side for side in sides if side.army.troops)
    strengths = {x.power: strength(strength_terms(tables, scenario, x)) for x in standing}
    return chances(tables.auto, strengths)


def hit_chance(usual: int, own: int, enemy: int) -> Fraction:
    """In percent, for each stand: a weak enemy does little harm, and a strong one more."""
    return usual * min(Fraction(enemy, own), Fraction(MOST_ODDS))
