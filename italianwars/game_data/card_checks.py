"""A GM's slips in a card whose clauses can each be read, but do not fit together."""

from collections.abc import Callable, Iterator
from difflib import get_close_matches
from operator import attrgetter

from italianwars.core.card_clauses import PROVINCES, WITH_A_POWER, Need, Requirement, Target
from italianwars.core.card_phrases import WHILE_IN_PLAY
from italianwars.core.cards import Card, Effect
from italianwars.core.tables import Tables
from italianwars.game_data.records import Fault
from italianwars.rules.cards.hands import Draws
from italianwars.rules.cards.prodigies import Devises, TakesProdigy
from italianwars.rules.cards.sums import GainsByDie
from italianwars.rules.treaties import MarriesInSecret

# A card has one question, one die and one way of staying in play.
_ONE_OF: tuple[Callable[[Effect], bool], ...] = (
    attrgetter("ASKS"),
    lambda effect: isinstance(effect, GainsByDie),
    lambda effect: isinstance(effect, Draws),
    lambda effect: isinstance(effect, TakesProdigy | Devises),
)


def card_faults(card: Card, tables: Tables) -> Iterator[Fault]:
    """Column, fault and remedy for each slip."""
    for need in card.requires:
        yield from _wrong_target(card, need, PROVINCES if need.of_a_province else ())
        yield from _unknown_names(need, tables)
    for effect in card.effects:
        yield from _wrong_target(card, effect, effect.TARGETS)
        yield from _out_of_place(card, effect)
    for is_one in _ONE_OF:
        both = [effect for effect in card.effects if is_one(effect)]
        if len(both) > 1:
            yield "effects", f"'{both[0]}' and '{both[1]}' cannot share a card.", "Make two cards."
    if card.for_plots and card.target:
        yield "target", "a card for plots takes its target from the plot.", "Leave this empty."
    if card.needs_ruling and not card.text:
        yield "text", "the card has nothing to rule on.", "Write its effects, or its text."


def _wrong_target(
    card: Card, clause: Effect | Requirement, fitting: tuple[Target, ...]
) -> Iterator[Fault]:
    fitting = fitting or (WITH_A_POWER if clause.slots.who == "target" else ())
    if fitting and card.target not in fitting:
        what = f"'{clause}' does not fit a card played on {card.target.text}."
        yield "target", what, f"Write {' or '.join(fitting)}."


def _unknown_names(need: Requirement, tables: Tables) -> Iterator[Fault]:
    if need.need not in (Need.IS, Need.HOME_OF, Need.CONTROLS):
        return
    kind = "province" if need.need is Need.CONTROLS else "power"
    known = list(tables.board.provinces if kind == "province" else tables.start)
    for name in need.slots.names:
        if name.casefold() not in map(str.casefold, known):
            near = get_close_matches(name.title(), known, 1)
            remedy = f"Did you mean {near[0]}?" if near else "Spell it as the other tables do."
            yield "requires", f"in '{need}', {name} is no {kind}.", remedy


def _out_of_place(card: Card, effect: Effect) -> Iterator[Fault]:
    if card.for_plots and not effect.FOR_PLOTS:
        yield "effects", f"'{effect}' cannot go on a card for plots.", "Make two cards."
    seen = not effect.UNSEEN or effect.slots.currency != "florins"
    if seen and card.effect(MarriesInSecret):
        remedy = "Keep to money and cards drawn, or make the marriage an open one."
        yield "effects", f"'{effect}' would give the secret marriage away.", remedy
    timely = effect.ASKS or effect.slots.span not in ("", WHILE_IN_PLAY)
    if timely and card.effect(Devises):
        remedy = f"Make two cards, or let a standing effect last '{WHILE_IN_PLAY}'."
        yield "effects", f"'{effect}' cannot wait for Spring with an innovation.", remedy
