"""Random Event Cards (§3.3.0.1): the manifest's rows, and where each card is."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Annotated

from msgspec import Meta, Struct

from italianwars.model import card_checks
from italianwars.model.card_clauses import PLOTTING, Effect, Requirement, Target, Verb
from italianwars.model.money import Currency

if TYPE_CHECKING:
    from italianwars.model.game import Tables


class Card(Struct, frozen=True):
    """A line of the Random Event Card Manifest. `text` is its story; `rules` says what it does."""

    id: Annotated[int, Meta(ge=1, le=9999)]
    title: str
    target: Target = Target.NONE
    requires: tuple[Requirement, ...] = ()
    effects: tuple[Effect, ...] = ()
    text: str = ""

    def effect(self, *verbs: Verb) -> Effect | None:
        """Its first effect of these kinds."""
        return next((effect for effect in self.effects if effect.verb in verbs), None)

    def price(self, currency: Currency = "florins") -> int:
        """What playing it takes at once."""
        costs = (each.slots for each in self.effects if each.verb in (Verb.PAY, Verb.PRODIGY))
        return sum(cost.amount for cost in costs if cost.currency == currency)

    @property
    def is_marriage(self) -> bool:
        return self.effect(Verb.MARRIAGE, Verb.SECRET_MARRIAGE) is not None

    @property
    def lasting(self) -> bool:
        """Whether it is PLAYED/HELD once played: the rules' blue background."""
        return any(effect.lasts for effect in self.effects)

    @property
    def for_plots(self) -> bool:
        return self.effect(*PLOTTING) is not None

    @property
    def needs_ruling(self) -> bool:
        return all(x.verb is Verb.STAYS for x in self.effects) or bool(self.effect(Verb.RULING))

    @property
    def rules(self) -> str:
        """Its rules text, made from the very clauses that the program carries out."""
        parts = [f"Play on {self.target.text}."] if self.target else []
        if self.requires:
            parts.append(f"Only if {' and '.join(need.text for need in self.requires)}.")
        if self.needs_ruling and not self.effect(Verb.RULING):
            parts.append(Effect(Verb.RULING).text())
        parts += [effect.text() for effect in self.effects]
        if self.for_plots:
            parts.append("Played in secret, with the plot.")
        return " ".join(parts + ["Lasting."] * self.lasting)

    def check(self, tables: "Tables") -> Iterable[tuple[str, str, str]]:
        """Each way in which its clauses do not fit together: column, fault and remedy."""
        return card_checks.faults(self, tables)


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
