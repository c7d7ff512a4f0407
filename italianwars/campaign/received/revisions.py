"""One rule for a power's several texts: each later one replaces, amends or is asked about."""

import re
from collections.abc import Iterable
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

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
from italianwars.campaign.received.texts import WHOLE_RETURN, Note, Received
from italianwars.core.returns import Reading, Return
from italianwars.notation.quoting import own_lines, sorted_lines
from italianwars.notation.tags import Tag, Tagged, read_tag, with_tags
from italianwars.notation.words import uncommented, words_of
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
    used, text = counted[:1], with_nothing_to_amend(_whole(counted[0]))
    dropped: tuple[str, ...] = ()
    for later in counted[1:]:
        joint, source = joint_of(used, later), later.received.source
        own = without_its_intent(later.received.text, power, known)
        if joint == "replace":
            dropped = _left_out(known.read(text, power), later)
            notes += (_replaced(each.received, later.received, power) for each in used)
            if dropped:
                notes.append(Note(source, f"no longer ordered: {'; '.join(dropped)}.", power))
            used, text = [later], own if replaces(later.received.text) else _whole(later)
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
    if amends(new.text) and not replaces(new.text):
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
    if may_amend(new.text):
        return "ask"
    is_alike = not units and later.units and {*map(type, had)} & {*map(type, later.orders)}
    covers = (units and units <= later.units) or (had and all(x in later.orders for x in had))
    if covers or is_alike or new.is_form or is_named_as_whole(new) or replaces(new.text):
        return "replace"
    return "amend" if is_postscript(later) else "ask"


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


_STANDS = (
    r"(all )?(the rest|everything else|all else|(my |the )?other orders|all others|otherwise)"
    r"( of (my|the) orders)?,?( (is|are|all|still))*( (stays?|stands?|remains?))?"
    r"( (unchanged|(the )?same|as (before|sent|is|it (is|was)|they (are|were))))"
    r"|(all )?(the rest|everything else|all else)( of (it|my orders))?( still)?"
    r" (stands|stays|remains)(?! put)"
    r"|(all )?(my |the )?other orders( still)? (stand|stay|remain)|no other changes?"
)
_ONE_CHANGE = (
    r"(just |only )?(one|a|an|two)( small| little| slight| more| quick| last)?"
    r" (changes?|amendments?|corrections?|additions?)( only)?( to my (orders|return))?"
    r"|(in addition|please add( this)?|add this) to my( earlier| last| previous)? (orders|return)"
)
_AMENDS = re.compile(rf"\b({_STANDS}|{_ONE_CHANGE})\b", re.IGNORECASE)
_ONLY_AMENDS = re.compile(rf"\b({_ONE_CHANGE})\b", re.IGNORECASE)
_POSTSCRIPT = re.compile(
    r"\W*((oh|sorry|oops),? )?(p\.? ?p?\.?s\b|also\b|and also\b|oh,? and\b|addendum|postscript"
    r"|(I )?(nearly |almost )?forgot( to (add|say))?|one more (thing|order)|in addition)[\s.,:!-]*",
    re.IGNORECASE,
)
_REPLACES = re.compile(
    r"\b((ignore|disregard|scrap|forget|cancel)|(this|these) (replaces?|supersedes?))"
    r"( all)?( of)?( my| the| any)?( (earlier|previous|last|first|old|other))"
    r" (orders|return|mail|e-?mail|message|set|ones?|version)\b",
    re.IGNORECASE,
)
# Either the other units hold, or the other orders are unchanged.
_EITHER = re.compile(r"\b(rest|others) (stand|stay|remain)\b(?! put)", re.IGNORECASE)
_NEVER = re.compile(r"\b(not|don['’]?t|never|if|unless)\b", re.IGNORECASE)


def amends(text: str) -> bool:
    """ "One change", "the rest stands"."""
    return any(_AMENDS.search(line) and not _NEVER.search(line) for line in _said(text))


def replaces(text: str) -> bool:
    is_whole = any(line == WHOLE_RETURN for _, line in own_lines(text))
    return is_whole or any(_REPLACES.search(x) and not _NEVER.search(x) for x in _said(text))


def may_amend(text: str) -> bool:
    return any(map(_EITHER.search, _said(text)))


def is_postscript(content: Content) -> bool:
    """Whether "PS" or the like comes no later than its first order."""
    first = min((x.line for x in content.readings if x.status != "not read"), default=0)
    return any(_POSTSCRIPT.match(x) for n, x in own_lines(content.received.text) if n <= first)


def _said(text: str) -> list[str]:
    """The writer's own lines, less comments and what is in quotation marks."""
    return [re.split('["“]', uncommented(x))[0] for _, x in own_lines(text) if not read_tag(x)]


def without_its_intent(text: str, power: str, known: Background) -> str:
    """Words that only say how the text is meant are no order, and need no question."""
    tags = {}
    for number, typed in own_lines(text):
        left = _AMENDS.sub("", _REPLACES.sub("", typed))
        left = left[found.end() :] if (found := _POSTSCRIPT.match(left)) else left
        if left == typed or read_tag(typed) or _NEVER.search(typed) or '"' in typed:
            continue
        left = re.sub(r"(?i)^(\W|sorry|please|but\b|and\b)+|(\W|\bbut|\band)+$", "", left[:300])
        if known.orders_on(left, power):
            tags[number] = Tagged(Tag.MEANS, left, typed)
        elif all(x.status == "not read" for x in known.read(left, power)):
            tags[number] = Tagged(Tag.SKIP, "This says how the text is meant.", typed)
    return with_tags(text, tags)


def with_nothing_to_amend(text: str) -> str:
    why = "This amends a Return, but no other has come for this turn. Do the other units hold?"
    lines = (x for x in own_lines(text) if _ONLY_AMENDS.match(x[1]) and _AMENDS.findall(x[1])[1:])
    return with_tags(text, {number: Tagged(Tag.ASK, why, typed) for number, typed in lines})
