"""Starting a campaign, and its campaign.toml."""

from functools import partial

import pytest

from italianwars import InputError
from italianwars.campaign.config import Config, Player, config_text, read_config
from italianwars.campaign.folder import Folder
from italianwars.campaign.settings import read_assignments
from italianwars.core.settings import MINOR_POWERS, Settings
from italianwars.runner.run import run_turn
from tests.campaign.club import Club, command, edit, snapshot


def test_a_new_campaign_has_its_own_tables_notebooks_and_secret_seed(tmp_path):
    for name in "ab":
        assert command("new", tmp_path / name)[0] == 0
    files = snapshot(tmp_path / "a")
    assert {"campaign.toml", "data/areas.csv", "notebooks/season.ipynb"} <= files.keys()
    assert not [
        name for name in files if name.startswith(("data/demo", "data/map/source", "turns"))
    ]
    assert files["seed.txt"] != snapshot(tmp_path / "b")["seed.txt"]
    seed = files.pop("seed.txt").split()[-1]
    assert len(seed) == 64
    assert not any(seed in content for content in files.values())
    assert len(Folder.open(tmp_path / "a").config().players) == 12


@pytest.mark.parametrize("verb", ["new", "demo"])
def test_nobody_s_folder_is_overwritten(club, tmp_path, verb):
    assert "campaign here already" in club.refuses(verb)
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine" / "notes.txt").touch()
    assert "not an empty folder" in Club(tmp_path / "mine").refuses(verb)


@pytest.mark.parametrize(
    ("typed", "key", "value"),
    [
        ("Battles = DICE", "battles", "dice"),
        ("public-treasuries=yes", "public_treasuries", True),
        ("cards=Off", "cards", False),
        ("seasons=3", "seasons", 3),
        ("last year=1500", "last_year", 1500),
        ("last_year=none", "last_year", None),
        ("minor_powers=none", "minor_powers", ()),
        ("minor_powers=all", "minor_powers", MINOR_POWERS),
        ('minor_powers=["Genoa"]', "minor_powers", ("Genoa",)),
        ("minor_powers=siena, ferrara-modena", "minor_powers", ("Ferrara & Modena", "Sienna")),
    ],
)
def test_settings_are_read_as_people_type_them(typed, key, value):
    assert getattr(read_assignments([typed]), key) == value


@pytest.mark.parametrize(
    ("option", "said"),
    [
        ("--set=batles=dice", "Did you mean battles?"),
        ("--set=battles=tabeltop", "Did you mean tabletop?"),
        ("--set=seasons=5", "3 or 4"),
        ("--set=cards=perhaps", "true or false"),
        ("--set=minor_powers=France", "Genoa"),
        ("--set=last_year=1400", "from 1494"),
        ("--set=famine", "KEY=VALUE"),
        ("--seed=-1", "whole number"),
    ],
)
def test_a_bad_option_makes_no_folder(tmp_path, option, said):
    status, output = command("new", tmp_path / "club", option)
    assert (status, said in output) == (2, True)
    assert not (tmp_path / "club").exists()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_the_file_reads_back_however_it_is_saved(tmp_path, encoding):
    config = Config(
        name='Forlì "wars"\n[settings]',
        settings=Settings(last_year=1500, minor_powers=()),
        players={"Ferrara & Modena": Player("O'Neil", "a@example.org", "caretaker")},
    )
    (tmp_path / "campaign.toml").write_text(config_text(config), encoding, newline="\r\n")
    assert read_config(tmp_path / "campaign.toml") == config


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ('battles = "tabletop"', "battles = dice", "line "),
        ("format = 1", 'format = 1\nbattles = "dice"', "under [settings]"),
        ("format = 1", "", "format = 1"),
        ("[players.France]", "[players.Spain]\nautoma = 'automa'", "no power 'Spain'"),
        ("[players.France]", "[players.Turks]\nautoma = 'automa'", "listed twice"),
        ("[players.France]", "[players.France]\nemial = 'x'", "Did you mean email?"),
        ("[players.France]", "[players.France]\nautoma = 'robot'", "caretaker"),
    ],
)
def test_a_slip_in_the_file_is_named(club, old, new, said):
    edit(club.config, old, new)
    assert said in club.refuses("check")


def test_curly_quotes_and_loose_spelling_in_the_file_are_understood(club):
    edit(club.config, 'battles = "tabletop"', "Battles = “Dice”")
    assert Folder.open(club.root).config().settings.battles == "dice"


def test_a_newer_format_is_refused_by_every_command(played):
    edit(played.config, "format = 1", "format = 2\nunheard_of = true")
    for words in (["check"], ["run"], ["show", "units"], ["undo"], ["verify"]):
        assert "Upgrade italianwars" in played.refuses(*words)


def test_a_folder_that_is_no_campaign_is_refused(tmp_path):
    with pytest.raises(InputError, match=r"no campaign\.toml"):
        Folder.open(tmp_path)


def test_the_opening_follows_the_tables_until_the_first_turn_is_sealed(club):
    before = club.florins("France")
    table, ducats = club.root / "data" / "start-1494.csv", before // 100
    edit(table, f"France,{ducats},", "France,77,")
    assert club.florins("France") == 7700
    club.play()
    edit(table, "France,77,", "France,1,")
    assert club.florins("France", "--turn", "start") == club.florins("France") == 7700
    club.do("verify")


def test_some_settings_are_fixed_once_a_turn_is_sealed(played):
    edit(played.config, 'battles = "tabletop"', 'battles = "dice"')
    played.play()
    edit(played.config, '"Genoa",', "")
    assert "minor_powers cannot change" in played.refuses("run", "--plain")
    played.do("verify")


def test_the_demo_seals_each_scripted_turn_and_says_what_to_open(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("italianwars.runner.demo.run_turn", partial(run_turn, plain=True))
    status, said = command("demo")
    assert (status, "Spring 1495 is open" in said, "season.ipynb" in said) == (0, True, True)
    assert "Replayed 4 turns" in Club(tmp_path / "demo-campaign").do("verify")
