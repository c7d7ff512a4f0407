"""Cards whose effect the GM is asked for: those that say so, and those written only in prose."""

import re

from msgspec.structs import replace

from italianwars.core.cards import GM_RULES, Act, Card, CardName, Effect, InPlay, targets_for
from italianwars.core.gm import Answer, GmLine
from italianwars.core.questions import Question
from italianwars.core.rule import Rule
from italianwars.core.turn import TurnContext, reject
from italianwars.rules.cards import hands
from italianwars.rules.cards.effects import take_effect
from italianwars.rules.cards.lasting import CardEvent
from italianwars.rules.cards.legality import act_of, card_targets
from italianwars.rules.cards.prodigies import Devises
from italianwars.rules.rulings import make_rulings

NOTHING = "nothing"
_KEEP = re.compile(r"[,;]?\s*\b(?:and )?keep\.?$", re.IGNORECASE)


class CardQuestion(Question, frozen=True, kw_only=True):
    """`takes_effects` marks one about a card that has none of its own."""

    WORD, TAKES_RULINGS = "card", True
    card: int = 0
    takes_effects: bool = False


class CardTagged(CardEvent, frozen=True):
    """The effects that the GM gave to a card. If `kept`, they are its own from the next turn."""

    card: CardName
    target: str
    effects: tuple[str, ...]
    told: str
    kept: bool

    def sentence(self) -> str:
        return f"The GM gave the effect of {self.card}. {self.told}"


class GmRules(Effect, frozen=True):
    PHRASE, TEXT = "game master rules", GM_RULES
    RULED = ASKS = True

    def apply(self, play: TurnContext, act: Act) -> None:
        question = _question(act)
        lines = play.answers.to(question)
        if not lines:
            play.questions.append(question)
        said = [x for x in lines if isinstance(x.entry, Answer)]
        given = [x for x in said if x.entry.body().casefold() != NOTHING]
        if given and not question.takes_effects:
            reject(
                given[0], "that is no ruling.", f"Write a ruling after the colon, or '{NOTHING}'."
            )
        if given and given[-1] is said[-1]:
            _take_given_effects(play, act, given[-1])
        make_rulings(play, lines, question.name)


def _question(act: Act) -> CardQuestion:
    name, aim = act.question, f" on {act.target}" if act.target else ""
    effects = f"its effect, such as '{name}: player gains 2d', ending ', keep' to remember it; or "
    return CardQuestion(
        name=name,
        prompt=f"{act.power} plays {act.named}{aim}: {act.card.text} What happens? Give "
        + effects * act.card.is_bare
        + f"rulings, such as '{name}: adjust {act.power}: +2d', or '{name}: {NOTHING}'.",
        rule=CardEvent.RULE,
        choices=(NOTHING,),
        open_ended=True,
        about=act.facts | {"text": act.card.text},
        card=act.card.id,
        takes_effects=act.card.is_bare,
    )


def _take_given_effects(play: TurnContext, act: Act, line: GmLine) -> None:
    """A lasting effect is always kept, since later turns look for it in the tables."""
    text, asked_to_keep = _KEEP.subn("", line.entry.body())
    effects = _read_effects(line, text)
    if any(each.ASKS or each.FOR_PLOTS or isinstance(each, Devises) for each in effects):
        _hand_back(play, act, effects, line)
        return
    card = _aimed(play, act, replace(act.card, effects=(*act.card.effects, *effects)), line)
    act = act_of(play.state, card, act.power, act.target)
    told = " ".join(each.text(act.power, act.other or "") for each in effects)
    kept = bool(asked_to_keep) or any(each.lasts for each in effects)
    play.announce(
        CardTagged(act.power, act.named, card.target.value, tuple(map(str, effects)), told, kept)
    )
    if card.lasting and card.id not in play.state.cards.out_of_deck():
        play.state.cards.in_play.append(InPlay(card.id, act.power, act.target))
    take_effect(play, act, effects)


def _hand_back(play: TurnContext, act: Act, effects: list[Effect], line: GmLine) -> None:
    """Such effects must be known before the card is played, so this play does not count."""
    targets, cards = targets_for(effects), play.state.cards
    if not targets:
        reject(line, "no one target suits all these effects.", "Give fewer.")
    cards.in_play[:] = [each for each in cards.in_play if each.card != act.card.id]
    hands.give(play, act.power, act.card.id)
    told = " ".join([*(x.text() for x in effects), "It goes back to the hand, for a later turn."])
    tag = CardTagged(act.power, act.named, targets[0].value, tuple(map(str, effects)), told, True)
    play.announce(tag)


def _read_effects(line: GmLine, text: str) -> list[Effect]:
    try:
        return [Effect.parse(part) for part in re.split(r"[|;]", text)]
    except ValueError as fault:
        reject(line, "that is no ruling, and no effect.", str(fault))


def _aimed(play: TurnContext, act: Act, card: Card, line: GmLine) -> Card:
    """The card with the kind of target that its effects need, which it must have been played on."""
    needed = targets_for(card.effects)
    for kind in needed:
        aimed = replace(card, target=kind)
        if not kind or act.target in card_targets(play.game, play.state, act.power, aimed):
            return aimed if kind else card
    what = (
        f"that needs a card played on {needed[0].text if needed else 'one thing'}, and this was "
        f"played on {act.target or 'nothing'}."
    )
    return reject(line, what, "Give other effects, or rulings.")


RULE = Rule(questions=[CardQuestion])
