"""Lines that introduce others. Only under one that is understood are orders obeyed."""

import re

from italianwars.notation import slots, units
from italianwars.notation.line import Line
from italianwars.notation.turns import SEASON_WORDS
from italianwars.notation.words import word_set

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
    """Whether it can only mean the writer's own orders, for this turn."""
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
