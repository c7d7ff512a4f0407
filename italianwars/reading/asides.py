"""Lines that are no order, but are understood: "all hold", a label, "no builds"."""

import re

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
