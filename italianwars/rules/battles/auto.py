"""A battle settled by the program: strengths, exact odds, the result and the losses (ruling)."""

from collections import Counter
from collections.abc import Iterator, Mapping
from fractions import Fraction
from itertools import product
from math import prod
from typing import NamedTuple

from italianwars.core.battlefield import BattleScenario, Deployed
from italianwars.core.english import listed
from italianwars.core.events import Event, Topic
from italianwars.core.forces import Terms, total
from italianwars.core.sheets import BattleSheet, Force, Host
from italianwars.core.tabletop import AutoFigures, Going, TabletopTables
from italianwars.core.turn import TurnContext
from italianwars.rules.battles.events import BattleScore
from italianwars.rules.battles.losses import Fate, Loss, loss_of
from italianwars.rules.battles.tabletop.fields import scenario_of

FORTUNE = (6, 6, 6)
ARMS = ("infantry", "cavalry", "artillery")
MOST_ODDS = 2  # the most by which the enemy's strength multiplies the chance of a hit

_THROWS = Counter(map(sum, product(*(range(1, die + 1) for die in FORTUNE))))
_PERCENT = 100
_REASONS = {
    "troops": "weight of numbers",
    "supports": "the coming of its supports",
    "arms": "troops that suited the ground",
    "generals": "better generalship",
    "ground": "a strong position",
    "modifiers": "the spirit of its men",
}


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
        "modifiers": percent(total(side.modifiers) * figures.modifier),
    }
    return tuple((label, points) for label, points in terms.items() if points)


def strength(terms: Terms) -> int:
    return max(1, total(terms))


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


class BattleTold(Event, frozen=True):
    """It gives away no figure of an army list."""

    TOPIC, RULE = Topic.BATTLES, "ruling"

    battle: str
    words: str

    def sentence(self) -> str:
        return self.words


class BattleReckoned(Event, frozen=True):
    TOPIC, RULE = Topic.BATTLES, "ruling"

    battle: str
    scores: tuple[BattleScore, ...]

    def sentence(self) -> str:
        sides = (
            f"{x.power} had a strength of {strength(x.terms)} "
            f"({', '.join(f'{label} {points:+}' for label, points in x.terms)}) and rolled {x.roll}"
            for x in self.scores
        )
        return f"At {self.battle}, {'; '.join(sides)}."


class Reckoning(NamedTuple):
    winner: str | None
    losses: dict[str, Loss]
    told: BattleTold
    reckoned: BattleReckoned


def by_auto(play: TurnContext, sheet: BattleSheet, sides: list[Host]) -> Reckoning:
    tables, scenario = play.tables.tabletop, scenario_of(play, sheet)
    figures = tables.auto
    terms = {side.power: strength_terms(tables, scenario, side) for side in sides}
    strengths = {power: strength(each) for power, each in terms.items()}
    rolls = {power: play.roll(f"battle {sheet.name} {power}", *FORTUNE) for power in terms}
    scores = {power: score(figures, strengths[power], rolls[power].total) for power in terms}
    winner, best = victor(figures, scores), max(scores.values())
    routed = [x for x in scores if winner and beats(best, scores[x], figures.rout)]
    losses: dict[str, Loss] = {}
    for side in sides:
        power = side.power
        usual = figures.routed_hit if power in routed else figures.loser_hit
        usual = figures.winner_hit if power == winner else usual if winner else figures.draw_hit
        enemy = max(points for other, points in strengths.items() if other != power)
        chance = hit_chance(usual, strengths[power], enemy)
        is_beaten = winner not in (None, power)
        hurt = _troops_hit(
            play, sheet, side, scenario, chance, figures.routed_flees * (power in routed)
        )
        losses |= {x.subject: x for x in (*hurt, *_leaders_hit(play, sheet, side, is_beaten))}
    reckoned = tuple(BattleScore(power, terms[power], rolls[power]) for power in terms)
    told = BattleTold(sheet.name, _account(sheet.name, scenario, terms, winner, routed))
    return Reckoning(winner, losses, told, BattleReckoned(sheet.name, reckoned))


def _troops_hit(
    play: TurnContext,
    sheet: BattleSheet,
    side: Host,
    scenario: BattleScenario,
    chance: Fraction,
    flees: int,
) -> Iterator[Loss]:
    """A D100 for each stand, and one for each unit's flight. A late support suffers less."""
    figures = play.tables.tabletop.auto
    present = [
        (x, presence(figures, each))
        for each in scenario.entries_of(side.power)
        for x in each.force.troops
    ]
    dice = [_PERCENT] * sum(troop.stands + 1 for troop, _ in present)
    faces = iter(play.roll(f"losses {sheet.name} {side.power}", *dice).faces)
    for troop, share in present:
        hits = sum(next(faces) <= chance * share for _ in range(troop.stands))
        fate = "fled" if next(faces) <= flees * share else None
        if hits or fate:
            yield loss_of(sheet.name, troop.id, hits=hits, fate=fate)


def _leaders_hit(
    play: TurnContext, sheet: BattleSheet, side: Host, is_beaten: bool
) -> Iterator[Loss]:
    figures = play.tables.tabletop.auto
    risks: dict[Fate, int] = {
        "killed": figures.killed,
        "wounded": figures.wounded,
        "captured": figures.captured * is_beaten,
    }
    fates = [fate for fate, percent in risks.items() for _ in range(percent)]
    generals = [general for force in side.forces for general in force.generals]
    if generals:
        roll = play.roll(f"leaders {sheet.name} {side.power}", *[_PERCENT] * len(generals))
        for general, face in zip(generals, roll.faces, strict=True):
            if face <= len(fates):
                yield loss_of(sheet.name, general.id, fate=fates[face - 1])


def _account(
    name: str,
    scenario: BattleScenario,
    terms: dict[str, Terms],
    winner: str | None,
    routed: list[str],
) -> str:
    weather = "fair weather" if scenario.weather == "fair" else f"the {scenario.weather}"
    met = f"At {name} the armies met in {weather}, on ground of {scenario.field.terrain}."
    if winner is None:
        return f"{met} They fought until dark, and neither would give way."
    rival = max((x for x in terms if x != winner), key=lambda power: strength(terms[power]))
    own, theirs = dict(terms[winner]), dict(terms[rival])
    lead = max(_REASONS, key=lambda label: own.get(label, 0) - theirs.get(label, 0))
    is_stronger = strength(terms[winner]) > strength(terms[rival])
    how = f"by {_REASONS[lead]}" if is_stronger else "though not the stronger, by fortune"
    beaten = listed(power for power in terms if power != winner)
    end = f"{listed(routed)} broke, and fled in rout" if routed else f"{beaten} drew off in order"
    return f"{met} {winner} prevailed, {how}; {end}."
