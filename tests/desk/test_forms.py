"""Every choice that a form offers is accepted by the rules."""

from random import Random

import pytest
from italianwars.widgets.desk.bench import offered
from msgspec.structs import replace

from italianwars.core.gm import Ruling
from italianwars.errors import InputError
from italianwars.reading.gm import read_gm
from italianwars.widgets.common import Page
from italianwars.widgets.desk.battle import BattleForm
from italianwars.widgets.desk.forces import STATES, TroopRow
from tests.desk.club import TURIN
from tests.kit import Trial
from tests.orders.positions import FORMS

RETURNS = {"France": TURIN[0][1].decode()}
SCENE = 'works Padua: 1d\ntreaty France with Milan "Peace": yes'


def filled(form, trial, random):
    chosen = []
    for field in form.fields:
        options = list(offered(form, trial.game, trial.state, chosen).values())
        pick = {"one": lambda: random.choice(options), "several": lambda: tuple(options[:2])}  # noqa: B023
        chosen.append(pick[field.kind]() if field.options else field.default)
    return form.make(*chosen)


@pytest.mark.parametrize("title", FORMS)
def test_a_ruling_reads_back_and_is_carried_out(title):
    random = Random(title)
    for _ in range(4):
        trial = Trial(cards=True).rule(SCENE)
        ruling = replace(filled(FORMS[title], trial, random), reason="as agreed, #1", secret=True)
        (line,) = read_gm(str(ruling), trial.game, trial.state)
        assert type(line.entry) is type(ruling)
        assert (line.entry.reason, line.entry.secret) == ("as agreed, #1", True)
        trial.rule(str(ruling))


def test_every_ruling_has_a_form():
    trial = Trial(cards=True).rule(SCENE)
    made = {type(filled(form, trial, Random(0))) for form in FORMS.values()}
    assert made == {x for x in Ruling.__subclasses__() if ".model." in x.__module__}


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
    for index in range(len(form.result.options)):
        form.result.index = index
        assert settles(trial, form)


def test_every_loss(battle):
    trial, form = battle
    form.result.value = "France wins"
    rows = [row for side in form.forces.values() for force in side for row in force.rows.values()]
    troops = [row for row in rows if isinstance(row, TroopRow)]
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
    support.offer_list(Page("Desk"), shown=True)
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
