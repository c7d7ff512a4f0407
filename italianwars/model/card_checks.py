"""A GM's slips in a card whose clauses can each be read, but do not fit together."""

from collections.abc import Iterator
from difflib import get_close_matches
from typing import TYPE_CHECKING

from italianwars.model.card_clauses import (
    CARDINALS,
    PLOTTING,
    PROVINCES,
    WITH_A_POWER,
    Effect,
    Need,
    Requirement,
    Target,
    Verb,
)
from italianwars.model.card_phrases import WHILE_IN_PLAY

if TYPE_CHECKING:
    from italianwars.model.cards import Card
    from italianwars.model.game import Tables

Fault = tuple[str, str, str]

_TARGETS_FOR: dict[Verb, tuple[Target, ...]] = {
    **dict.fromkeys((Verb.MARRIAGE, Verb.SECRET_MARRIAGE), (Target.POWER,)),
    **dict.fromkeys((Verb.FAMINE, Verb.FAMINE_ENDS, Verb.PLAGUE, Verb.WALLS), PROVINCES),
    **dict.fromkeys((Verb.REBELS, Verb.REBELS_END, Verb.GARRISON_JOINS), PROVINCES),
    **dict.fromkeys((Verb.ARMY, Verb.FLEET, Verb.GARRISON), (Target.OWN_PROVINCE,)),
    Verb.CHURCH_MONEY: WITH_A_POWER,
    Verb.CHURCH_LAND: (Target.RIVAL_PROVINCE,),
    Verb.MILITARY: (Target.INNOVATION,),
    Verb.LEADER: (Target.LEADER,),
    Verb.CARDINAL_JOINS: CARDINALS,
    Verb.CARDINAL_LEAVES: (Target.RIVAL_CARDINAL,),
}
_UNSEEN = (Verb.SECRET_MARRIAGE, Verb.PAY, Verb.GAIN, Verb.LOSE, Verb.GAIN_DIE, Verb.DRAW)
_ASKING = (Verb.MARRIAGE, Verb.SECRET_MARRIAGE, Verb.CHURCH_MONEY, Verb.CHURCH_LAND, Verb.RULING)
# A card has one question, one die and one way of staying in play.
_ONE_OF = (_ASKING, (Verb.GAIN_DIE,), (Verb.DRAW,), (Verb.PRODIGY, Verb.INNOVATION))


def faults(card: "Card", tables: "Tables") -> Iterator[Fault]:
    """Column, fault and remedy for each slip."""
    for need in card.requires:
        yield from _wrong_target(card, need, PROVINCES if need.of_a_province else ())
        yield from _unknown_names(need, tables)
    for effect in card.effects:
        yield from _wrong_target(card, effect, _TARGETS_FOR.get(effect.verb, ()))
        yield from _out_of_place(card, effect)
    for verbs in _ONE_OF:
        both = [effect for effect in card.effects if effect.verb in verbs]
        if len(both) > 1:
            yield "effects", f"'{both[0]}' and '{both[1]}' cannot share a card.", "Make two cards."
    if card.for_plots and card.target:
        yield "target", "a card for plots takes its target from the plot.", "Leave this empty."
    if card.needs_ruling and not card.text:
        yield "text", "the card has nothing to rule on.", "Write its effects, or its text."


def _wrong_target(
    card: "Card", clause: Effect | Requirement, fitting: tuple[Target, ...]
) -> Iterator[Fault]:
    fitting = fitting or (WITH_A_POWER if clause.slots.who == "target" else ())
    if fitting and card.target not in fitting:
        what = f"'{clause}' does not fit a card played on {card.target.text}."
        yield "target", what, f"Write {' or '.join(fitting)}."


def _unknown_names(need: Requirement, tables: "Tables") -> Iterator[Fault]:
    if need.need not in (Need.IS, Need.HOME_OF, Need.CONTROLS):
        return
    areas = need.need is Need.CONTROLS
    known = list(tables.board.provinces if areas else tables.start)
    for name in need.slots.names:
        if name.casefold() not in map(str.casefold, known):
            near = get_close_matches(name.title(), known, 1)
            remedy = f"Did you mean {near[0]}?" if near else "Spell it as the other tables do."
            yield (
                "requires",
                f"in '{need}', {name} is no {'province' if areas else 'power'}.",
                remedy,
            )


def _out_of_place(card: "Card", effect: Effect) -> Iterator[Fault]:
    if card.for_plots and effect.verb not in PLOTTING:
        yield "effects", f"'{effect}' cannot go on a card for plots.", "Make two cards."
    seen = effect.verb not in _UNSEEN or effect.slots.currency != "florins"
    if seen and card.effect(Verb.SECRET_MARRIAGE):
        remedy = "Keep to money and cards drawn, or make the marriage an open one."
        yield "effects", f"'{effect}' would give the secret marriage away.", remedy
    timely = effect.verb in _ASKING or effect.slots.span not in ("", WHILE_IN_PLAY)
    if timely and card.effect(Verb.INNOVATION):
        remedy = f"Make two cards, or let a standing effect last '{WHILE_IN_PLAY}'."
        yield "effects", f"'{effect}' cannot wait for Spring with an innovation.", remedy
