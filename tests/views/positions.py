"""Positions in which, between them, every form has something to offer."""

from functools import cache
from itertools import islice

from italianwars.core.money import money
from italianwars.rules.rulebook import order_kinds
from italianwars.views.forms.draft import Draft, DraftContext
from italianwars.views.forms.filling import fill
from tests.kit import Trial

FORMS = {kind.TITLE: kind for kind in order_kinds() if kind.TITLE}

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


def variations(kind, at, given=None, depth=0):
    """Every option of every field. Later ones vary under the first and last of the earlier."""
    given = given or {}
    filled = fill(kind, at, given)
    if filled is None or depth == len(filled.fields):
        yield from [filled.line] if filled else []
        return
    values = list(_values_of(kind, at, given, depth))
    for index, value in enumerate(values):
        rest = variations(kind, at, given | {filled.fields[depth].label: value}, depth + 1)
        yield from rest if index in (0, len(values) - 1) else islice(rest, 1)


def _values_of(kind, at, given, depth):
    field = fill(kind, at, given).fields[depth]
    match field.kind:
        case "choice":
            yield from (option.value for option in field.options)
        case "words":
            yield 'Peace "for ever" # <b>&'
        case "amount":
            yield from map(money, field.bounds)
        case "several":
            yield from [()] * bool(fill(kind, at, given | {field.label: ()}).line)
            yield from ((option.value,) for option in field.options)
            longest, options = (), field.options
            while options:
                longest += (options[-1].value,)
                options = fill(kind, at, given | {field.label: longest}).fields[depth].options
            yield longest
