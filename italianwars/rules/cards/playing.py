"""The turn's first step: transfers, then each power's plays and discards as written (§3.3.0.1)."""

from italianwars.model.card_clauses import Effect, Verb
from italianwars.model.cards import Card, InPlay
from italianwars.model.events.cards import CardPlayed, MatchDeclined
from italianwars.model.orders.cards import Accept, Discard, HoldCard, PlayCard, Transfer
from italianwars.model.orders.court import Assassinate, Spy
from italianwars.model.questions import Question
from italianwars.rules.cards import effects, hands, lasting, legality, plot_cards, requirements
from italianwars.rules.play import TurnContext

_IN_ANSWER = "only a card that lifts or bars a ban, or gives influence, can be played in an answer"


def play_cards(play: TurnContext) -> None:
    hands.drop_withdrawn(play)
    if not play.settings.cards:
        for kind in (Transfer, Accept, PlayCard, Discard, HoldCard):
            for power, order in play.orders(kind):
                play.refuse(power, order, legality.NO_CARDS, hands.RULE)
        return
    accepts = hands.transfer_cards(play)
    for power in list(play.state.powers):
        for order in play.orders_of.get(power, ()):
            if isinstance(order, Discard):
                hands.discard(play, power, order)
            elif isinstance(order, HoldCard):
                hands.hold(play, power, order)
            elif isinstance(order, PlayCard) and not _awaits_plot(play, power, order):
                _play(play, power, order, accepts)
    for power, accept in accepts:
        reason = f"{accept.power} neither transferred card {accept.card} nor offered it in marriage"
        play.refuse(power, accept, reason, hands.RULE)


def play_in_answer(play: TurnContext, power: str, card: int) -> bool:
    """Play a card in answer to the Church's question, or refuse it; say whether it was played."""
    order = PlayCard(card)
    if card in play.state.cards.hand(power) and not bears_on_ban(play.tables.cards[card]):
        play.refuse(power, order, _IN_ANSWER, hands.RULE)
        return False
    return _play(play, power, order, [])


def bears_on_ban(card: Card) -> bool:
    """Whether the card may be played in an answer about an excommunication."""
    helps = any(
        effect.verb is Verb.LIFT_BAN
        or effect.slots.word == "ban-proof"
        or (effect.slots.currency == "influence" and effect.verb is not Verb.PAY)
        for effect in card.effects
    )
    return helps and not card.target and not card.lasting and not card.needs_ruling


def _awaits_plot(play: TurnContext, power: str, order: PlayCard) -> bool:
    """``play 77`` beside a plot is read as ``with 77``."""
    if hands.cannot_use(play, power, order.card):
        return False
    card = play.tables.cards[order.card]
    return any(
        (isinstance(plot, Assassinate) and plot_cards.serves(card, "assassination"))
        or (isinstance(plot, Spy) and plot_cards.serves(card, "spying"))
        for plot in play.orders_of[power]
    )


def _play(
    play: TurnContext, power: str, order: PlayCard, accepts: list[tuple[str, Accept]]
) -> bool:
    """Play a card or refuse it; say whether it was played. `accepts` are consents to a match."""
    game, state = play.game, play.state
    reason = (
        hands.cannot_use(play, power, order.card)
        or _tried_already(play, order.card)
        or legality.cannot_play(game, state, power, order)
    )
    if reason:
        play.refuse(power, order, reason, hands.RULE)
        return False
    card = play.tables.cards[order.card]
    target = legality.aimed_at(game, state, power, order)
    act = effects.Act(card, power, target, requirements.target_power(state, card, target))
    if card.is_marriage and not _consents(play, act, order, accepts):
        return False
    _tell(play, act)
    hands.take(play, power, [card.id])
    now = put_in_play(play, act) if card.lasting or card.effect(Verb.INNOVATION) else card.effects
    if card.needs_ruling and not card.effect(Verb.RULING):
        now = (*now, Effect(Verb.RULING))
    effects.take_effect(play, act, now)
    return True


def _tried_already(play: TurnContext, card: int) -> str | None:
    """A card has one question a turn, so a match that is declined is not offered elsewhere."""
    tried = [x.card.id for x in play.events if isinstance(x, CardPlayed | MatchDeclined)]
    if card in tried or any(x.name == lasting.label(card) for x in play.questions):
        return f"card {card} can be played only once in a turn"
    return None


def put_in_play(play: TurnContext, act: effects.Act, waiting: bool = True) -> tuple[Effect, ...]:
    """Lay a card down, and return the effects that come at once: of an innovation, its price."""
    card, state = act.card, play.state
    if innovation := card.effect(Verb.INNOVATION):
        prodigy = lasting.prodigies_of(play.game, state, act.power, innovation.slots.word)[0]
        state.cards.in_play.append(InPlay(card.id, act.power, act.target, prodigy.id, waiting))
        return tuple(effect for effect in card.effects if effect.verb is Verb.PAY)
    state.cards.in_play.append(InPlay(card.id, act.power, act.target))
    return card.effects


def _consents(
    play: TurnContext, act: effects.Act, order: PlayCard, accepts: list[tuple[str, Accept]]
) -> bool:
    """A house that has not accepted the match in its Return is asked. An absent one declines."""
    other = act.other or ""
    consent = (other, Accept(act.card.id, act.power))
    if consent in accepts:
        accepts[:] = [each for each in accepts if each != consent]
        return True
    question = Question(
        name=act.question,
        prompt=f"{act.power} offers {other} a marriage, by {act.named}. {_effects_text(act)}",
        rule=hands.RULE,
        choices=("accept", "decline"),
        asked_of=other,
        about=act.facts,
    )
    answer = "decline" if other in play.absent else play.choice(question)
    if answer == "decline":
        play.tell_privately(MatchDeclined(other, act.named, act.power), other)
        play.refuse(
            act.power, order, f"it needs the consent of {other}, which was not given", hands.RULE
        )
    return answer == "accept"


def _tell(play: TurnContext, act: effects.Act) -> None:
    target = act.target
    if person := play.tables.leaders.get(target or "") or play.tables.cardinals.get(target or ""):
        target = person.name
    secret = act.card.effect(Verb.SECRET_MARRIAGE) is not None
    event = CardPlayed(act.power, act.named, target, _effects_text(act), secret)
    if secret:
        play.tell_privately(event, act.power, act.other or "")
    else:
        play.announce(event)


def _effects_text(act: effects.Act) -> str:
    return " ".join(x.text(act.power, act.other or "") for x in act.card.effects) or act.card.text
