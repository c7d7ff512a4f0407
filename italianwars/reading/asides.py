"""Lines that are no order, but bear on others: "all hold", a label, an introduction."""

import re

from italianwars.core.units import Piece
from italianwars.notation import slots, units
from italianwars.notation.headings import SEASON_WORDS
from italianwars.notation.line import Line
from italianwars.notation.words import word_set

ALL_HOLD = re.compile(
    r"\W*(no changes?( (from|since|on) last (time|turn|season))?\W+)?"
    r"(((all|both|every\w+)( (of )?(my|the))?( (other|remaining))?"
    r"( units?| armies| fleets| else| others| rest)?"
    r"|(the )?(rest|others|other units)):?( will| to)? (h|holds?|stands?|stays?( put)?)"
    r"|hold( (all|everything|everywhere)( units| else)?)?|no (orders|moves))"
    r"( this (turn|season))?( please)?[.! ]*",
    re.I,
)
LABEL = re.compile(
    r"\W*(?:spring |my )?(?:(build|disband|retreat|strategic|discard|bid)\w*( move\w*| orders)?"
    r"|moves|movement)\W*",
    re.I,
)
NOTHING = re.compile(
    r"\W*([a-z ]{3,30}[:-] ?(none|nil|nothing|n/a)|expense \d: ?none|no (builds|bids)"
    r"|maintain (all( (my|the))?( units)?|everything)"
    r"|(total|treasury|balance)( spent| left)?:? [\d.,]+ ?\w+( \d+ ?\w+)?)\W*",
    re.I,
)
_PRESENT = word_set(
    """, ; - / + and also then now so ok okay right well anyway finally first second firstly
    secondly lastly plus other others more rest all both here heres there these those this they is
    are am be go goes as at in on of for to with from a an i we me us you it find see below above
    following follow follows attached enclosed promised usual thus like order orders ordering
    ordered return move moves movement movements instructions commands actions dispositions turn
    season year unit units army armies fleet fleets garrison garrisons troops military land naval
    sea north south east west front build builds building disband disbands retreat retreats
    strategic discard discards bid bids bidding mercenary mercenaries muster musters list lists
    roster rosters general generals leaders money finance finances financial treasury economy
    expense expenses expenditure expenditures spending payments gift gifts loan loans bank bribe
    bribes card cards event events play plays treaty treaties diplomacy diplomatic church court
    plots espionage fortification fortifications works walls siege sieges support supports hold
    holds maintenance upkeep adjustments misc miscellaneous extra additional addition ps pps new
    final revised updated corrected correction change changes one do will want submit send
    sending sorry late delay thanks ordini ecco miei gli per di mosse"""
)
_GREETINGS = word_set("hi hello hey dear ciao morning evening afternoon good gm")
_LONGEST_NAME = 3  # words after a greeting
_OTHER_TIMES = re.compile(
    r"\W*((my |our )?(plans?|orders|moves|ideas?) )?(for )?(the )?(next|following) "
    r"(turn|season|year|time)\b.{0,30}"
    r"|\W*(last|previous) (turn|season|year|time),? (I|we) \w+\W*"
    r"|\W*(draft|plan [b-d]|alternative(ly|s)?|option (\d|[b-d])|for example|e\.?g\.?)\W*",
    re.I,
)


def introduces(text: str) -> bool:
    return text.endswith((":", ":-", "：")) or bool(_OTHER_TIMES.fullmatch(text))


def is_understood(line: Line) -> bool:
    """Whether an introduction can only mean the writer's own orders, for this turn."""
    words, context, at = line.words, line.context, 0
    if _OTHER_TIMES.fullmatch(line.text):
        return False
    while line.word(at) in _GREETINGS:
        at += 1
    if at:  # whoever is greeted
        name = range(at, min(at + _LONGEST_NAME, len(words)))
        at = next((x for x in name if words[x] in _PRESENT or x in line.stops), name.stop)
    turn = context.state.turn if context.state else None
    while at < len(words):
        own = [hit.end for hit in line.hits(slots.power, at) if hit.value == context.power]
        own += [hit.end for hit in line.hits(units.only_own_unit, at)]
        now = turn and (SEASON_WORDS.get(words[at]) == turn.season or words[at] == str(turn.year))
        if not (own or now or words[at] in _PRESENT or len(words[at]) == 1):
            return False
        at = max(own, default=at + 1)
    return True


def bare_unit(line: Line) -> Piece | None:
    """The writer's unit, where the line is a form's ``A Turin`` with nothing filled in."""
    hits = line.hits(units.only_own_unit, 0) if line.word(0) in units.KINDS else []
    named = [hit.value for hit in hits if hit.end == len(line.words) and not hit.note]
    return named[0] if len(named) == 1 and isinstance(named[0], Piece) else None


def keeps_units(line: Line) -> bool:
    """``keep A Milan`` speaks of upkeep, and must not replace the unit's order."""
    verb, at = line.word(0), 1 + (line.word(1) == "for")
    if verb not in ("keep", "maintain") and not (verb == "pay" and line.word(at) in units.KINDS):
        return False
    hits = line.hits(slots.each_of(units.only_own_unit), at)
    return any(hit.end == len(line.words) for hit in hits)
