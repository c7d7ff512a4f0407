"""Positions in which, between them, every form has something to offer."""

from functools import cache

from italianwars.views.forms.draft import Draft, DraftContext
from tests.kit import Trial

FORMS = {form.title: form for group in GROUPS.values() for form in group}

RICH = """
adjust France: +60d
adjust France: +3 influence
adjust Papal States: +30d
adjust Papal States: +2 influence
adjust Venice: +2 influence
deal 6: France in play
deal 94: France in play
deal 71: France
deal 78: France
deal 85: France
deal 56: France
famine Provence: yes
rebellion Bologna: yes
debt France: 12d due Spring 1496
ban Venice: yes
cause Milan: attack yes
treaty France with Milan "Peace until 1497": yes
knight Milan: St Michael yes
place Venice: F Lower Adriatic
place Venice: F Ionian Sea
place France: F Gulf of Lyons
remove France: F Marseille
"""


@cache
def position(turn):
    trial = Trial(turn=turn, cards=True)
    return trial if turn == "1494-spring" else trial.rule(RICH)


def draft(power="France", text="", turn="1494-spring", gm=""):
    trial = position(turn)
    return Draft(DraftContext(trial.game, trial.state, power, gm), text)
