"""Trying rulings on a copy of the state, so that a form offers only what the rules accept."""

from contextlib import suppress

from italianwars.errors import InputError
from italianwars.model.game import Game
from italianwars.model.gm import BEFORE
from italianwars.model.state import State
from italianwars.rules.answers import Answers
from italianwars.rules.play import TurnContext
from italianwars.rules.rulings.carry_out import InvalidRuling, carry_out
from italianwars.rules.rulings.steps import rule_before
from italianwars.season.rehearsal import REHEARSAL_DICE
from italianwars.views.rulings.fields import Chosen, Options, RulingForm
from italianwars.widgets.desk.state import DeskState


def state_for(seen: DeskState, when: str) -> State:
    """What a ruling made then would find, as far as is yet known."""
    if when != BEFORE and seen.outcome:
        return seen.outcome.state
    play = TurnContext(seen.game, seen.before, REHEARSAL_DICE, Answers(seen.lines))
    with suppress(InputError):
        rule_before(play)
    return play.state


def offered(form: RulingForm, game: Game, state: State, chosen: Chosen) -> Options:
    """The next field's options, less those that no choice in the later fields could make good."""
    field = form.fields[len(chosen)]
    options = field.options(game, state, chosen) if field.options else {}
    if field.kind != "one":
        return options
    return {k: v for k, v in options.items() if _can_stand(form, game, state, [*chosen, v])}


def _can_stand(form: RulingForm, game: Game, state: State, chosen: Chosen) -> bool:
    if len(chosen) == len(form.fields):
        with suppress(InvalidRuling):
            carry_out(form.make(*chosen), TurnContext(game, state, REHEARSAL_DICE))
            return True
        return False
    field = form.fields[len(chosen)]
    picks = field.options if field.kind == "one" else None
    values = picks(game, state, chosen).values() if picks else [field.default]
    return any(_can_stand(form, game, state, [*chosen, value]) for value in values)
