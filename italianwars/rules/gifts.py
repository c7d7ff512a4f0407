"""Gifts (§8.4)."""

from typing import Self

from italianwars.core.events import Event, Topic
from italianwars.core.forms import Form
from italianwars.core.game import Game
from italianwars.core.money import Posting, money
from italianwars.core.orders import Order, Phase, Situation
from italianwars.core.rule import Rule
from italianwars.core.state import State
from italianwars.core.turn import TurnContext, written_once
from italianwars.core.written import Syntax
from italianwars.notation.phrases import SUM

GIVE = "(give~ | send~ | pay~ | gift~ | transfer~ | donate~ | grant~)"


class Give(Order, frozen=True):
    """A gift of money to another power."""

    RULE, PHASE, MENU, TITLE = "§8.4", Phase.FUNDING, "Loans and gifts", "Give"
    PATTERN = "give POWER 50f"
    SYNTAX = Syntax(
        f"{GIVE} [to] <power> [, | -] {SUM}",
        f"[{GIVE} | gift of] {SUM} (to | -) <power>",
        f"{GIVE} {SUM} <power>",
        f"{GIVE} (<power*> {SUM} each | {SUM} each to <power*>)",
        example="give Venice 50f",
    )

    power: str
    florins: int

    def __str__(self) -> str:
        return f"give {self.power} {money(self.florins)}"

    def check(self, game: Game, state: State, power: str) -> str | None:
        wrong = self.power == power or self.power not in state.powers
        return "a gift goes to another power in the game" if wrong else None

    def price(self, game: Game, state: State, power: str) -> int:
        return self.florins

    @classmethod
    def ask(cls, form: Form, at: Situation) -> Self:
        return cls(form.among("To", at.rivals), form.amount("Sum", 1, in_hand(at)))


class GiftMade(Event, frozen=True):
    TOPIC, RULE = Topic.BANK, "§8.4"
    NO_SECRET = True
    power: str
    to: str
    florins: int

    def sentence(self) -> str:
        return f"{self.power} gave {money(self.florins)} to {self.to}."


def make_gifts(play: TurnContext) -> None:
    """Gifts cross on the road: each is paid from what its giver had before any arrived."""
    promised = dict.fromkeys(play.state.powers, 0)
    gifts = []
    for power, gift in written_once(play, Give):
        if play.accepts(power, gift) and play.affords(power, gift, promised[power] + gift.florins):
            promised[power] += gift.florins
            gifts.append(GiftMade(power, gift.power, gift.florins))
    for made in gifts:
        reason = f"gift from {made.power} to {made.to}"
        play.post(Posting(made.power, made.to, made.florins, "florins", "Gifts", reason))
        play.tell_privately(made, made.power, made.to)


def in_hand(at: Situation) -> int:
    """Repayments and gifts are made before any new loan comes."""
    early = (order for order in at.orders if order.MENU == Give.MENU)
    return min(at.purse, at.known.balance(at.power) - sum(x.price(*at.at_start) for x in early))


RULE = Rule(orders=[Give])
