"""One power's orders played alone, to learn which of them would be refused."""

from collections.abc import Sequence
from contextlib import suppress

from msgspec.structs import replace

from italianwars.core.answers import Answers
from italianwars.core.dice import Dice
from italianwars.core.game import Game
from italianwars.core.money import MOST_FLORINS
from italianwars.core.orders import Order
from italianwars.core.questions import NOTHING_ASKED, Asked
from italianwars.core.state import State
from italianwars.core.turn import AnswersNeeded, TurnContext
from italianwars.reading.gm import read_gm
from italianwars.rules.battles.losses import remove_broken_units
from italianwars.rules.cards.hands import Accept, Transfer
from italianwars.rules.cards.playing import PlayCard
from italianwars.rules.rulings import rule_before
from italianwars.rules.treaties import Treaty
from italianwars.season.steps import order_steps

REHEARSAL_DICE = Dice(b"not the campaign's")


def after_rulings(
    game: Game, state: State, gm: str, asked: Asked = NOTHING_ASKED, dice: Dice = REHEARSAL_DICE
) -> TurnContext:
    """The turn as its Returns are read: with the GM's opening rulings made, and nothing else."""
    play = TurnContext(game, state, dice, Answers(read_gm(gm, game, state), asked))
    rule_before(play)
    return play


def rehearse(game: Game, known: State, power: str, orders: Sequence[Order]) -> TurnContext:
    """Play the orders on what the power knows, while the others hold, pay their way and consent."""
    game = replace(game, settings=replace(game.settings, battles="strength"))
    play = TurnContext(game, known, REHEARSAL_DICE)
    play.absent.update(known.powers)
    play.state.balances["florins"] |= {x: MOST_FLORINS for x in known.powers if x != power}
    play.state.loans = [loan for loan in known.loans if loan.power == power]
    play.orders_of[power] = list(orders)
    for order in orders:
        _consent(play, power, order)
    for step in order_steps(game):
        if step is remove_broken_units:
            continue  # others' troops are hidden, not lost
        with suppress(AnswersNeeded):
            step(play)
        play.questions.clear()
    return play


def _consent(play: TurnContext, power: str, order: Order) -> None:
    """Write the line that another power's Return would need for the order to stand."""
    reply: Order
    match order:
        case Treaty(power=other):
            reply = replace(order, power=power)
        case Transfer(card, other) | PlayCard(card, str(other)):
            reply = Accept(card, power)
        case Accept(card, other):
            reply = Transfer(card, power)
            cards = play.state.cards
            if card in play.tables.cards and card not in cards.out_of_deck():
                cards.hands[other] = (*cards.hand(other), card)
        case _:
            return
    if other != power and other in play.state.powers:
        play.orders_of[other].append(reply)
