"""Standing effects that cards, innovations and rulings have on other rules."""

from italianwars.core.card_phrases import IN_FLORINS, MODIFIERS, WHILE_IN_PLAY
from italianwars.core.cards import Act, Effect
from italianwars.core.game import Game
from italianwars.core.gm import DeskForm, InvalidRuling, Ruling
from italianwars.core.rule import Rule
from italianwars.core.state import Modifier, State
from italianwars.core.turn import TurnContext
from italianwars.core.written import Syntax
from italianwars.rules.rulings import BY_RULING, must_be_playing

_BY_PRODIGIES = ("architect", "military-prodigy")


def total(state: State, power: str, on: str) -> int:
    return sum(modifier.amount for modifier in state.modifiers_on(power, on))


def lapse_modifiers(play: TurnContext) -> None:
    play.state.modifiers = [
        each for each in play.state.modifiers if each.until is None or each.until > play.turn
    ]


class StandingEffect(Effect, frozen=True):
    """A card's effect that is a modifier for a span of time."""

    @property
    def modifier(self) -> tuple[str, int]:
        return self.slots.word, self.slots.amount

    @property
    def wording(self) -> str:
        word, span = self.slots.word, self.slots.span
        amount = "{change}" if word in IN_FLORINS else "{signed}"
        span = "while the card is in play" if span == WHILE_IN_PLAY else span
        return f"{{who}} {MODIFIERS[word].format(amount)} {span}"


class HasModifier(StandingEffect, frozen=True):
    PHRASE = "{who} has {rolled} {signed} {span}"


class HasPrice(StandingEffect, frozen=True):
    PHRASE = "{who} has {priced} {change} {span}"


class HasFlag(StandingEffect, frozen=True):
    PHRASE = "{who} is {flag} {span}"

    @property
    def modifier(self) -> tuple[str, int]:
        return self.slots.word, 1

    def check(self, game: Game, state: State, act: Act) -> str | None:
        sole = self.slots.word == "pope-influencer"
        holder = next((x.power for x in state.modifiers if sole and x.on == self.slots.word), None)
        return holder and f"{holder} is already the Pope Influencer"


class SetModifier(Ruling, frozen=True):
    """Give a power a lasting modifier in place of those it has on that rule; 0 for none."""

    FORM = DeskForm(
        "Game: a lasting modifier",
        lambda form: SetModifier(
            form.power(), form.among("On", list(MODIFIERS)), form.number("Amount", 1)
        ),
    )
    SYNTAX = Syntax(
        "modifier <power> <on:word> <amount:signed>",
        example="modifier France: siege -1",
    )

    power: str
    on: str
    amount: int

    def body(self) -> str:
        return f"modifier {self.power}: {self.on} {self.amount:+}"

    def apply(self, play: TurnContext) -> None:
        must_be_playing(play, self.power)
        known = sorted({*MODIFIERS, *_BY_PRODIGIES})
        if self.on not in known:
            raise InvalidRuling(
                f"no rule looks for '{self.on}'.", f"Name one of: {', '.join(known)}."
            )
        replaced = play.state.modifiers_on(self.power, self.on)
        play.state.modifiers = [each for each in play.state.modifiers if each not in replaced]
        if self.amount:
            label = BY_RULING if self.secret else self.reason or BY_RULING
            play.state.modifiers.append(Modifier(self.power, self.on, self.amount, label, "ruling"))


RULE = Rule(rulings=[SetModifier])
