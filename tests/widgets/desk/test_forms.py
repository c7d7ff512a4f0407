"""Every choice that a form offers is accepted by the rules."""

from random import Random

import pytest
from msgspec.structs import replace

from italianwars.core.battlefield import Aftermath, Captive
from italianwars.errors import InputError
from italianwars.reading.gm import read_gm
from italianwars.rules.rulebook import ruling_kinds
from italianwars.views.forms.filling import desk_forms, fill_ruling
from italianwars.widgets.common import Page
from italianwars.widgets.desk.battle import BattleForm
from italianwars.widgets.desk.forces import STATES, LossRow
from tests.kit import Trial
from tests.widgets.desk.club import TURIN

RETURNS = {"France": TURIN[0][1].decode()}
FORMS = desk_forms(Trial().game)
SCENE = 'works Padua: 1d\ntreaty France with Milan "Peace": yes'


def scene():
    trial = Trial(cards=True, late_cards=True).rule(SCENE)
    trial.state.left_by_battles = Aftermath(captives={"L07": Captive("France", "Milan")})
    trial.state.cards.hands = dict.fromkeys(trial.state.powers, ()) | {"France": (105,)}
    return trial


def filled(form, trial, random):
    given = {}
    for place in range(len(fill_ruling(form, trial.game, trial.state, {}).fields)):
        field = fill_ruling(form, trial.game, trial.state, given).fields[place]
        if values := [option.value for option in field.options]:
            given[field.label] = values[:2] if field.kind == "several" else random.choice(values)
    return fill_ruling(form, trial.game, trial.state, given).line


@pytest.mark.parametrize("title", FORMS)
def test_a_ruling_reads_back_and_is_carried_out(title):
    random = Random(title)
    for _ in range(4):
        trial = scene()
        ruling = replace(filled(FORMS[title], trial, random), reason="as agreed, #1", secret=True)
        (line,) = read_gm(str(ruling), trial.game, trial.state)
        assert type(line.entry) is type(ruling)
        assert (line.entry.reason, line.entry.secret) == ("as agreed, #1", True)
        trial.rule(str(ruling))


def test_every_ruling_has_a_form():
    trial = scene()
    made = {type(filled(form, trial, Random(0))) for form in FORMS.values()}
    assert made == set(ruling_kinds())


@pytest.fixture
def battle():
    trial = Trial()
    return trial, BattleForm(Page("Desk"), trial.run(RETURNS).questions[0], [])


def settles(trial, form):
    asked, state = trial.asked, trial.state
    outcome = trial.run(RETURNS, "\n".join(form.lines()))
    trial.asked, trial.state = asked, state
    return "battle Turin" not in [each.name for each in getattr(outcome, "questions", ())]


def test_every_result_and_concession(battle):
    trial, form = battle
    for box in form.concedes.values():
        box.value = True
        assert settles(trial, form)
        box.value = False
    form.no_losses.value = True
    for index in range(1, len(form.result.options)):
        form.result.index = index
        assert settles(trial, form)


def test_every_loss(battle):
    trial, form = battle
    form.result.value = "France wins"
    rows = [row for side in form.forces.values() for force in side for row in force.rows.values()]
    troops = [row for row in rows if isinstance(row, LossRow)]
    for hits in range(1, 7):
        for state in STATES:
            for row in troops:
                row.hits.value, row.state.label = min(hits, row.hits.options[-1]), state
            assert settles(trial, form)
    for general in (row for row in rows if row not in troops):
        for fate in reversed(range(len(general.state.options))):
            general.state.index = fate
            assert settles(trial, form)


def test_a_support_list_stays_within_its_third(battle):
    trial, form = battle
    support = form.forces["France"][1]
    support.offer_list(shown=True)
    for box in support.sends.values():
        box.value = False
    for box in reversed(support.sends.values()):
        box.value = not box.disabled
    form.result.value, form.no_losses.value = "draw", True
    assert form.lines()[0].startswith("send A Swiss to Turin: ")
    assert settles(trial, form)


def test_a_game_played_needs_its_losses(battle):
    _, form = battle
    form.result.value = "Savoy wins"
    with pytest.raises(InputError, match="needs its losses"):
        form.lines()
