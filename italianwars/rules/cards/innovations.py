"""Innovations: devised by prodigies or learnt in defeat, and in force from next Spring (§18.2)."""

from __future__ import annotations

from fractions import Fraction
from typing import Literal

from msgspec.structs import replace

from italianwars.core.card_clauses import Target
from italianwars.core.cards import Act, Effect, InPlay
from italianwars.core.dice import Roll
from italianwars.core.english import listed
from italianwars.core.events import Topic
from italianwars.core.game import Game
from italianwars.core.gm import DeskForm, Ruling
from italianwars.core.manifests import Innovation
from italianwars.core.odds import odds_of
from italianwars.core.questions import Question
from italianwars.core.rule import Rule
from italianwars.core.state import State
from italianwars.core.turn import TurnContext
from italianwars.core.written import Syntax
from italianwars.rules.battles.events import BattleFought, Showing
from italianwars.rules.cards import effects, legality
from italianwars.rules.cards.lasting import CardEvent, card_name
from italianwars.rules.cards.legality import act_of
from italianwars.rules.cards.sums import Pays
from italianwars.rules.rulings import must_be_playing

NEEDED, DIE = 13, 10
LEADER_BONUS = {"outstanding": 4, "excellent": 3}


class LearnsInnovation(Effect, frozen=True):
    PHRASE, TEXT = "military innovation", "{who} gains that military innovation from next Spring"
    TARGETS = (Target.INNOVATION,)

    def apply(self, play: TurnContext, act: Act) -> None:
        coming = play.state.cards.coming
        ids = [x.id for x in play.tables.innovations.values() if x.name == act.target]
        coming[act.power] = (*coming.get(act.power, ()), *ids)


class LearningQuestion(Question, frozen=True, kw_only=True):
    WORD = "learn"


class InnovationInForce(CardEvent, frozen=True):
    """A card's title, or a military innovation's name."""

    RULE = "§18.2"
    name: str
    military: bool

    def sentence(self) -> str:
        if self.military:
            return f"The soldiers of {self.power} mastered a military innovation: {self.name}."
        return f"The patronage of {self.power} bore fruit: {self.name} came into force."


class DefeatStudied(CardEvent, frozen=True):
    """The roll to learn one of the enemy's `skills`; `helper` gave the `bonus`."""

    TOPIC, RULE = Topic.BATTLES, "§18.2"
    battle: str
    skills: tuple[str, ...]
    roll: Roll
    helper: str
    bonus: int
    needed: int
    learnt: str | None

    def sentence(self) -> str:
        sum_ = f"rolled {self.roll}, +{self.bonus} for {self.helper}, needing {self.needed}"
        if self.learnt:
            result = f"it will have {self.learnt} from next Spring"
        else:
            result = f"it did not learn {listed(self.skills, 'or')}"
        return f"{self.power} studied its defeat at {self.battle} and {sum_}: {result}."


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
    play.announce(InnovationInForce(waiting.power, str(card_name(play, card.id)), False))
    due = [effect for effect in card.effects if not isinstance(effect, Pays)]
    effects.take_effect(play, act_of(play.state, card, waiting.power, waiting.target), due)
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
    victors = (side for side in fought.sides if side.power == fought.winner)
    used = {skill.casefold() for side in victors for skill in side.skills}
    lacking = legality.lacking(game, state, power)
    return legality.earliest([each for each in lacking if each.name.casefold() in used])


def learn_from_defeat(play: TurnContext) -> None:
    for fought in play.happened(BattleFought):
        for side in fought.sides:
            if side.power != fought.winner and side.power not in fought.conceded_before_play:
                _study(play, fought, side)


def _study(play: TurnContext, fought: BattleFought, side: Showing) -> None:
    power, battle = side.power, fought.battle.name
    bonus, helper = best_help(play.game, play.state, side)
    open_to_it = lessons(play.game, play.state, power, fought) if learns(DIE, bonus) else []
    if not (taught := {each.name: each.id for each in open_to_it}):
        return
    roll = play.roll(f"learn {battle} {power}", DIE)
    learnt, names = None, tuple(taught)
    if learns(roll.total, bonus):
        prompt = f"{power} has learnt from its defeat. Which innovation does it take?"
        question = LearningQuestion(
            name=roll.name, prompt=prompt, rule="§18.2", choices=names, asked_of=power, about=names
        )
        learnt = names[0] if len(names) == 1 or power in play.absent else play.choice(question)
        if not learnt:
            return
        coming = play.state.cards.coming
        coming[power] = (*coming.get(power, ()), taught[learnt])
    studied = DefeatStudied(power, battle, names, roll, helper, bonus, NEEDED, learnt)
    play.tell_privately(studied, power)


def learning_odds(modifier: int) -> Fraction:
    """The chance that a beaten side gains the victor's innovation (§18.2)."""
    return odds_of(lambda face: learns(face, modifier), DIE)


def _innovation(
    power: str, innovation: str, has: bool = True, later: bool = False
) -> SetInnovation:
    return SetInnovation(power, innovation, "next Spring" if later else "yes" if has else "no")


class SetInnovation(Ruling, frozen=True):
    """Give a power a military innovation; or write "no", or "next Spring"."""

    FORM = DeskForm(
        "Armies: an innovation",
        lambda form: SetInnovation(
            form.power(),
            form.among("Innovation", [each.name for each in form.tables.innovations.values()]),
            form.among("Has it", ("yes", "no", "next Spring")),
        ),
    )
    SYNTAX = Syntax(
        "innovation <power> <innovation> [,] [<has:flag> | next spring <later=yes>]",
        example="innovation France: Musket yes",
        make=_innovation,
    )

    power: str
    innovation: str
    state: Literal["yes", "no", "next Spring"] = "yes"

    def body(self) -> str:
        return f"innovation {self.power}: {self.innovation} {self.state}"

    def apply(self, play: TurnContext) -> None:
        power, state = self.power, play.state
        must_be_playing(play, power)
        ids = [each.id for each in play.tables.innovations.values() if each.name == self.innovation]
        for held, wanted in ((state.innovations, "yes"), (state.cards.coming, "next Spring")):
            others = [each for each in held.get(power, ()) if each not in ids]
            held[power] = (*others, *(ids if self.state == wanted else ()))


RULE = Rule(rulings=[SetInnovation], questions=[LearningQuestion])
