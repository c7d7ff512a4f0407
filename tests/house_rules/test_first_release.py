"""A house rule written from the first release's manual works as it did."""

from importlib import import_module
from pathlib import Path

import pytest

from italianwars.papers.return_template import return_template_for, return_text
from italianwars.views.forms.draft import Draft, DraftContext
from italianwars.views.forms.filling import desk_forms, fill, fill_ruling, order_tabs
from tests.kit import Trial, house_game

TITHE = Path(__file__).with_name("released-tithe.txt").read_text(encoding="utf-8")
IN_THE_MANUAL = """
season.steps:opening_steps,season_steps,order_steps,year_end_steps,new_year_steps,before,after,instead
model.game:board_of model.house:Figures,Rows,Part,public,adjustable notation.forms:order_forms
notation.gm_forms:ruling_forms,question_words rules.realm.upkeep:keep_price
rules.realm.income:city_pays rules.realm.victory:victory_points rules.movement.legality:impossible
rules.movement.advance:veto rules.movement.retreats:refuges rules.movement.strategic:marches,follow
rules.movement.choices:advance_choices,support_choices rules.armies.battle:fight
rules.armies.sheet:draw_sheet rules.armies.losses:take_losses rules.cards.hands:out_of_deck
views.house:marks,listings,menus,is_plain,clock views.scenes:events_scene
views.forms:house_forms,groups views.rulings:desk_forms,on_the_desk automa.styles:follow_style
automa.house:advise automa.questions:answer
"""


@pytest.fixture
def trial(install):
    install("tithe", TITHE)
    house_game.cache_clear()
    return Trial(house_rules=("tithe",), spring_returns=2)


@pytest.mark.usefixtures("trial")
@pytest.mark.parametrize("entry", IN_THE_MANUAL.split())
def test_what_its_manual_named_can_be_imported(entry):
    module, _, names = entry.partition(":")
    found = import_module(f"italianwars.{module}")
    assert all(callable(getattr(found, name)) for name in names.split(","))


def test_its_orders_questions_events_and_rulings_are_played(trial):
    returns = {"France": "tithe 5f\nA Avignon - Turin\nA Swiss - Rome"}
    trial.run(returns)
    assert trial.questions() == ["saint France"]
    before = trial.state.balance("Milan", "prestige")
    trial.play(returns, "saint France: Mark\nbless Milan: 2\nabsent all second: hold")
    told = " ".join(trial.told("France"))
    assert "France gave to Mark." in told
    assert "since it is a holy place" in told
    assert "Swiss does not border Rome, alas" in told
    assert trial.state.balance("Milan", "prestige") == before + 2


def test_its_forms_are_offered(trial):
    [kind] = order_tabs(trial.game)["House"]
    first, second = (
        Draft(DraftContext(trial.game, trial.state, "France", second=x)) for x in (False, True)
    )
    assert str(fill(kind, first.situation, {"Sum": "7f"}).line) == "tithe 7f"
    assert fill(kind, second.situation, {}) is None
    blessing = fill_ruling(desk_forms(trial.game)["Tithe: bless"], trial.game, trial.state, {})
    assert [option.value for option in blessing.fields[1].options] == [1, 2]
    forms = (
        return_template_for(trial.game, trial.state, "France", second=x) for x in (False, True)
    )
    assert [b"tithe 5f" in return_text(form) for form in forms] == [True, False]
