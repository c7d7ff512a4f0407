"""Innovations: devised by prodigies or learnt in defeat, and in force from next Spring (§18.2)."""

from msgspec.structs import replace

from italianwars.model.card_clauses import Verb
from italianwars.model.cards import InPlay
from italianwars.model.events.armies import BattleFought, Showing
from italianwars.model.events.cards import DefeatStudied, InnovationInForce
from italianwars.model.game import Game
from italianwars.model.manifests import Innovation
from italianwars.model.questions import Question
from italianwars.model.state import State
from italianwars.rules.cards import effects, lasting, legality, requirements
from italianwars.rules.play import TurnContext

NEEDED, DIE = 13, 10
LEADER_BONUS = {"outstanding": 4, "excellent": 3}


def set_opening_innovations(play: TurnContext) -> None:
    for power in play.state.powers:
        known = (each.id for each in play.tables.innovations.values() if power in each.known_to)
        play.state.innovations[power] = tuple(known)


def bring_in_innovations(play: TurnContext) -> None:
    """At the year's end, so that they bear on the coming year's famine, income and muster."""
    state = play.state
    for each in [each for each in state.cards.in_play if each.waiting]:
        bring_in(play, each)
    for power in state.powers:
        for due in state.cards.coming.pop(power, ()):
            if due in play.tables.innovations and due not in state.innovations.get(power, ()):
                state.innovations[power] = (*state.innovations.get(power, ()), due)
                play.announce(InnovationInForce(power, play.tables.innovations[due].name, True))


def bring_in(play: TurnContext, waiting: InPlay) -> None:
    """Give an innovation card its effects. One with none that last goes back to the deck."""
    card, in_play = play.tables.cards[waiting.card], play.state.cards.in_play
    place = in_play.index(waiting)
    in_play[place] = replace(waiting, waiting=False)
    play.announce(InnovationInForce(waiting.power, str(lasting.named(play, card.id)), False))
    other = requirements.target_power(play.state, card, waiting.target)
    due = [effect for effect in card.effects if effect.verb is not Verb.PAY]
    effects.take_effect(play, effects.Act(card, waiting.power, waiting.target, other), due)
    if not card.lasting:
        del in_play[place]


def learns(face: int, bonus: int) -> bool:
    """Whether a face of the 1D10 gains the innovation."""
    return face + bonus >= NEEDED


def best_help(game: Game, state: State, side: Showing) -> tuple[int, str]:
    """The one modifier that a beaten side may use, and who gives it."""
    leaders = (game.tables.leaders[leader] for leader in side.leaders)
    helps = [(LEADER_BONUS.get(leader.capability, 0), leader.name) for leader in leaders]
    helps += [(x.amount, x.label) for x in state.modifiers_on(side.power, "military-prodigy")]
    return max(helps, key=lambda help_: help_[0], default=(0, ""))


def lessons(game: Game, state: State, power: str, fought: BattleFought) -> list[Innovation]:
    """The earliest of the victor's skills that the power lacks. Its own hirelings teach nothing."""
    used = {
        x.casefold() for side in fought.sides if side.power == fought.winner for x in side.skills
    }
    lacking = legality.lacking(game, state, power)
    return legality.earliest([each for each in lacking if each.name.casefold() in used])


def learn_from_defeat(play: TurnContext) -> None:
    for fought in play.happened(BattleFought):
        for side in fought.sides:
            if side.power != fought.winner and side.power not in fought.conceded_before_play:
                _study(play, fought, side)


def _study(play: TurnContext, fought: BattleFought, side: Showing) -> None:
    power, battle = side.power, fought.battle.name
    taught = {each.name: each.id for each in lessons(play.game, play.state, power, fought)}
    bonus, helper = best_help(play.game, play.state, side)
    if not taught or not learns(DIE, bonus):
        return
    roll = play.roll(f"learn {battle} {power}", DIE)
    learnt = None
    if learns(roll.total, bonus):
        if not (learnt := _pick(play, power, roll.name, tuple(taught))):
            return
        coming = play.state.cards.coming
        coming[power] = (*coming.get(power, ()), taught[learnt])
    studied = DefeatStudied(power, battle, tuple(taught), roll, helper, bonus, NEEDED, learnt)
    play.tell_privately(studied, power)


def _pick(play: TurnContext, power: str, name: str, choices: tuple[str, ...]) -> str | None:
    if len(choices) == 1 or power in play.absent:
        return choices[0]
    prompt = f"{power} has learnt from its defeat. Which innovation does it take?"
    return play.choice(
        Question(
            name=name, prompt=prompt, rule="§18.2", choices=choices, asked_of=power, about=choices
        )
    )
