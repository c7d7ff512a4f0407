"""Finding a player's own, new words, by comparison with what we sent and what he sent before."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping

from italianwars.campaign.received.background import Background
from italianwars.campaign.received.kinds import is_form
from italianwars.core.orders import Order
from italianwars.notation.quoting import IN_A_FORWARD, own_lines, sorted_lines
from italianwars.notation.tags import Tag, Tagged, read_tag, with_tags
from italianwars.notation.words import uncommented, words_of
from italianwars.rules.movement.orders import UnitOrder
from italianwars.rules.movement.retreats import Retreat

Words = tuple[str, ...]
Lines = list[tuple[int, str]]

_RULED_OFF = re.compile(r"[\W_]{3,}|.*(\w@\w|\d:\d\d).*")
_TITLE = re.compile(r"(?i)orders|return|moves|1[45]\d\d")  # which a rule may underline
_MOST_QUOTED = 200  # lines of a quotation, in which new orders are looked for
_NEW_IN_QUOTE = "This is in a quotation, but nobody sent it before."
_REPEATS = "This repeats an earlier turn's Return."


def with_own_words(text: str, power: str, others: Iterable[str], known: Background) -> str:
    """Tag what is quoted but new, and what is unmarked but old. `others` are this turn's texts."""
    lines = sorted_lines(text)
    own = [(number, typed) for number, typed, why in lines if not why]
    quoted = [(n, typed) for n, typed, why in lines if why and why != IN_A_FORWARD]
    ordering = {x.line: x.order for x in known.read(text, power) if x.order}
    earlier = known.earlier(power) if known.earlier else ()
    tags = dict(_players_named(own, power, known))
    tags |= _repeated_form(own, ordering, known.blank_form(power))
    for old in earlier:
        tags |= _repeated_return(own, ordering, old)
    if quoted and (not ordering or _quotes_form(quoted, power)):
        seen = {_words(typed) for x in (*earlier, *others) for _, typed in own_lines(x)}
        seen |= {_words(typed) for _, typed in own}
        seen |= {words_of(str(order)) for order in known.blank_form(power)}
        tags |= _new_in_quotes(quoted, seen, power, known)
    return with_tags(text, tags)


def _words(typed: str) -> Words:
    return words_of(uncommented(typed.lstrip("> ")))


def _quotes_form(quoted: Lines, power: str) -> bool:
    heading = words_of(f"Power: {power}")
    return any(_words(typed) == heading or is_form(typed) for _, typed in quoted)


def _new_in_quotes(
    quoted: Lines, seen: set[Words], power: str, known: Background
) -> dict[int, Tagged]:
    """A retreat is left out, since our own mail lists those that may be chosen."""
    tags = {}
    for number, typed in quoted[:_MOST_QUOTED]:
        if not read_tag(typed) and (words := _words(typed)) and words not in seen:
            orders = known.orders_on(typed.lstrip("> "), power)
            if any(words_of(str(x)) not in seen and not isinstance(x, Retreat) for x in orders):
                tags[number] = Tagged(Tag.DOUBT, _NEW_IN_QUOTE, typed)
    return tags


def _repeats(own: Lines, old: list[Words]) -> tuple[Lines, Lines]:
    """The lines above the last run that repeats all of `old`, and that run."""
    worded = [(at, words) for at, (_, typed) in enumerate(own) if (words := _words(typed))]
    for start in reversed(range(len(worded) - len(old) + 1) if old else ()):
        if all(worded[start + at][1] == words for at, words in enumerate(old)):
            first, last = worded[start][0], worded[start + len(old) - 1][0]
            return own[:first], own[first : last + 1]
    return [], []


def _repeated_form(
    own: Lines, ordering: Mapping[int, Order], form: list[UnitOrder]
) -> dict[int, Tagged]:
    """Below a break, the form's holds must not undo the orders above it."""
    above, run = _repeats(own, [words_of(str(order)) for order in form])
    if not above or above[-1][0] in ordering:
        return {}
    orders = (ordering.get(number) for number, _ in above)
    busy = {order.unit for order in orders if isinstance(order, UnitOrder)}
    return {
        number: Tagged(Tag.SKIP, "This repeats the blank form.", typed)
        for number, typed in run
        if getattr(ordering.get(number), "unit", None) in busy
    }


def _repeated_return(own: Lines, ordering: Mapping[int, Order], old: str) -> dict[int, Tagged]:
    """A move that failed is often sent again, so only a plain break makes it a quotation."""
    above, run = _repeats(own, [x for _, typed in own_lines(old) if (x := _words(typed))])
    if not above or above[-1][0] in ordering:
        return {}
    has_orders = any(number in ordering for number, _ in above)
    is_ruled_off = len(above) > 1 and _RULED_OFF.fullmatch(above[-1][1])
    if has_orders and is_ruled_off:
        return {number: Tagged(Tag.SKIP, _REPEATS, typed) for number, typed in run}
    is_introduced = has_orders and len(_words(above[-1][1])) > 1
    doubted = run if is_introduced or (is_ruled_off and not _TITLE.search(above[-2][1])) else ()
    return {number: Tagged(Tag.DOUBT, _REPEATS, typed) for number, typed in doubted}


def _players_named(own: Lines, power: str, known: Background) -> Iterator[tuple[int, Tagged]]:
    """``give Dave 50f``, where only one power's player is Dave."""
    plays: dict[str, set[str]] = defaultdict(set)
    for each, player in known.config.players.items():
        for name in (player.name, *player.name.split()):
            plays[name.casefold()].add(each)
    places = {name.casefold() for name in (*known.game.tables.board.areas, *known.every_power)}
    names = [x for x in plays if len(x) > 1 and len(plays[x]) == 1 and x not in places]
    if not names:
        return
    longest_first = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    pattern = re.compile(rf"(?<!\w)(?:{longest_first})(?!\w)", re.IGNORECASE)
    for number, typed in own:
        found = pattern.search(unquoted := re.split('["“#]', typed)[0])
        if found and not read_tag(typed) and "]" not in typed:
            (named,) = plays.get(found[0].casefold()) or {""}
            meant = unquoted[: found.start()] + named + typed[found.end() :]
            orders = known.orders_on(meant, power)
            if any(named in (getattr(x, "power", 0), getattr(x, "target", 0)) for x in orders):
                yield number, Tagged(Tag.MEANS, meant, typed)
