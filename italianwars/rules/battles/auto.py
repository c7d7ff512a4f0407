"""A battle settled by the program, from the armies and the ground, with its losses (ruling)."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Literal, NamedTuple

from italianwars.core.battlefield import BattleScenario
from italianwars.core.english import listed
from italianwars.core.events import Event, Topic
from italianwars.core.forces import Terms
from italianwars.core.sheets import BattleSheet, Host
from italianwars.core.turn import TurnContext
from italianwars.rules.battles.events import BattleScore
from italianwars.rules.battles.losses import Fate, Loss, loss_name
from italianwars.rules.battles.reckoning import (
    FORTUNE,
    beats,
    hit_chance,
    presence,
    score,
    strength,
    strength_terms,
    victor,
)
from italianwars.rules.battles.tabletop.fields import scenario_of

_PERCENT = 100
_REASONS = {
    "troops": "weight of numbers",
    "supports": "the coming of its supports",
    "arms": "troops that suited the ground",
    "generals": "better generalship",
    "ground": "a strong position",
    "modifiers": "the spirit of its men",
}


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
        fate: Literal["fled"] | None = "fled" if next(faces) <= flees * share else None
        if hits or fate:
            yield Loss(loss_name(sheet.name, troop.id), sheet.name, troop.id, hits, fate=fate)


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
                yield Loss(
                    loss_name(sheet.name, general.id), sheet.name, general.id, fate=fates[face - 1]
                )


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
