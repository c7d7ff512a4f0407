"""Lines that no form fits: is it talk, or an order gone wrong that must be asked about?"""

from rapidfuzz.distance import OSA

from italianwars.core.orders import Order
from italianwars.core.units import Piece
from italianwars.notation import slots, units
from italianwars.notation.gazetteer import ALSO_ENGLISH
from italianwars.notation.grammar import Grammar, Meaning, judge
from italianwars.notation.lexicon import area_names, power_names
from italianwars.notation.line import Line, Slot
from italianwars.notation.names import CONDITIONS, DOUBTS, HEDGES, NEGATIONS, SHORT, SLIP, UNLIKELY
from italianwars.notation.sums import DUCATS, FLORINS
from italianwars.notation.words import word_set
from italianwars.reading.gm import is_gm_line
from italianwars.rules.movement.orders import Advance, Hold, UnitOrder

NO_CONDITIONS = "Orders cannot depend on other orders or on events. Write one plain order."

_COINS = DUCATS | FLORINS
_OR_ELSE = word_set(", ? or else maybe perhaps possibly to into")
_SECOND_THOUGHTS = word_set(
    "cancel cancelled canceled scratch disregard ignore retract revoke instead joking kidding"
)
_ORDERS = word_set("order orders move moves unit units army armies fleet fleets garrison turn that")
_CHANGES = word_set("same repeat change swap replace forget delete remove undo hold holds")
_AGAIN = word_set("same repeat ditto before unchanged usual")
_AS_WHEN = word_set(
    ", as again last time season spring summer fall autumn winter all just do for it"
)
_DEEDS = word_set(
    """h s c move moves march marches go goes attack attacks take takes hold holds stay stays
    support supports help helps convoy convoys siege besiege besieges retreat retreats sail sails
    advance advances invade invades defend defends build builds disband give send pay lend loan
    borrow repay bribe buy hire bid fortify play discard spy assassinate kill treaty marry allow
    excommunicate award relieve pacify rebel rebellion muster army fleet garrison leave keep lift
    destroy eliminate remove unit"""
)
_JARGON = word_set(
    """besiege convoy convert detach disband muster fortify counterbribe council absolution
    intercede excommunicate assassinate church influence press"""
)
_FEW = 10  # words
_WITH_NUMBERS = word_set("play card cards discard borrow repay bid cash use trade spend")
_SMALL_TALK = word_set(
    "a i to in from if when let make take keep give go send pay use start head back b r m call"
)
_GREETINGS = word_set("hi hello dear hey ciao regards cheers thanks yours best sincerely sent")
_BANTER = word_set("sorry apologies thanks cheers ha haha lol luck obviously promised agreed")
_AFTERTHOUGHTS = word_set("actually rather correction oops meant change")
_IN_SIGNATURES = word_set(", - / of di de for from in viva vive forza live team well good")
_LONGEST_SEARCH = 40  # words, in which orders to offer as choices are looked for


def hedged(line: Line) -> bool:
    """Whether a word on the line may take back or qualify any order on it."""
    return not HEDGES.isdisjoint(line.words)


def is_banter(line: Line) -> bool:
    """``sorry Dave!``, ``as promised``: a pleasantry, with no name, number or second thought."""
    words = set(line.words)
    bears = words & (HEDGES | _SECOND_THOUGHTS | _AFTERTHOUGHTS | _DEEDS) or _names(line)
    return bool(words & _BANTER) and not bears and all(word.isalpha() for word in words - {","})


def after_own_name(line: Line, at: int) -> int:
    """Where an order begins after the writer's own name, as in ``France: A Turin H``."""
    for hit in power_names(line.context.powers).whole(line.words, at):
        if hit.value == line.context.power:
            return hit.end + (line.word(hit.end) in ("-", ","))
    return at


def is_unknown(line: Line, at: int) -> bool:
    """Whether the word means nothing as it stands, and so may be a slip for a form's word."""
    word = line.words[at]
    if word in HEDGES or word in units.KINDS or word in _COINS:
        return False
    return not (line.hits(slots.area, at) or line.hits(slots.power, at))


def unread(line: Line, grammar: Grammar[Order]) -> Meaning[Order]:
    """A question if the line looks like an order; otherwise it is listed as not read."""
    why, words = line.stumble(), set(line.words)
    if line.context.lexicon and is_gm_line(line):
        return Meaning("refused", note="Only the GM can give an answer or a ruling.")
    if not (words and _like_an_order(line, grammar)):
        return Meaning("not read", note="This does not look like an order.")
    denied = words & NEGATIONS and not words & CONDITIONS
    if denied:
        why = "This says what not to do, or takes something back. Write just what is to be done."
    elif words & CONDITIONS:
        why = NO_CONDITIONS
    elif words & DOUBTS:
        why = "This does not say for certain what is to be done. Write one plain order."
    else:
        example = grammar.example(line.words[0])
        remedy = f"Write it like: {example}" if example else ""
        why = " ".join(filter(None, ["This looks like an order, but cannot be read.", why, remedy]))
    choices = (() if denied else _found_inside(line, grammar)) + _holding(line)
    return Meaning("question", (), why, tuple(dict.fromkeys(choices)))


def _like_an_order(line: Line, grammar: Grammar[Order]) -> bool:
    words, present = line.words, set(line.words)
    if _takes_back(present) or any(_unit_or_sum(line, at) for at in range(len(words))):
        return True
    if len(words) <= _FEW and _found_inside(line, grammar):
        return True
    if words[0] in _GREETINGS or (line.text.endswith(":") and len(words) <= 2):
        return False
    named, numbered = _names(line), any(word.isdigit() and len(word) < 4 for word in words)
    first = grammar.spelt(words[0]) or words[0]
    if first not in _SMALL_TALK and grammar.opens(first):
        return len(words) <= 5 or bool(named) or numbered
    if words[0] in units.KINDS and len(words) > 1 and (words[0] != "a" or "-" in present):
        return True
    return bool(
        (named and present & (_DEEDS | _AFTERTHOUGHTS))
        or (present & (_DEEDS | {"knight"}) and _has_clearly(line, slots.chivalry))
        or (len(words) <= _FEW and (present & _JARGON or words[-1] == "h"))
        or ((named or numbered) and len(words) <= _FEW and _nearly_a_verb(words[0], grammar))
        or (numbered and present & _WITH_NUMBERS)
        or _like_a_move(line, named)
        or _verb_and_name(line, named)
        or _lists_troops(line)
    )


def _has_clearly(line: Line, slot: Slot) -> bool:
    return any(hit.cost < SHORT for at in range(len(line.words)) for hit in line.hits(slot, at))


def _nearly_a_verb(word: str, grammar: Grammar[Order]) -> bool:
    """Too far from a printed order's first word to be read as it, but too near to pass over."""
    near = (OSA.distance(word, verb, score_cutoff=1) <= 1 for verb in grammar.verbs)
    return (
        len(word) > 2 and word not in _SMALL_TALK - {"pay", "send"} | _IN_SIGNATURES and any(near)
    )


def _takes_back(words: set[str]) -> bool:
    """``Scratch that``, ``Same orders as last turn``."""
    return len(words) <= 12 and bool(
        words & _SECOND_THOUGHTS
        or (words & _ORDERS and words & _CHANGES)
        or (words & _AGAIN and words <= _AGAIN | _AS_WHEN)
    )


def _like_a_move(line: Line, named: list[int]) -> bool:
    """Little but places: ``Brescia - Lodi``, ``Avi Tur Mil``, ``Swiss twiddles its thumbs``."""
    words = line.words
    if "-" in words[1:-1] and (
        0 in named or (len(words) == 3 and words[2].isalpha() and not named)
    ):
        return True
    if named and "to" in words and len(words) <= 4 and not line.text.endswith("!"):
        return True
    if len(named) > 1 and len(words) <= 3 * len(named) - 2 and "of" not in words:
        return True
    led = words[0] not in ALSO_ENGLISH and line.hits(units.only_own_unit, 0)
    return bool(led) and 1 < len(words) <= 8 and words[1] != ","


def _verb_and_name(line: Line, named: list[int]) -> bool:
    """``sack Bologna``, but not a signature such as ``Charles of France`` or ``Bob (Milan)``."""
    signed = (
        "(" in line.text or line.text.endswith("!") or not _IN_SIGNATURES.isdisjoint(line.words)
    )
    last = named[-1] if named else 0
    mine = after_own_name(line, last) > last
    return 0 < last <= 2 and len(line.words) <= last + 2 and not (signed or mine)


def _names(line: Line) -> list[int]:
    """Where areas and powers are named in full or by their usual abbreviations."""
    indexes = (area_names(line.context.board), power_names(line.context.powers))
    found, at = [], 0
    while at < len(line.words):
        ends = [hit.end for index in indexes for hit in index.whole(line.words, at)]
        if ends and line.words[at] not in ALSO_ENGLISH:
            found.append(at)
        at = max(ends, default=at + 1)
    return found


def _unit_or_sum(line: Line, at: int) -> bool:
    word = line.words[at]
    if word in units.KINDS and (word != "a" or not at or line.typed(at, at + 1) == "A"):
        return any(hit.cost < SLIP or not at for hit in line.hits(slots.area, at + 1))
    coin = word[0].isdigit() and line.word(at + 1) in _COINS
    return coin or word in ("ducat", "ducats", "florins")


def _lists_troops(line: Line) -> bool:
    if _has_clearly(line, slots.any_id):
        return True
    hits = line.hits(slots.troop, int(line.words[0].isdigit()))
    return any(hit.cost < SLIP and line.word(hit.end) in ("", ",", "x") for hit in hits)


def _found_inside(line: Line, grammar: Grammar[Order]) -> tuple[str, ...]:
    """The orders that stand among the line's other words, all together and then each alone."""
    found: list[str] = []
    others: list[str] = []
    at = 0
    while at < min(len(line.words), _LONGEST_SEARCH):
        parses = [parse for parse in grammar.parses(line, at) if parse.cost < 2 * UNLIKELY]
        at = max((parse.end for parse in parses), default=at + 1)
        if parses:
            orders = judge([parse for parse in parses if parse.end == at]).entries
            found += [
                str(order)
                for order in orders
                if not isinstance(order, UnitOrder) or line.context.owns(order.unit)
            ]
            others += (
                str(Advance(order.unit, area))
                for order in orders
                if isinstance(order, Advance) and line.context.owns(order.unit)
                for area in _or_else(line, at)
            )
    return ("; ".join(found), *found[:4], *others) if found else ()


def _or_else(line: Line, at: int) -> list[str]:
    """The areas in an ending such as ``or Ferrara, or maybe Friuli``."""
    areas = []
    while "or" in line.words and at < len(line.words):
        if line.words[at] in _OR_ELSE:
            at += 1
        elif hits := line.hits(slots.area, at):
            areas.append(str(hits[0].value))
            at = hits[0].end
        else:
            return []
    return areas[:3]


def _holding(line: Line) -> tuple[str, ...]:
    """The order to hold, for the first of the writer's units that the line names."""
    for at in range(min(len(line.words), _LONGEST_SEARCH)):
        for hit in line.hits(units.only_own_unit, at):
            if isinstance(hit.value, Piece) and line.words[at] not in ALSO_ENGLISH:
                return (str(Hold(hit.value)),)
    return ()
