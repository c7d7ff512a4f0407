"""The rule's data files."""

from collections.abc import Iterator
from typing import Annotated

from msgspec import Meta, Struct

from italianwars.plugin import (
    Card,
    Count,
    Devises,
    Figures,
    Florins,
    Game,
    MarriesInSecret,
    Rows,
    RulerDies,
    Tables,
)


class PillageFigures(Struct, frozen=True, kw_only=True):
    """The file's notes say what each is."""

    small_army: Count
    plunder: Florins
    recovery: Count
    unpaid_again: bool
    looting_die: Annotated[int, Meta(ge=2, le=100)]
    loses_on: int
    percent_lost: Annotated[int, Meta(ge=1, le=100)]
    first_level: int
    second_level: int
    siege: int
    crowd_of: Count
    crowd: int
    mercenary: int
    veteran: int
    outstanding_leader: int
    veteran_skills: tuple[str, ...]


class MarkedCard(Struct, frozen=True):
    card: Count
    weak: bool = False
    once_only: bool = False
    reserve: bool = False

    def check(self, tables: Tables) -> Iterator[tuple[str, str, str]]:
        card = tables.cards.get(self.card)
        if card is None:
            yield "card", f"The manifest has no card {self.card}.", "Take out this row."
            return
        if self.weak and _must_be_meant(card):
            yield "weak", f"Card {card.id} cannot take effect unless it is played.", "Write no."
        if self.once_only and (card.for_plots or card.effect(MarriesInSecret)):
            what = f"Card {card.id} is played in secret, and its loss would betray that."
            yield "once_only", what, "Write no."


def _must_be_meant(card: Card) -> bool:
    """An answer or a patron is needed, which a card thrown away cannot have."""
    asks = any(effect.ASKS for effect in card.effects) or card.effect(Devises, RulerDies)
    return card.lasting or card.for_plots or card.needs_ruling or bool(asks)


FIGURES = Figures("pillage", PillageFigures)
CARDS = Rows("pillage-cards", MarkedCard, key=("card",))


def weak_cards(game: Game) -> set[int]:
    return {row.card for row in CARDS.of(game) if row.weak}


def once_only_cards(game: Game) -> set[int]:
    return {row.card for row in CARDS.of(game) if row.once_only}


def reserve_cards(game: Game) -> set[int]:
    return {row.card for row in CARDS.of(game) if row.reserve}
