"""Switching house rules on, their tables and state, and the manual's fifth rule."""

import pickle
import re
import shutil
from pathlib import Path

import pytest
from msgspec import Struct

from benchmarks.house_rules import campaign, mixtures
from italianwars.bundled import bundled
from italianwars.campaign.config import Config
from italianwars.campaign.create import create
from italianwars.campaign.files import to_json
from italianwars.campaign.settings import read_assignments
from italianwars.core.game import Game
from italianwars.core.hooks import HOOKS, around
from italianwars.core.rule import HouseRule, StatePart
from italianwars.core.settings import Settings
from italianwars.errors import InputError
from italianwars.game_data import load_game
from italianwars.papers.return_template import return_template_for, return_text
from italianwars.plugin import hooks, steps
from italianwars.reading.gm import read_gm
from italianwars.reading.returns import read_return
from italianwars.rules.income import fixed_income
from italianwars.rules.rulebook import order_syntax, ruling_syntax
from italianwars.views.knowledge import known_state
from tests.campaign.club import QUIET, Club, command, edit
from tests.house_rules.isles import isles
from tests.kit import Trial

ROOT = Path(__file__).parents[2]
MANUAL = (ROOT / "docs" / "house-rules.md").read_text(encoding="utf-8")
CODE = dict(re.findall(r"```(python|csv|toml)\n(.*?)```", MANUAL, re.DOTALL))
RELEASED = Path(__file__).with_name("released-pilgrimage.txt").read_text(encoding="utf-8")
SHIPPED = ["pillage", "quick-game", "sea-war", "towns"]


def club_with(folder, rules):
    """A new campaign without its opening papers, which are slow to make."""
    settings = read_assignments([*QUIET, f"house_rules={rules}"])
    return Club(create(folder / "club", Config(settings=settings), seed=1).root)


@pytest.mark.parametrize(
    ("typed", "rules"),
    [
        ("towns,pillage", ("pillage", "towns")),
        ('["Sea War", "towns", "towns"]', ("sea-war", "towns")),
        ("quick_game", ("quick-game",)),
        ("none", ()),
    ],
)
def test_the_setting_is_read_as_people_type_it(typed, rules):
    assert read_assignments([f"house_rules={typed}"]).house_rules == rules


@pytest.mark.parametrize(
    ("settings", "said"),
    [
        (["house_rules=twons"], "Did you mean towns?"),
        (["house_rules=towns,quick-game"], "quick-game and towns cannot be played together"),
        (["house_rules=quick-game", "battles=strength"], "quick-game sets battles"),
    ],
)
def test_a_senseless_choice_makes_no_campaign(tmp_path, settings, said):
    status, output = command("new", tmp_path / "war", *(f"--set={each}" for each in settings))
    assert (status, said in output, (tmp_path / "war").exists()) == (2, True, False)


def test_the_core_names_no_rule():
    package = ROOT / "italianwars"
    core = (path for path in package.rglob("*.py") if "house_rules" not in path.parts)
    named = re.compile(r"pillage|quick.game|sea.war|townsmen|house_rules\.towns", re.IGNORECASE)
    assert [path.name for path in core if named.search(path.read_text(encoding="utf-8"))] == []


def test_with_none_on_a_saved_state_has_no_trace_of_them():
    assert b"house" not in to_json(Trial().play().state)


def test_each_power_knows_only_its_share_of_a_rules_state():
    class Vows(Struct):
        by: dict[str, str] = {}

    part = StatePart(
        "vows", Vows, lambda vows, power: Vows({k: v for k, v in vows.by.items() if k == power})
    )
    trial = Trial()
    game = Game(
        trial.game.tables, Settings(house_rules=("vows",)), (HouseRule(name="vows", part=part),)
    )
    draft = trial.state.draft()
    part.put(draft, Vows({"France": "Naples", "Milan": "Pisa"}))
    assert part.of(known_state(game, draft, "Milan")).by == {"Milan": "Pisa"}
    assert b"Naples" not in to_json(known_state(game, draft, None).house)
    assert part.of(trial.state) == Vows()


def test_a_game_can_be_sent_to_another_process():
    game = Trial(house_rules=("towns",)).game
    assert pickle.loads(pickle.dumps(game)).rules[0].adjustments == game.rules[0].adjustments


@pytest.mark.parametrize("name", SHIPPED)
def test_a_rules_examples_read_back_and_mean_nothing_without_it(name):
    trial, plain = Trial(house_rules=(name,)), Trial()
    for form in set(order_syntax(trial.game)) - set(order_syntax(plain.game)):
        (reading,) = read_return(form.example, trial.game, trial.state, "Florence")
        (again,) = read_return(str(reading.order), trial.game, trial.state, "Florence")
        assert reading.order == again.order is not None
        assert (
            read_return(form.example, plain.game, plain.state, "Florence")[0].order != again.order
        )
    for form in set(ruling_syntax(trial.game)) - set(ruling_syntax(plain.game)):
        assert str(read_gm(form.example, trial.game, trial.state)[0].entry) == form.example


@pytest.mark.parametrize(
    ("table", "old", "new", "said"),
    [
        ("towns", "founding roll,4", "founding roll,7", r"towns.csv, row 14.*6"),
        ("towns", "founding price,6d", "founding price,dear", r"towns.csv, row 13"),
        ("towns", "town worth", "town wroth", "Is it town_worth"),
        ("towns", "walled most,500,\n", "", "no figure walled most"),
        ("towns-po", "Milan,Parma,Milan", "Milan,Rome,Milan", "No army can pass"),
        ("towns-po", "Milan,Parma,Milan", "Milan,Parma,Parma", "no fortified city"),
        ("towns-po", "Milan,Parma,Milan", "Milan,Atlantis,Milan", "Atlantis"),
    ],
)
def test_a_slip_in_a_rules_table_is_named(tmp_path, table, old, new, said):
    data = shutil.copytree(bundled("data"), tmp_path / "data", ignore=shutil.ignore_patterns("map"))
    edit(data / "house-rules" / f"{table}.csv", old, new)
    with pytest.raises(InputError, match=said):
        load_game(data, Settings(house_rules=("towns",)))


def test_a_campaign_seals_a_rules_figures_and_state_and_replays_them(tmp_path):
    club = club_with(tmp_path, "towns")
    figures = club.root / "data" / "house-rules" / "towns.csv"
    edit(figures, "founding price,6d", "founding price,1d")
    club.play("roll town Swiss: 6\n", france="wall town Swiss")
    assert club.florins("France") == 700
    edit(figures, "founding price,1d", "founding price,9d")
    club.play(france="A Swiss detach")
    club.play()
    assert {"power": "France", "area": "Swiss", "walls": "1"}.items() <= next(
        row for row in club.table("control") if row["area"] == "Swiss"
    ).items()
    club.do("verify")
    edit(club.config, '"towns",', "")
    assert "house_rules cannot change" in club.refuses("run", "--plain")


def test_a_campaign_folder_plays_the_quick_game_on_another_board(tmp_path):
    club = club_with(tmp_path, "quick-game")
    (club.root / "data" / "start-1494.csv").unlink()
    isles(club.root / "data")
    club.play(red="embark A Redport - Sound")
    club.play(red="A Sound - Skerry")
    assert [x["area"] for x in club.table("units") if x["power"] == "Red"] == [
        "Redhill",
        "Redport",
        "Skerry",
    ]
    club.do("verify")


def test_the_plugin_offers_every_hook_and_nothing_else_can_be_wrapped():
    offered = [*vars(hooks).values(), *vars(steps).values()]
    assert [x for x in HOOKS if ".legacy." not in x.__module__ and x not in offered] == []
    with pytest.raises(TypeError, match="fixed_income"):
        around(fixed_income, lambda usual, *at: [])


def test_the_manuals_own_rule_imports_only_the_plugin():
    imported = re.findall(r"^from (\S+) import", CODE["python"], re.MULTILINE)
    assert imported == ["italianwars.plugin"]


@pytest.mark.parametrize(
    "source", [CODE["python"], RELEASED], ids=["today's", "the first release's"]
)
def test_the_manuals_own_rule_works(tmp_path, install, source):
    install("pilgrimage", source, CODE["csv"])
    club = club_with(tmp_path, "pilgrimage,towns")
    for _ in range(3):
        club.play(venice="Go on a pilgrimage")
    assert club.florins("Venice") == 900 - 200 - 400
    assert next(x["prestige"] for x in club.table("score") if x["power"] == "Venice") == "6"
    assert "walked to Loreto" in (club.spring / "events.json").read_text(encoding="utf-8")
    club.do("verify")
    trial = Trial(house_rules=("pilgrimage",), tables=club.root / "data")
    assert b"#   pilgrimage" in return_text(return_template_for(trial.game, trial.state, "Venice"))
    assert "cannot be loaded" in command("new", tmp_path / "other", "--set=house_rules=lost")[1]


@pytest.mark.parametrize("rules", mixtures(), ids="+".join)
def test_stand_ins_play_each_mixture_without_a_fault(rules):
    for seed in (1, 4):
        turns = list(campaign(rules, seed, years=2))
        assert len(turns) == 8
        assert all(event.sentence() for sealed in turns for event in sealed.events)
