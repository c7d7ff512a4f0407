"""The turn's first step: transfers, then each power's plays and discards as written (§3.3.0.1)."""

from typing import Self

from italianwars.core.card_clauses import CARDINALS, PROVINCES, Target
from italianwars.core.cards import Act, Card, CardName, Effect, InPlay, card_label
from italianwars.core.forms import Form, Option
from italianwars.core.game import Game
from italianwars.core.gm import DeskForm, InvalidRuling, Ruling, RulingForm
from italianwars.core.orders import Situation
from italianwars.core.questions import Question
from italianwars.core.rule import Rule
from italianwars.core.state import State
from italianwars.core.tables import Tables
from italianwars.core.turn import TurnContext
from italianwars.core.written import Syntax
from italianwars.notation import slots
from italianwars.notation.line import Line
from italianwars.notation.names import UNLIKELY, Hit
from italianwars.notation.words import word_set
from italianwars.rules.cards import effects, hands, lasting
from italianwars.rules.cards.hands import NO_CARDS, Accept, CardOrder, Discard, HoldCard, Transfer
from italianwars.rules.cards.lasting import CardEvent
from italianwars.rules.cards.legality import (
    act_of,
    aimed_at,
    card_hindrance,
    card_targets,
    playable,
)
from italianwars.rules.cards.plot_cards import PlotOrder, serves
from italianwars.rules.cards.prodigies import Devises, prodigies_of
from italianwars.rules.cards.ruled import GmRules
from italianwars.rules.cards.sums import Pays
from italianwars.rules.church.bans import LiftsBan
from italianwars.rules.rulings import must_be_playing
from italianwars.rules.treaties import MarriesInSecret

_IN_ANSWER = "only a card that lifts or bars a ban, or gives influence, can be played in an answer"
_AIMED_BY = {
    slots.power: (Target.POWER,),
    slots.area: PROVINCES,
    slots.leader: (Target.LEADER,),
    slots.cardinal: CARDINALS,
    slots.innovation: (Target.INNOVATION,),
}
_ON = word_set("on against at in for upon with to -")
Acceptances = list[tuple[str, Accept]]


@slots.slot("aimed", "a card and its target")
def aimed(line: Line, at: int) -> list[Hit]:
    """``44 on Savoy``. A short name is first taken for the kind of thing that the card needs."""
    hits = []
    for card in line.hits(slots.card, at):
        number, names = int(str(card.value)), line.context.lexicon
        known = names.tables.cards.get(number) if names else None
        for slot, kinds in _AIMED_BY.items() if line.word(card.end) in _ON else ():
            for hit in line.hits(slot, card.end + 1):
                unfit = hit.cost > 0 and known is not None and known.target not in kinds
                cost = card.cost + hit.cost + UNLIKELY * unfit
                graver = card if card.note else hit
                hits.append(Hit(hit.end, PlayCard(number, str(hit.value)), cost, *graver[3:]))
    return hits


class PlayCard(CardOrder, frozen=True):
    """Play a card by its number or title, "on" its target if it takes one."""

    TITLE = "Play"
    SYNTAX = Syntax(
        "(play~ | use) <card*>",
        "(play~ | use) <aimed>",
        example="play 44 on Savoy",
        make=lambda card=0, aimed=None: aimed or PlayCard(card),
    )

    target: str | None = None

    def __str__(self) -> str:
        return f"play {self.card}" + (f" on {self.target}" if self.target else "")

    def check(self, game: Game, state: State, power: str) -> str | None:
        """Why the card cannot be played openly as ordered."""
        if not game.settings.cards:
            return NO_CARDS
        card = game.tables.cards.get(self.card)
        if card is None or card.id not in state.cards.hand(power):
            return f"card {self.card} is not in your hand"
        if card.for_plots:
            return f"card {card.id} is played only with a plot that it serves, in the same Return"
        if card.is_bare and not card.target:  # only its text says what it is played on
            return card_hindrance(game, state, power, card, None)
        possible = card_targets(game, state, power, card)
        target = aimed_at(game, state, power, card, self.target)
        if target in possible:
            return card_hindrance(game, state, power, card, target)
        if not card.target:
            return f"card {card.id} takes no target"
        what = f"card {card.id} is played on {card.target.text}"
        if not possible:
            return f"{what}, and there is none"
        if card.target in (Target.INNOVATION, Target.LEADER, Target.FREE_CARDINAL):
            return f"{what}: {' or '.join(map(str, possible))}"
        return f"{what}, and {target} is not one" if target else f"{what}, and none is named"

    def price(self, game: Game, state: State, power: str) -> int:
        return game.tables.cards[self.card].price()

    def proceeds(self, game: Game, state: State, power: str) -> int:
        """A match may be declined, and an innovation waits for Spring."""
        card = game.tables.cards[self.card]
        now = () if card.is_marriage or card.effect(Devises) else card.effects
        own = (x for x in now if x.slots.who == "player" and x.slots.currency == "florins")
        return sum(x.sure_sum(game, state, power) for x in own if not x.PAID)

    @classmethod
    def legal(cls, game: Game, state: State, power: str) -> list[Self]:
        legal = playable(game, state, power)
        return [cls(card, aim) for card in legal for aim in legal[card]]

    @classmethod
    def ask(cls, form: Form, at: Situation) -> Self:
        tables, legal = at.game.tables, playable(*at.at_start)
        card = cls.ask_card(form, at, legal)
        placed = tables.cards[card].target in PROVINCES
        aims = (
            Option(x, _target_name(tables, x) or "It takes no target", area=(x or "") * placed)
            for x in legal[card]
        )
        return cls(card, form.choice("On", aims))


class MarriageQuestion(Question, frozen=True, kw_only=True):
    WORD = "card"


class CardPlayed(CardEvent, frozen=True):
    """`target` is a name; `effects` is the card's rules text, with the powers named."""

    card: CardName
    target: str | None
    effects: str
    secret: bool = False

    def sentence(self) -> str:
        how = (f" on {self.target}" if self.target else "") + " in secret" * self.secret
        return f"{self.power} played {self.card}{how}. {self.effects}"


class MatchDeclined(CardEvent, frozen=True):
    """`power` would not marry into the house of `suitor`."""

    card: CardName
    suitor: str

    def sentence(self) -> str:
        return f"{self.power} declined the marriage that {self.suitor} offered by {self.card}."


def play_cards(play: TurnContext) -> None:
    hands.drop_withdrawn(play)
    if not play.settings.cards:
        for kind in (Transfer, Accept, PlayCard, Discard, HoldCard):
            for power, order in play.orders(kind):
                play.refuse(power, order, NO_CARDS)
        return
    accepts = hands.transfer_cards(play)
    for power in list(play.state.powers):
        for order in play.orders_by(power, CardOrder):
            if isinstance(order, Discard) and play.accepts(power, order):
                hands.discard(play, power, order.card)
            elif isinstance(order, HoldCard):
                play.accepts(power, order)
            elif isinstance(order, PlayCard) and not _awaits_plot(play, power, order):
                _play(play, power, order, accepts)
    for power, accept in accepts:
        reason = f"{accept.power} neither transferred card {accept.card} nor offered it in marriage"
        play.refuse(power, accept, reason)


def play_in_answer(play: TurnContext, power: str, card: int) -> None:
    """Play a card in answer to the Church's question, or refuse it."""
    if card in play.state.cards.hand(power) and not bears_on_ban(play.tables.cards[card]):
        play.refuse(power, PlayCard(card), _IN_ANSWER)
    else:
        play_alone(play, power, PlayCard(card))


def bears_on_ban(card: Card) -> bool:
    """Whether the card may be played in an answer about an excommunication."""
    helps = any(
        isinstance(effect, LiftsBan)
        or effect.slots.word == "ban-proof"
        or (effect.slots.currency == "influence" and not isinstance(effect, Pays))
        for effect in card.effects
    )
    return helps and not card.target and not card.lasting and not card.needs_ruling


def play_alone(play: TurnContext, power: str, order: PlayCard) -> None:
    """Play a card outside its step, or refuse it."""
    _play(play, power, order, [])


def _awaits_plot(play: TurnContext, power: str, order: PlayCard) -> bool:
    """``play 77`` beside a plot is read as ``with 77``."""
    plots = play.orders_by(power, PlotOrder)
    if not plots or hands.cannot_use(play, power, order.card):
        return False
    return any(serves(play.tables.cards[order.card], plot.TRADE) for plot in plots)


def _play(play: TurnContext, power: str, order: PlayCard, accepts: Acceptances) -> None:
    """Play a card or refuse it. `accepts` are consents to a match."""
    game, state = play.game, play.state
    reason = (
        hands.cannot_use(play, power, order.card)
        or _tried_already(play, order.card)
        or order.check(game, state, power)
    )
    if reason:
        play.refuse(power, order, reason)
        return
    card = play.tables.cards[order.card]
    act = act_of(state, card, power, aimed_at(game, state, power, card, order.target))
    if card.is_marriage and not _consents(play, act, order, accepts):
        return
    _tell(play, act)
    hands.take(play, power, [card.id])
    now = put_in_play(play, act) if card.lasting or card.effect(Devises) else card.effects
    if card.is_bare:
        now = (*now, GmRules())
    effects.take_effect(play, act, now)


def _tried_already(play: TurnContext, card: int) -> str | None:
    """A card has one question a turn, so a match that is declined is not offered elsewhere."""
    tried = [x.card.id for x in play.events if isinstance(x, (CardPlayed, MatchDeclined))]
    if card in tried or any(x.name == card_label(card) for x in play.questions):
        return f"card {card} can be played only once in a turn"
    return None


def put_in_play(play: TurnContext, act: Act, waiting: bool = True) -> tuple[Effect, ...]:
    """Lay a card down, and return the effects that come at once: of an innovation, its price."""
    card, state = act.card, play.state
    if innovation := card.effect(Devises):
        prodigy = prodigies_of(play.game, state, act.power, innovation.slots.word)[0]
        state.cards.in_play.append(InPlay(card.id, act.power, act.target, prodigy.id, waiting))
        return tuple(effect for effect in card.effects if isinstance(effect, Pays))
    state.cards.in_play.append(InPlay(card.id, act.power, act.target))
    return card.effects


def _consents(play: TurnContext, act: Act, order: PlayCard, accepts: Acceptances) -> bool:
    """A house that has not accepted the match in its Return is asked. An absent one declines."""
    other = act.other or ""
    consent = (other, Accept(act.card.id, act.power))
    if consent in accepts:
        accepts[:] = [each for each in accepts if each != consent]
        return True
    question = MarriageQuestion(
        name=act.question,
        prompt=f"{act.power} offers {other} a marriage, by {act.named}. {_effects_text(act)}",
        rule=hands.SECTION,
        choices=("accept", "decline"),
        asked_of=other,
        about=act.facts,
    )
    answer = "decline" if other in play.absent else play.choice(question)
    if answer == "decline":
        play.tell_privately(MatchDeclined(other, act.named, act.power), other)
        play.refuse(act.power, order, f"it needs the consent of {other}, which was not given")
    return answer == "accept"


def _tell(play: TurnContext, act: Act) -> None:
    target = _target_name(play.tables, act.target)
    secret = act.card.effect(MarriesInSecret) is not None
    event = CardPlayed(act.power, act.named, target, _effects_text(act), secret)
    if secret:
        play.tell_privately(event, act.power, act.other or "")
    else:
        play.announce(event)


def _effects_text(act: Act) -> str:
    return " ".join(x.text(act.power, act.other or "") for x in act.card.effects) or act.card.text


def _target_name(tables: Tables, target: str | None) -> str | None:
    person = tables.leaders.get(target or "") or tables.cardinals.get(target or "")
    return person.name if person else target


def _ask_deal(form: RulingForm) -> "Deal":
    card, power = form.row("Card", form.tables.cards.values()), form.power("To", deck=None)
    places = {"in the hand": False, "in play": True} if power else {"in the deck": False}
    return Deal(card, power, form.among("Where", places))


class Deal(Ruling, frozen=True):
    """Move a card from wherever it is to a hand; add "in play", or write "deck"."""

    FORM = DeskForm("Cards: move a card", _ask_deal)
    SYNTAX = Syntax(
        "deal <card*> [- | to] (<power> [[,] in play <in_play=yes>] | deck)",
        example="deal 44: France",
    )

    card: int
    power: str | None = None
    in_play: bool = False

    def body(self) -> str:
        return f"deal {self.card}: {self.power or 'deck'}" + " in play" * self.in_play

    def apply(self, play: TurnContext) -> None:
        card = play.tables.cards.get(self.card)
        if card is None:
            raise InvalidRuling("the manifest has no such card.", "Give a number from cards.csv.")
        if not play.settings.cards:
            raise InvalidRuling("this campaign is played without cards.", "Set cards = true first.")
        must_be_playing(play, self.power)
        for power in play.state.powers:
            if card.id in play.state.cards.hand(power):
                hands.put_back(play, power, [card.id], "ruling")
        lasting.end(play, card.id, "ruling")
        if self.power and self.in_play:
            _lay_down(play, card, self.power)
        elif self.power:
            hands.give(play, self.power, card.id)


def _lay_down(play: TurnContext, card: Card, power: str) -> None:
    """In force at once, with its lasting effects only: nothing is paid or gained."""
    standing = [effect for effect in card.effects if effect.lasts]
    if not standing or any(effect.slots.who == "target" for effect in standing):
        what = "that card has no lasting effect, or has one on another power."
        raise InvalidRuling(what, "Deal it to the hand, to be played from there.")
    devised = card.effect(Devises)
    if devised and not prodigies_of(play.game, play.state, power, devised.slots.word):
        what = f"{power} has no prodigy of {devised.slots.word}."
        raise InvalidRuling(what, "Deal one into play first.")
    act = Act(card, power)
    put_in_play(play, act, waiting=False)
    for effect in standing:
        effects.set_modifier(play, act, effect)


RULE = Rule(orders=[PlayCard], rulings=[Deal], questions=[MarriageQuestion])
