"""Cards that give or take florins, prestige or influence."""

from italianwars.core.cards import Act, CardName, Effect
from italianwars.core.dice import Roll
from italianwars.core.game import Game
from italianwars.core.money import Currency, money
from italianwars.core.state import State
from italianwars.core.turn import TurnContext
from italianwars.rules.cards import requirements
from italianwars.rules.cards.lasting import CardEvent


class CardRolled(CardEvent, frozen=True):
    card: CardName
    roll: Roll
    amount: int
    currency: Currency

    def sentence(self) -> str:
        won = money(self.amount) if self.currency == "florins" else f"{self.amount} {self.currency}"
        return f"{self.power} rolled {self.roll} for {self.card}, and gained {won}."


class Pays(Effect, frozen=True):
    PHRASE, TEXT = "player pays {sum}", "{who} pays {sum}"
    PAID = UNSEEN = True


class Gains(Effect, frozen=True):
    PHRASE, UNSEEN = "{who} gains {sum}", True

    def sure_sum(self, game: Game, state: State, power: str) -> int:
        return self.slots.amount


class Loses(Effect, frozen=True):
    PHRASE, UNSEEN = "{who} loses {sum}", True

    def sure_sum(self, game: Game, state: State, power: str) -> int:
        return -self.slots.amount


class GainsEach(Effect, frozen=True):
    PHRASE = "{who} gains {sum} for each {counted} up to {most}"
    TEXT = "{who} gains {sum} for each {counted} that it has, counting up to {most}"

    def sure_sum(self, game: Game, state: State, power: str) -> int:
        times = requirements.count(game, state, power, self.slots.word)
        return self.slots.amount * min(times, self.slots.most)


class LosesEach(GainsEach, frozen=True):
    PHRASE = "{who} loses {sum} for each {counted} up to {most}"
    TEXT = "{who} loses {sum} for each {counted} that it has, counting up to {most}"

    def sure_sum(self, game: Game, state: State, power: str) -> int:
        return -super().sure_sum(game, state, power)


class GainsByDie(Effect, frozen=True):
    PHRASE, TEXT = "{who} gains {sum} for each pip of a die", "{who} gains 1D6 × {sum}"
    UNSEEN = True

    def apply(self, play: TurnContext, act: Act) -> None:
        power, roll, currency = act.subject(self), play.roll(act.question, 6), self.slots.currency
        won = roll.total * self.slots.amount
        play.tell_privately(CardRolled(power, act.named, roll, won, currency), power)
        play.credit(power, won, self.ACCOUNT, str(act.named), currency)
