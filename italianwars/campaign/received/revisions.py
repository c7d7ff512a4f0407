"""One rule for a power's several texts: each later one replaces, amends or is asked about."""

from collections.abc import Iterable
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from italianwars.campaign.received import amendments
from italianwars.campaign.received.background import Background
from italianwars.campaign.received.content import Content
from italianwars.campaign.received.ordering import (
    in_order,
    is_copy,
    is_extra,
    is_named_as_whole,
    is_revision_of,
    why_later,
)
from italianwars.campaign.received.texts import Note, Received
from italianwars.core.returns import Reading, Return
from italianwars.notation.quoting import sorted_lines
from italianwars.notation.tags import Tag, Tagged
from italianwars.notation.words import words_of
from italianwars.rules.movement.orders import Hold

Joint = Literal["replace", "append", "amend", "ask"]

NO_ORDER = "No order was found in this file. Do all units hold?"
_MAY_ADD = "may add to the Return, or replace it,"


class Assembled(Struct, frozen=True):
    """A Return, the files that made it, and the orders that its latest revision left out."""

    sent: Return
    files: list[str]
    notes: list[Note]
    dropped: tuple[str, ...]


def assemble(power: str, second: bool, contents: list[Content], known: Background) -> Assembled:
    by_source = {id(each.received): each for each in contents}
    ordered = [by_source[id(x)] for x in in_order(each.received for each in contents)]
    counted = [x for at, x in enumerate(ordered) if _counts(x, ordered[:at])]
    counted = counted or [max(reversed(ordered), key=lambda each: each.means_all_hold)]
    notes = [Note(x.received.source, _passed_over(x), power) for x in ordered if x not in counted]
    used, text = counted[:1], amendments.with_nothing_to_amend(_whole(counted[0]))
    dropped: tuple[str, ...] = ()
    for later in counted[1:]:
        joint, source = joint_of(used, later), later.received.source
        own = amendments.without_its_intent(later.received.text, power, known)
        if joint == "replace":
            dropped = _left_out(known.read(text, power), later)
            notes += (_replaced(each.received, later.received, power) for each in used)
            if dropped:
                notes.append(Note(source, f"no longer ordered: {'; '.join(dropped)}.", power))
            used, text = [later], own if amendments.replaces(later.received.text) else _whole(later)
        else:
            first = text.rstrip("\n").count("\n") + 2
            how = _MAY_ADD if joint == "ask" else "added to the Return"
            notes.append(Note(source, f"{how} from line {first}.", power))
            text = joined(text, replace(later.received, text=own), joint, used[-1].received)
            used.append(later)
    texts = [each.received for each in used]
    notes += (Note(each.file, remark, power) for each in texts for remark in each.remarks)
    sent = Return(power, text, " + ".join(each.source for each in texts), second)
    return Assembled(sent, [each.file for each in texts], notes, dropped)


def _counts(content: Content, before: list[Content]) -> bool:
    """Only the GM, or a numbered revision that is meant so, can put "all hold" over real orders."""
    is_revision = any(is_revision_of(x.received, content.received) for x in before[-1:])
    is_meant = is_revision and content.means_all_hold and not content.is_untouched_form
    return content.gives_orders or is_meant or bool(content.received.saved_over)


def _passed_over(content: Content) -> str:
    what = "is the form as it was sent" if content.is_untouched_form else "has no orders"
    return f'this {what}, and replaces nothing. To have all hold, write "all hold".'


def _whole(content: Content) -> str:
    """A text that has content and yields no order is never taken for "all hold"."""
    received = content.received
    if content.gives_orders or content.means_all_hold:
        return received.text
    lines = received.text.rstrip("\n").split("\n") if received.text.strip() else []
    return "\n".join((*lines, str(Tagged(Tag.ASK, NO_ORDER, received.source)), ""))


def joint_of(earlier: list[Content], later: Content) -> Joint:
    """What a later text does to those that stand."""
    last, new = earlier[-1].received, later.received
    had = [order for each in earlier for order in each.orders]
    units = {unit for each in earlier for unit in each.units}
    if last.file in new.saved_over:
        return "replace"
    if is_extra(new):
        return "append"
    if amendments.amends(new.text) and not amendments.replaces(new.text):
        return "amend"
    if is_revision_of(last, new) and not is_copy(new):
        return "replace"
    if not later.is_a_return:
        return "append"
    if not any(each.is_a_return for each in earlier) and all(x.received.sent for x in earlier):
        return "replace"  # a mail that could not be read is put right by the next
    if had and had == later.orders:
        return "replace"
    if later.is_for_another_turn or is_copy(new) or not why_later(last, new):
        return "ask"
    if amendments.may_amend(new.text):
        return "ask"
    is_alike = not units and later.units and {*map(type, had)} & {*map(type, later.orders)}
    covers = (units and units <= later.units) or (had and all(x in later.orders for x in had))
    if covers or is_alike or new.is_form or is_named_as_whole(new) or amendments.replaces(new.text):
        return "replace"
    return "amend" if amendments.is_postscript(later) else "ask"


def joined(text: str, later: Received, joint: Joint, last: Received) -> str:
    """The earlier lines keep their numbers, to which the GM's answers are tied."""
    lines, new = text.rstrip("\n").split("\n"), later.text.rstrip("\n").split("\n")
    if joint == "append" and not any(why for _, _, why in sorted_lines(text)):
        known = set(map(words_of, lines))  # lest a sum be paid twice
        return "\n".join((*lines, *("" if words_of(x) in known else x for x in new), ""))
    when = "came after" if why_later(last, later) else "differs from"
    question = (
        f"It {when} {last.source}. Does it add to the orders above, or replace them? "
        "To keep only those above, ignore it."
    )
    tag = (Tag.ADD_OR_REPLACE, question) if joint == "ask" else (Tag.ADD, "a later text")
    return "\n".join((*lines, str(Tagged(*tag, later.source)), *new, ""))


def _left_out(readings: Iterable[Reading], later: Content) -> tuple[str, ...]:
    """A unit with no order holds anyway."""
    had = (x.order for x in readings if x.order and x.stands and not isinstance(x.order, Hold))
    return tuple(dict.fromkeys(str(order) for order in had if order not in later.orders))


def _replaced(earlier: Received, later: Received, power: str) -> Note:
    why = why_later(earlier, later) or "which gives the same orders"
    return Note(earlier.source, f"replaced by {later.source}, {why}.", power)
