"""A position written to a workbook, and a campaign begun from one."""

import openpyxl
import pytest
from msgspec import to_builtins

from italianwars.bundled import bundled
from italianwars.campaign.folder import Folder
from italianwars.campaign.open_turn import OpenTurn
from italianwars.game_data import load_tables
from tests.campaign.club import Club, command
from tests.game_data.club_book import club_book
from tests.game_data.desk import contents, workbook
from tests.kit import starter_tables


def position(club):
    return OpenTurn(Folder.open(club.root)).before


def filled(part):
    """An empty hand is the same as none."""
    if not isinstance(part, dict):
        return part
    return {key: filled(x) for key, x in part.items() if x not in ((), [])}


def begun(tmp_path, sheets, *words, expect=0):
    (tmp_path / "start.xlsx").write_bytes(workbook(sheets))
    status, said = command("new", tmp_path / "war", "--from", tmp_path / "start.xlsx", *words)
    assert status == expect, said
    return Club(tmp_path / "war"), said


@pytest.mark.parametrize("rules", ["none", "pillage,sea-war,towns", "quick-game"])
def test_export_and_import_give_the_same_position_and_never_the_seed(tmp_path, rules):
    club = Club(tmp_path / "old")
    settings = [f"--set=house_rules={rules}", *["--set=battles=auto"] * (rules != "quick-game")]
    assert command("new", club.root, "--seed", 5, *settings)[0] == 0
    for _ in range(5):
        club.send(gm="absent all: auto\n").run()
    club.do("export", tmp_path / "now.xlsx")
    status, said = command("new", tmp_path / "new", "--from", tmp_path / "now.xlsx")
    assert status == 0, said
    assert filled(to_builtins(position(Club(tmp_path / "new")))) == filled(
        to_builtins(position(club))
    )
    seed = (club.root / "seed.txt").read_text(encoding="utf-8").split()[-1]
    cells = (x for page in openpyxl.load_workbook(tmp_path / "now.xlsx") for x in page.values)
    assert seed not in str(list(cells))


def test_blanks_take_their_defaults_and_the_campaign_plays_verifies_and_undoes(tmp_path):
    club, said = begun(
        tmp_path,
        {
            "Game": [
                ["item", "value"],
                ["turn", "Summer 1497"],
                ["famine", "no"],
                ["plague", "no"],
            ],
            "Powers": [["power", "treasury"], ["France", "20d 5f"], ["Milan", ""]],
            "Units": [["power", "unit"], ["France", "A Turin"], ["Milan", "A Milan"]],
            "Loans": [["power", "owed", "due"], ["Milan", "6d", "Spring 1498"]],
        },
    )
    assert "Summer 1497 is open" in said
    assert (club.florins("France"), club.florins("Milan")) == (2005, 600)
    assert any({"France", "2005"} <= set(row.values()) for row in club.table("ledger"))
    assert position(club).field_units["Turin"].troops
    club.play(france="A Turin - Pavia")
    assert (club.sealed(), "Pavia" in position(club).field_units) == (["1497-summer"], True)
    club.do("verify")
    club.do("undo")
    assert str(position(club).turn) == "Summer 1497"


def test_a_fleet_with_a_general_is_refused_by_its_cell(tmp_path):
    units = [["power", "unit", "generals"], ["France", "F Marseille", "L01"]]
    _, said = begun(tmp_path, {"Units": units}, expect=2)
    assert 'sheet "Units", row 2, column C' in said
    assert "A fleet has no generals" in said


def test_none_takes_away_the_skills_that_the_tables_give_a_troop_unit(tmp_path):
    skilled = next(x for x in starter_tables().troop_types.values() if x.skills)
    sheets = {
        "Units": [["power", "unit"], [skilled.power, "A Turin"]],
        "Troops": [["unit", "name", "skills"], ["A Turin", skilled.name, "none"]],
    }
    club, _ = begun(tmp_path, sheets)
    assert [troop.skills for troop in position(club).field_units["Turin"].troops] == [()]


def test_every_mistake_is_listed_at_once_by_its_cell_and_nothing_is_made(tmp_path):
    sheets = {
        "Powers": [["power", "treasury"], ["France", "lots"], ["Milan", "3d"]],
        "Units": [["power", "unit"], ["France", "A Turrin"], ["Milan", "F Milan"]],
        "Loans": [["power", "owed", "due"], ["Milan", "6d", "soon"]],
    }
    club, said = begun(tmp_path, sheets, expect=2)
    for sheet, cell in (
        ("Powers", "2, column B"),
        ("Units", "2, column B"),
        ("Units", "3, column B"),
        ("Loans", "2, column C"),
    ):
        assert f'sheet "{sheet}", row {cell}' in said
    assert not club.root.exists()


@pytest.mark.parametrize("own", [False, True])
def test_the_tables_survive_a_trip_through_one_workbook(tmp_path, own):
    club = Club.new(tmp_path / "war")
    data = club.root / "data"
    if own:
        (data / "club.xlsx").write_bytes(club_book())
    before = contents(load_tables(data if own else bundled("data")))
    club.do("export", tmp_path / "tables.xlsx", "--tables")
    (data / "club.xlsx").write_bytes((tmp_path / "tables.xlsx").read_bytes())
    assert contents(load_tables(data)) == before


def test_the_scenario_has_six_powers_and_ends_after_five_turns(tmp_path):
    club = Club(tmp_path / "war")
    assert (
        command("new", club.root, "--from", "lombardy-1499", "--seed=1", "--set=battles=auto")[0]
        == 0
    )
    assert len(position(club).powers) == 6
    for _ in range(5):
        assert not position(club).over
        club.send(gm="absent all: auto\n").run()
    assert position(club).over
