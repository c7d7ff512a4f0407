"""A trial with cards, in which only the hands that a test deals are held."""

from msgspec.structs import replace

from italianwars.core.card_clauses import Requirement, Target
from italianwars.core.cards import Card, Effect
from tests.kit import Trial, starter_tables


def seated(hands, units=None, *, turn="1494-summer", **settings):
    trial = Trial(units, turn=turn, **{"cards": True} | settings)
    trial.state.cards.hands = {power: tuple(cards) for power, cards in hands.items()}
    return trial


def hand(trial, power):
    return list(trial.state.cards.hand(power))


def in_play(trial, power):
    return [each.card for each in trial.state.cards.played_by(power)]


def end_year(trial, returns=None, gm=""):
    """Skip to Winter and play it, then take back the new deal."""
    trial.state.turn = replace(trial.state.turn, season=3)
    before = {power: set(hand(trial, power)) for power in trial.state.powers}
    outcome = trial.play(returns, gm)
    held = trial.state.cards.hands
    for power in held:
        held[power] = tuple(card for card in held[power] if card in before[power])
    return outcome


def card(number, effects="", target="", requires="", text=""):
    needs = tuple(map(Requirement.parse, filter(None, requires.split("|"))))
    does = tuple(map(Effect.parse, filter(None, effects.split("|"))))
    return Card(number, f"Trial {number}", Target.parse(target), needs, does, text)


def tables_with(*cards, only=False):
    tables = starter_tables()
    return replace(tables, cards=({} if only else tables.cards) | {x.id: x for x in cards})
