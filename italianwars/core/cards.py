"""Random Event Cards (§3.3.0.1): what an effect declares, a card, and where each card is."""

from collections.abc import Iterable
from functools import cached_property, lru_cache
from itertools import chain
from typing import Annotated, Any, ClassVar, TypeVar

from msgspec import Meta, Struct

from italianwars.core.card_clauses import WITH_A_POWER, Requirement, Target
from italianwars.core.card_phrases import WHILE_IN_PLAY, Slots, read_phrase
from italianwars.core.english import capital
from italianwars.core.money import CURRENCIES, Currency
from italianwars.core.units import Kind

GM_RULES = "the game master rules on what happens"


_KINDS: dict[type, dict[str, type["Effect"]]] = {}


class Effect(Struct, frozen=True):
    """One thing that a card does. Each kind is a subclass, beside the rule that it touches."""

    PHRASE: ClassVar[str] = ""  # in the manifest, with the slots of `card_phrases`
    TEXT: ClassVar[str] = ""  # its rules text, if the phrase does not say it all
    TARGETS: ClassVar[tuple[Target, ...]] = ()  # one of which its card must be played on
    ACCOUNT: ClassVar[str] = "Cards"  # of its sum, in the ledger
    RAISES: ClassVar[Kind | None] = None  # a unit that the player then has in the target
    PAID: ClassVar[bool] = False  # its sum is the card's price
    LASTS: ClassVar[bool] = False
    ASKS: ClassVar[bool] = False  # it puts the card's one question
    RULED: ClassVar[bool] = False  # it is for the GM to say what happens
    IDLE: ClassVar[bool] = False  # it does nothing of itself
    MOVES_UNITS: ClassVar[bool] = False  # or their generals, or the rebels who support them
    MARRIES: ClassVar[bool] = False
    FOR_PLOTS: ClassVar[bool] = False
    UNSEEN: ClassVar[bool] = False  # in florins, it leaves no public trace

    slots: Slots = Slots()

    @classmethod
    def kinds(cls) -> dict[str, type["Effect"]]:
        """The vocabulary, by phrase."""
        if cls not in _KINDS:
            below = (each.kinds().items() for each in cls.__subclasses__())
            _KINDS[cls] = dict(chain([(cls.PHRASE, cls)] * bool(vars(cls).get("PHRASE")), *below))
        return _KINDS[cls]

    def __init_subclass__(cls) -> None:
        _KINDS.clear()

    @classmethod
    def parse(cls, text: str) -> "Effect":
        kinds = cls.kinds()
        phrase, slots = read_phrase(text, kinds, "an effect")
        return kinds[phrase](slots)

    @property
    def modifier(self) -> tuple[str, int] | None:
        """What it puts in force for its `span`: the name that rules look for, and the amount."""
        return None

    @property
    def lasts(self) -> bool:
        """Whether it needs the card to stay in play."""
        return self.LASTS or (self.modifier is not None and self.slots.span in ("", WHILE_IN_PLAY))

    @property
    def wording(self) -> str:
        return self.TEXT or self.PHRASE

    def sure_sum(self, game: Any, state: Any, power: str) -> int:
        """What it gives its subject at once and without dice; a cost is negative."""
        return -self.slots.amount * self.PAID

    def check(self, game: Any, state: Any, act: "Act") -> str | None:
        """Why it could do nothing."""
        return None

    def apply(self, play: Any, act: "Act") -> None:
        """Do the rest, once its sum has moved and its modifier is in force."""

    def text(self, player: str = "the player", target: str = "the target power") -> str:
        """Plain rules text, as a sentence."""
        return _sentence(self.slots, self.wording, player if self.slots.who == "player" else target)

    def __str__(self) -> str:
        return self.slots.fill(self.PHRASE)


@lru_cache(maxsize=4096)
def _sentence(slots: Slots, wording: str, who: str) -> str:
    return f"{capital(slots.fill(wording, who))}."


def targets_for(effects: Iterable[Effect]) -> list[Target]:
    """What a card with all these effects could be played on, the likeliest first."""
    needs = [x.TARGETS or WITH_A_POWER for x in effects if x.TARGETS or x.slots.who == "target"]
    return [x for x in needs[0] if all(x in each for each in needs)] if needs else [Target.NONE]


AnyEffect = TypeVar("AnyEffect", bound=Effect)


class Card(Struct, frozen=True, dict=True):
    """A line of the Random Event Card Manifest. `text` is its story; `rules` says what it does."""

    id: Annotated[int, Meta(ge=1, le=9999)]
    title: str
    target: Target = Target.NONE
    requires: tuple[Requirement, ...] = ()
    effects: tuple[Effect, ...] = ()
    text: str = ""

    @cached_property
    def lasting(self) -> bool:
        """Whether it is PLAYED/HELD once played: the rules' blue background."""
        return any(effect.lasts for effect in self.effects)

    def effect(self, *kinds: type[AnyEffect]) -> AnyEffect | None:
        """Its first effect of these kinds."""
        for effect in self.effects:
            if isinstance(effect, kinds):
                return effect
        return None

    @cached_property
    def prices(self) -> dict[Currency, int]:
        """What playing it takes at once, of each currency that it takes any of."""
        paid = [effect.slots for effect in self.effects if effect.PAID]
        sums = {each: sum(x.amount for x in paid if x.currency == each) for each in CURRENCIES}
        return {currency: amount for currency, amount in sums.items() if amount}

    def price(self, currency: Currency = "florins") -> int:
        return self.prices.get(currency, 0)

    @cached_property
    def is_marriage(self) -> bool:
        return any(effect.MARRIES for effect in self.effects)

    @cached_property
    def for_plots(self) -> bool:
        return any(effect.FOR_PLOTS for effect in self.effects)

    @cached_property
    def is_bare(self) -> bool:
        """Whether it has only its text, and so is played as if it said that the GM rules."""
        return all(effect.IDLE for effect in self.effects)

    @cached_property
    def needs_ruling(self) -> bool:
        return self.is_bare or any(effect.RULED for effect in self.effects)

    @cached_property
    def rules(self) -> str:
        """Its rules text, made from the very clauses that the program carries out."""
        parts = [f"Play on {self.target.text}."] if self.target else []
        if self.requires:
            parts.append(f"Only if {' and '.join(need.text for need in self.requires)}.")
        parts += [f"{capital(GM_RULES)}."] * self.is_bare
        parts += [effect.text() for effect in self.effects]
        parts += ["Played in secret, with the plot."] * self.for_plots
        return " ".join(parts + ["Lasting."] * self.lasting)


class InPlay(Struct, frozen=True):
    """A card that is PLAYED/HELD. An innovation has its `prodigy`, and is `waiting` for Spring."""

    card: int
    power: str
    target: str | None = None
    prodigy: int | None = None
    waiting: bool = False


class Cards(Struct, kw_only=True):
    """The cards' part of the state. Any card of the manifest that is not here is in the deck."""

    hands: dict[str, tuple[int, ...]] = {}  # oldest first
    in_play: list[InPlay] = []  # public, in the order played
    coming: dict[str, tuple[str, ...]] = {}  # power: military innovations due next Spring

    def hand(self, power: str) -> tuple[int, ...]:
        return self.hands.get(power, ())

    def played_by(self, power: str) -> list[InPlay]:
        return [each for each in self.in_play if each.power == power]

    def out_of_deck(self) -> set[int]:
        held = {card for hand in self.hands.values() for card in hand}
        return held | {each.card for each in self.in_play}


class CardName(Struct, frozen=True):
    """A card as a sentence names it."""

    id: int
    title: str

    def __str__(self) -> str:
        return f"card {self.id} ({self.title})"


class Act(Struct, frozen=True):
    """A card being played by `power`. `other` is the target power, if there is one."""

    card: Card
    power: str
    target: str | None = None
    other: str | None = None

    @property
    def named(self) -> CardName:
        return CardName(self.card.id, self.card.title)

    @property
    def question(self) -> str:
        return card_label(self.card.id)

    @property
    def facts(self) -> dict[str, object]:
        """What an answer to the card's question depends on."""
        return {"card": self.card.id, "power": self.power, "target": self.target}

    def subject(self, effect: Effect) -> str:
        return self.power if effect.slots.who == "player" else self.other or ""

    @property
    def area(self) -> str:
        return self.target or ""


def card_label(card: int) -> str:
    """The name of a card's question and of its die, and the source of its modifiers."""
    return f"card {card}"
