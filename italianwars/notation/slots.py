"""The kinds of value that a form may ask for, by the names that patterns use."""

import re
from collections.abc import Callable
from functools import cache

from italianwars.core.units import AUTONOMOUS, DISBAND, GARRISON
from italianwars.notation.headings import turn_at
from italianwars.notation.lexicon import Lexicon, area_names, power_names
from italianwars.notation.line import Line, Slot
from italianwars.notation.names import ALIAS, SHORT, UNLIKELY, Hit, Names
from italianwars.notation.sums import sums, whole_number
from italianwars.notation.words import MINUS, QUOTE, word_set, words_of

Read = Callable[[Line, int], list[Hit]]

SLOTS: dict[str, Slot] = {}

_MOST_LISTS = 8  # readings of a list that are kept for each place where it may end
_COMMAS = word_set(", and or then else + /")
_INTO_CITY = word_set("garrison g city inside")
_RULERS = word_set("king queen duke duchess doge lord ruler")
_OFF_BOARD = word_set("disband disbands otb")


class Each(tuple[object, ...]):
    """The values of a list that gives one order for each."""


def slot(name: str, what: str) -> Callable[[Read], Slot]:
    """Make a function into the slot that patterns call `name`."""

    def register(read: Read) -> Slot:
        SLOTS[name] = Slot(what, read)
        return SLOTS[name]

    return register


@cache
def list_of(item: Slot) -> Slot:
    return Slot(item.what, lambda line, at: _lists(line, at, item, _COMMAS, tuple))


@cache
def each_of(item: Slot) -> Slot:
    """With "or" there would be no telling which order is meant, so it parts no such list."""
    commas = word_set(", and +")
    return Slot(item.what, lambda line, at: _lists(line, at, item, commas, Each))


def _lists(
    line: Line, at: int, item: Slot, commas: frozenset[str], kind: type[tuple[object, ...]]
) -> list[Hit]:
    done: list[Hit] = []
    growing: dict[int, list[tuple[tuple[object, ...], Hit]]] = {at: [((), Hit(at, ()))]}
    while growing:
        start = min(growing)
        for values, so_far in sorted(growing.pop(start), key=lambda x: x[1].cost)[:_MOST_LISTS]:
            for hit in line.hits(item, start):
                longer = kind((*values, hit.value))
                graver = so_far if so_far.note and hit.status in ("read", "warning") else hit
                done.append(Hit(hit.end, longer, so_far.cost + hit.cost, *graver[3:]))
                after = hit.end
                while after < hit.end + 3 and line.word(after) in commas:
                    after += 1
                if after > hit.end:
                    growing.setdefault(after, []).append((longer, done[-1]))
    return done


def _from_tables(line: Line, at: int, index: Callable[[Lexicon], Names[str]]) -> list[Hit]:
    names = line.context.lexicon
    return index(names).find(line.words, at, line.reserved) if names else []


@slot("area", "an area")
def area(line: Line, at: int) -> list[Hit]:
    return area_names(line.context.board).find(line.words, at, line.reserved)


@slot("battle", "a battle's name")
def battle(line: Line, at: int) -> list[Hit]:
    """``Turin``, ``Pavia approach``, or ``Milan/Pavia`` in either order."""
    hits = []
    for hit in line.hits(area, at):
        if line.word(hit.end) == "approach":
            hits.append(hit._replace(end=hit.end + 1, value=f"{hit.value} approach"))
            continue
        hits.append(hit)
        if line.word(hit.end) in ("/", "-", "\\", "v", "vs"):
            for other in line.hits(area, hit.end + 1):
                name = "/".join(sorted((str(hit.value), str(other.value))))
                worse = other if other.note else hit
                hits.append(Hit(other.end, name, hit.cost + other.cost, *worse[3:]))
    return hits


@slot("power", "a power")
def power(line: Line, at: int) -> list[Hit]:
    at += 2 * (line.words[at] in _RULERS and line.word(at + 1) == "of")
    return power_names(line.context.powers).find(line.words, at, line.reserved)


@slot("owner", "a power")
def owner(line: Line, at: int) -> list[Hit]:
    """A power, or Autonomous."""
    return power_names((*line.context.powers, AUTONOMOUS)).find(line.words, at, line.reserved)


@slot("money", "a sum of money")
def money(line: Line, at: int) -> list[Hit]:
    """In ``counterbribe 3 F Pisa`` the F is a fleet's, and the sum has no coin."""
    hits = sums(line.words, at)
    last = hits[0].end - 1 if hits else at
    fleet = (
        line.typed(last, last + 1) == "F" and not line.joined(last) and line.hits(area, last + 1)
    )
    return sums(line.words[:last], at) if fleet else hits


@slot("number", "a number")
def number(line: Line, at: int) -> list[Hit]:
    found = whole_number(line.words, at)
    return [Hit(*found)] if found else []


@slot("signed", "a number")
def signed(line: Line, at: int) -> list[Hit]:
    sign = line.words[at]
    found = whole_number(line.words, at + (sign in ("+", "-", MINUS)))
    return [Hit(found[0], -found[1] if sign in ("-", MINUS) else found[1])] if found else []


@slot("flag", "yes or no")
def flag(line: Line, at: int) -> list[Hit]:
    word = line.words[at]
    yes, no = word in ("yes", "y", "true", "on"), word in ("no", "n", "false", "off", "none")
    return [Hit(at + 1, yes)] if yes or no else []


@slot("turn", "a turn")
def turn(line: Line, at: int) -> list[Hit]:
    found = turn_at(line.words, at)
    return [Hit(*found)] if found else []


@slot("quote", "a text in quotes")
def quote(line: Line, at: int) -> list[Hit]:
    word = line.words[at]
    return [Hit(at + 1, word[1:])] if word[0] == QUOTE and len(line.typed(at, at + 1)) > 1 else []


@slot("word", "a word")
def word(line: Line, at: int) -> list[Hit]:
    """Any one word, with its hyphens: ``siege-defence``."""
    end = at + 1
    while line.word(end) == "-" and line.joined(end) and line.word(end + 1).isalpha():
        end += 2
    return [Hit(end, "".join(line.words[at:end]))] if line.words[at].isalpha() else []


@slot("refuge", "an area, garrison or disband")
def refuge(line: Line, at: int) -> list[Hit]:
    at += line.words[at] in ("to", "into", "on")
    if line.word(at) in _INTO_CITY:
        return [Hit(at + 1, GARRISON), *area_names(line.context.board).whole(line.words, at)]
    return [Hit(at + 1, DISBAND)] if line.word(at) in _OFF_BOARD else line.hits(area, at)


@slot("id", "an ID")
def any_id(line: Line, at: int) -> list[Hit]:
    """Whatever looks like an ID, ``M99`` or ``FR-2.3``: whether it exists is for the rules."""
    code = line.words[at]
    if not (code.isalpha() and code.isascii() and len(code) <= 3):
        return []
    dash = line.word(at + 1) in ("-", MINUS)
    figures = line.word(at + 1 + dash)
    if len(code) == 2 and re.fullmatch(r"[0-9]+\.[0-9]+" + "|[0-9]+" * dash, figures):
        return [Hit(at + 2 + dash, f"{code.upper()}-{figures}", ALIAS)]
    if figures.isdigit() and not dash and line.joined(at + 1):
        return [Hit(at + 2, line.typed(at, at + 2).upper(), SHORT)]
    return []


@slot("leader", "a leader")
def leader(line: Line, at: int) -> list[Hit]:
    """Of two leaders with one surname, the writer's own."""
    names, writer = line.context.lexicon, line.context.power
    hits = _from_tables(line, at, lambda names: names.leaders)
    if names and len(hits) > 1:
        own = {each.id for each in names.tables.leaders.values() if each.power == writer}
        hits = [hit if hit.value in own else hit._replace(cost=hit.cost + ALIAS) for hit in hits]
    return hits or line.hits(any_id, at)


@slot("lot", "a mercenary lot or leader")
def lot(line: Line, at: int) -> list[Hit]:
    lots = _from_tables(line, at, lambda names: names.lots)
    return lots if lots and not lots[0].cost else lots + line.hits(leader, at)


@slot("troop", "a troop's name or ID")
def troop(line: Line, at: int) -> list[Hit]:
    """A troop type or a lot, as the tables spell it."""
    hits = _from_tables(line, at, lambda names: names.troops(line.context.power))
    return hits or line.hits(any_id, at)


@slot("member", "a troop's or leader's ID")
def member(line: Line, at: int) -> list[Hit]:
    """One on a roster: ``FR-2.3``, ``M14``, ``L07``, or a leader by name."""
    return line.hits(lot, at)


@slot("cardinal", "a cardinal")
def cardinal(line: Line, at: int) -> list[Hit]:
    at += line.words[at] == "cardinal"
    return _from_tables(line, at, lambda names: names.cardinals) or line.hits(any_id, at)


@slot("innovation", "an innovation")
def innovation(line: Line, at: int) -> list[Hit]:
    return _from_tables(line, at, lambda names: names.innovations)


@slot("chivalry", "an order of chivalry")
def chivalry(line: Line, at: int) -> list[Hit]:
    return _from_tables(line, at, lambda names: names.chivalry)


@slot("card", "a card's number")
def card(line: Line, at: int) -> list[Hit]:
    """By number or by title. Of several with one title, the oldest in the writer's hand."""
    start = at + (line.words[at] in ("card", "cards"))
    start += line.word(start) in ("no", "number", "nr") and line.word(start + 1).isdigit()
    context = line.context
    if not (context.lexicon and context.state):
        return []
    titles = context.lexicon.cards
    if line.word(start).isdigit() and (found := whole_number(line.words, start)):
        end, value = found
        titled = titles.whole(line.words, end + (line.word(end) == "-"))
        return [Hit(end, value), *(Hit(hit.end, value) for hit in titled if hit.value == value)]
    hits = titles.find(line.words, start, line.reserved)
    if line.word(start).startswith(QUOTE):
        inside = words_of(line.words[start][1:])
        named = (hit for hit in titles.find(inside, 0) if hit.end == len(inside))
        hits = [hit._replace(end=start + 1) for hit in named]
    hits += [hit._replace(end=hit.end + 1) for hit in hits if line.word(hit.end) == "card"]
    hand = context.state.cards.hands.get(context.power, ())
    cards = context.lexicon.tables.cards
    oldest = {cards[held].title: held for held in reversed(hand) if held in cards}.values()
    return [hit if hit.value in oldest else hit._replace(cost=hit.cost + UNLIKELY) for hit in hits]
