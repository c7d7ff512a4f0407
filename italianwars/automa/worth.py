"""A rough worth in florins for each card, by which the automa plays and the deck is balanced."""

from italianwars.core.card_phrases import THIS_TURN, THIS_YEAR, WHILE_IN_PLAY
from italianwars.core.cards import Card, Effect
from italianwars.core.game import Game
from italianwars.core.scenario import PAPACY
from italianwars.core.state import State
from italianwars.rules.armies.leaders import LeaderServes
from italianwars.rules.armies.new_units import (
    GarrisonJoins,
    RaisesArmy,
    RaisesFleet,
    RaisesGarrison,
)
from italianwars.rules.cardinals import CardinalJoins, CardinalLeaves
from italianwars.rules.cards import requirements
from italianwars.rules.cards.hands import Draws
from italianwars.rules.cards.innovations import LearnsInnovation
from italianwars.rules.cards.plot_cards import AidsAssassin, AidsSpy, AllowsSpy, OpensHousehold
from italianwars.rules.cards.prodigies import Devises, GainsYearly, TakesProdigy
from italianwars.rules.cards.sums import GainsByDie
from italianwars.rules.church.bans import LiftsBan
from italianwars.rules.church.claims import ClaimsLand, ClaimsMoney
from italianwars.rules.disasters import FamineEnds, FamineStrikes, PlagueStrikes
from italianwars.rules.modifiers import StandingEffect
from italianwars.rules.rebellions import RebellionEnds, RebelsRise
from italianwars.rules.succession import RulerDies
from italianwars.rules.walls import WallsChange

_IN_FLORINS = {"florins": 1, "prestige": 200, "influence": 50}
_YEARS = {THIS_TURN: 0.5, THIS_YEAR: 1, WHILE_IN_PLAY: 3}
_RIVALRY = 0.5  # another's loss is worth half as much as one's own gain
# A point of each modifier for a year, to the power that has it.
_A_YEAR = {
    "fortify": 25,
    "siege": -75,
    "siege-defence": 50,
    "battle": 150,
    "diplomacy": 150,
    "awards": 200,
    "assassination-defence": 20,
    "spying-defence": 10,
    "income": 1,
    "relief-price": -0.25,
    "relief-barred": -75,
    "famine-proof": 75,
    "ban-proof": 25,
    "pope-influencer": 75,
}
# To the player, whatever the target.
_GAINS: dict[type[Effect], int] = {
    LearnsInnovation: 300,
    OpensHousehold: 100,
    AllowsSpy: 50,
    LeaderServes: 100,
    CardinalJoins: 200,
    RaisesArmy: 300,
    RaisesFleet: 300,
    RaisesGarrison: 200,
    GarrisonJoins: 900,
}
# To the power whose province, cardinal or property it is.
_TO_HOLDER: dict[type[Effect], int] = {
    FamineStrikes: -400,
    FamineEnds: 300,
    RebelsRise: -900,
    RebellionEnds: 900,
    CardinalJoins: -200,
    CardinalLeaves: -200,
    ClaimsMoney: -200,
    ClaimsLand: -400,
}
_TALENT = {"war": 150, "military architecture": 125, "agriculture": 50}  # a year, by the rules


def worth(game: Game, state: State, power: str, card: Card, target: str | None = None) -> int:
    """What playing the card is worth to the power; negative where it does more harm than good."""
    other = requirements.target_power(state, card, target)
    total = 0.0
    for effect in card.effects:
        subject = power if effect.slots.who == "player" else other or ""
        total += _share(power, subject) * _to_subject(game, state, subject, effect)
        total += _GAINS.get(type(effect), 0) + _share(power, other) * _to_holder(effect)
        if isinstance(effect, PlagueStrikes):
            total -= 300 * sum(_share(power, x.power) for x in state.units_in(target or ""))
        if isinstance(effect, ClaimsMoney) and power == PAPACY:
            total += effect.slots.amount
    return round(total)


def _share(power: str, affected: str | None) -> float:
    return 1 if affected == power else -_RIVALRY if affected else 0


def _to_holder(effect: Effect) -> int:
    if isinstance(effect, WallsChange):
        return 300 * effect.slots.amount
    return _TO_HOLDER.get(type(effect), 0)


def _to_subject(game: Game, state: State, power: str, effect: Effect) -> float:
    slots, lifetime = effect.slots, _YEARS[WHILE_IN_PLAY]
    rate = _IN_FLORINS[slots.currency]
    match effect:
        case GainsByDie():
            return 3.5 * slots.amount * rate
        case GainsYearly():
            return lifetime * slots.amount * rate
        case TakesProdigy():
            return lifetime * (_TALENT.get(slots.word, 0) - slots.amount)
        case Devises():
            return _TALENT.get(slots.word, 0)
        case Draws():
            return 150 * slots.amount
        case AidsAssassin() | AidsSpy():
            return 25 * slots.amount
        case LiftsBan():
            return 1000 * (power in state.court.bans)
        case RulerDies():
            return -100
        case StandingEffect():
            years = _YEARS.get(slots.span) or int(slots.span.split()[1])
            point = -len(state.units(power)) if slots.word == "upkeep" else _A_YEAR[slots.word]
            return years * point * effect.modifier[1]
    return rate * effect.sure_sum(game, state, power)
