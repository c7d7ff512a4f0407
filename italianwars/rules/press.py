"""A player's press, which the Turn Results print as he wrote it (ruling)."""

from typing import Self

from italianwars.core.events import Event, Topic
from italianwars.core.forms import Form
from italianwars.core.game import Game
from italianwars.core.orders import Order, Situation
from italianwars.core.rule import Rule
from italianwars.core.state import State
from italianwars.core.turn import TurnContext
from italianwars.core.written import Syntax

LONGEST = 1000  # characters of one piece


class Press(Order, frozen=True):
    """Have a few words printed in the Turn Results, over the power's name."""

    MENU, TITLE, PATTERN = "Press", "Press", 'press "WORDS FOR THE TURN RESULTS"'
    NOTE = "Every player reads it in the Turn Results."
    SYNTAX = Syntax("press [release] [-] <words:quote>", example='press "Naples is ours by right"')

    words: str

    def __str__(self) -> str:
        return f'press "{self.words}"'

    def check(self, game: Game, state: State, power: str) -> str | None:
        if not self.words.strip():
            return "there is nothing to print"
        return f"it is over {LONGEST:,} characters" if len(self.words) > LONGEST else None

    @classmethod
    def ask(cls, form: Form, at: Situation) -> Self:
        return cls(form.words("Words"))


class Printed(Event, frozen=True):
    TOPIC, RULE = Topic.PRESS, "ruling"

    power: str
    words: str

    def sentence(self) -> str:
        return f"{self.power} writes: “{self.words}”"


def print_press(play: TurnContext) -> None:
    for power, order in dict.fromkeys(play.orders(Press)):
        if play.accepts(power, order):
            play.announce(Printed(power, order.words))


RULE = Rule(orders=[Press])
