"""House rules on the Desk: their rulings' forms, their questions and their dice."""

from random import Random

import pytest
from ipywidgets import Dropdown

from italianwars.campaign.config import Config
from italianwars.campaign.create import create
from italianwars.core.settings import Settings
from italianwars.reading.gm import read_gm
from italianwars.rules.rulebook import ruling_syntax
from italianwars.runner.run import run_turn
from italianwars.views.forms.filling import desk_forms
from italianwars.widgets.desk import clerk, desk, post
from italianwars.widgets.desk.state import DeskState
from tests.kit import Trial
from tests.widgets.desk.club import button, walk
from tests.widgets.desk.test_forms import filled


@pytest.mark.parametrize("rule", ["pillage", "sea-war", "towns"])
def test_each_of_a_rules_rulings_has_a_form_whose_line_reads_back(rule):
    trial, made = Trial(house_rules=(rule,), cards=True), set()
    for title, form in desk_forms(trial.game).items():
        if title not in desk_forms(Trial().game):
            ruling = filled(form, trial, Random(title))
            assert [x.entry for x in read_gm(str(ruling), trial.game, trial.state)] == [ruling]
            trial.rule(str(ruling))
            made.add(type(ruling))
    assert len(made) == len(ruling_syntax(trial.game)) - len(ruling_syntax(Trial().game))


def test_the_quick_game_offers_rulings_on_the_board_and_the_game_alone():
    titles = desk_forms(Trial(house_rules=("quick-game",), battles="dice").game)
    assert [title.partition(":")[0] for title in titles] == ["Board"] * 4 + ["Game"] * 3


def pick(page, label):
    lists = (x for x in walk(page.widget) if isinstance(x, Dropdown))
    next(x for x in lists if label in x._options_labels).label = label


def test_a_ruling_a_real_die_and_the_conclave_are_entered_on_the_desk(tmp_path):
    settings = Settings(famine=False, plague=False, cards=False, house_rules=("sea-war", "towns"))
    folder = create(tmp_path / "club", Config(settings=settings), seed=1)
    post.take_in(DeskState(folder), [("venice.txt", b"A Padua H")])
    others = [x for x in DeskState(folder).before.powers if x != "Venice"]
    lines = [*(f"absent {x}: hold" for x in others), "ruler Papal States: dies"]
    clerk.add_lines(DeskState(folder), [*lines, "cardinal C01: Venice"])
    run_turn(folder, plain=True)
    page = desk(folder.root)
    button(page, "Rulings").click()
    pick(page, "Sea war: the Knights at sea")
    pick(page, "Ionian Sea")
    button(page, "Make the ruling").click()
    button(page, "Enter it all the same").click()
    pick(page, "route Genoa")
    pick(page, "3")
    button(page, "Enter the roll").click()
    button(page, "Enter it all the same").click()
    button(page, "Questions (1)").click()
    pick(page, "Milan")
    button(page, "Answer").click()
    seen = DeskState(folder)
    assert seen.gm.splitlines()[-3:] == [
        "knights: Ionian Sea for France",
        "roll route Genoa: 3",
        "conclave Venice: Milan",
    ]
    assert not seen.questions
    assert [(x.name, x.faces) for x in seen.outcome.rolls if x.entered] == [("route Genoa", (3,))]
