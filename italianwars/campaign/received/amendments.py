"""What a later text says that it does to the earlier."""

import re

from italianwars.campaign.received.background import Background
from italianwars.campaign.received.content import Content
from italianwars.campaign.received.texts import WHOLE_RETURN
from italianwars.notation.quoting import own_lines
from italianwars.notation.tags import Tag, Tagged, read_tag, with_tags
from italianwars.notation.words import uncommented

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
