"""A table that is wrong or ambiguous is refused, with its place and its remedy."""

import pytest

from italianwars.errors import InputError
from italianwars.game_data import check_still_in_play
from italianwars.game_data.text import read_text
from tests.game_data.desk import workbook
from tests.kit import Trial

# Table, row, column, what is typed there, and words that the one message must hold.
SLIPS = [
    ("armies", 2, "points", "", "empty"),
    ("armies", 2, "points", "12,5", "not a whole number"),
    ("armies", 2, "points", "#REF!", "formula"),
    ("armies", 2, "points", "9" * 400, "not a whole number"),
    ("armies", 2, "stands", "7", "most is 6"),
    ("armies", 2, "men", "-3", "least is 1"),
    ("armies", 2, "men", "1.000", "could be 1 or 1000"),
    ("armies", 2, "core", "maybe", "yes or no"),
    ("armies", 2, "arm", "navy", "infantry, cavalry, artillery"),
    ("armies", 2, "power", "Frence", "Is it France?"),
    ("armies", 2, "power", "", "empty"),
    ("armies", 2, "innovation", "Tanks", "not an innovation"),
    ("armies", 2, "standard", "9", "at most 4"),
    ("armies", 3, "id", "fra1", "already in row 2"),
    ("armies", 3, "name", "GENDARMES", "already in row 2"),
    ("mercenaries", 2, "least_price", "150", "ducats or florins"),
    ("mercenaries", 2, "least_price", "1,500d", "thousands or decimals"),
    ("mercenaries", 2, "least_price", "0.5f", "smaller than a florin"),
    ("mercenaries", 2, "least_price", "2000000d", "No sum may be over"),
    ("mercenaries", 2, "points", "", "cannot have 0 points"),
    ("mercenaries", 2, "stands", "", "empty"),
    ("mercenaries", 2, "id", "M 1, new", "could not be typed"),
    ("leaders", 2, "id", "M14", "also an ID in mercenaries.csv"),
    ("leaders", 2, "diplomacy", "", "no Diplomacy"),
    ("leaders", 2, "seniority", "", "empty"),
    ("leaders", 3, "seniority", "1", "L01 is already number 1"),
    ("innovations", 2, "arm", "", "has no arm"),
    ("areas", 3, "city", "0", "fortified but has no city"),
    ("areas", 3, "aliases", "alb", "already means Albania"),
    ("areas", 5, "port", "yes", "inland"),
    ("borders", 2, "b", "Durazo", "Is it Durazzo?"),
    ("borders", 2, "b", "Albania", "cannot border itself"),
    ("borders", 3, "fleet", "perhaps", "yes or no"),
    ("borders", 3, "army", "no", "Neither"),
    ("borders", 4, "army", "yes", "No army can stand in Lower Adriatic"),
    ("borders", 2, "guard", "Ionian Sea", "is a sea"),
    ("start-1494", 2, "ducats", "", "empty"),
    ("start-1494", 2, "units", "Avignon", "not a unit"),
    ("start-1494", 2, "units", "F Swiss", "No fleet can stand in Swiss"),
    ("start-1494", 2, "variable_income", "Spain", "not an income row"),
    ("start-1494", 3, "home", "Swiss", "already a home province of France"),
    ("start-1494", 3, "units", "F Avignon", "Another unit"),
    ("start-1494", 14, "units", "A Lucca", "Only garrisons"),
    ("disasters", 2, "area", "Ionian Sea", "is a sea"),
    ("prices", 17, "price", "0", "1f or more"),
    ("chivalry", 2, "requires", "XYZ", "not the ID of another order"),
    ("cardinals", 2, "power", "Spain", "not a power"),
    ("cards", 2, "effects", "player gains the moon", "cannot be read"),
    ("cards", 2, "requires", "player controls Atlantis", "Atlantis"),
]


@pytest.mark.parametrize(
    ("table", "row", "column", "typed", "words"), SLIPS, ids=lambda x: str(x)[:20]
)
def test_one_slip_gets_one_message(desk, table, row, column, typed, words):
    letter = "ABCDEFGHIJKL"[desk.rows(table)[0].index(column)]
    (problem,) = desk.put(table, row, **{column: typed}).problems()
    assert problem.startswith(f"{table}.csv, row {row}, column {letter} ({column}): ")
    assert words in problem


def test_all_problems_come_at_once_and_a_bad_row_is_not_blamed_twice(desk):
    desk.put("areas", 2, kind="swamp").put("armies", 5, men="many", stands="0")
    desk.put("leaders", 3, seniority="1").without("prices", "spying")
    places = [problem.partition(":")[0] for problem in desk.problems()]
    assert places == [
        "areas.csv, row 2, column B (kind)",
        "armies.csv, row 5, column E (stands)",
        "armies.csv, row 5, column F (men)",
        "prices.csv",
        "leaders.csv, row 3, column F (seniority)",
    ]


def test_a_workbooks_problem_names_its_sheet_and_counts_title_rows(desk):
    rows = desk.put("armies", 2, stands="x").rows("armies")
    (desk.folder / "club.xlsx").write_bytes(workbook({"Armies": [["Title"], [], *rows]}))
    (problem,) = desk.problems()
    assert problem.startswith('club.xlsx, sheet "Armies", row 4, column E (stands)')


@pytest.mark.parametrize(
    ("column", "typed", "words"),
    [
        ("standard", "standrad", "nearly standard"),
        ("men", "x", "no column men"),
        ("core", "Men", "could each be men"),
    ],
)
def test_headings_that_would_mislead(desk, column, typed, words):
    (problem,) = desk.put("armies", 1, **{column: typed}).problems()
    assert words in problem


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("L999,France,Foix, Gaston de,A,good,,,no,,no,", "row 173: This row has more cells"),
        ('L999,France,"Foix,A\nL998,France,Other,A', "row 173: A cell here"),
        ("L999,France,Fo\x00ix,A", "line 173: This is not plain text"),
    ],
)
def test_csv_broken_in_a_text_editor(desk, line, words):
    desk.save("leaders", desk.rows("leaders")[:1] + [[]] * 171)
    with (desk.folder / "leaders.csv").open("a", encoding="utf-8") as file:
        file.write(line + "\n")
    (problem,) = desk.problems()
    assert words in problem


def test_a_border_listed_both_ways(desk):
    desk.save("borders", [*desk.rows("borders"), ["Durazzo", "Albania", "yes", "no"]])
    assert "the other way round" in desk.problems()[0]


def test_a_power_needs_troops_but_not_exactly_700_points_of_them(desk):
    assert desk.put("armies", 2, points="95").load().troop_types["FRA1"].points == 95
    assert "no core troop type for Savoy" in desk.without("armies", "Savoy").problems()[0]


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        ("Army Compositions.csv", b"", "Each holds the armies table"),
        ("armies.ods", b"", "Save it as .xlsx or CSV"),
        ("armies.xlsx", b"id,power\n", "not a workbook"),
        ("armies.csv", b"PK\x03\x04", "not plain text but a workbook"),
        ("armies.csv", b"", "No row of headings"),
    ],
)
def test_files_that_cannot_be_the_table(desk, name, content, words):
    (desk.folder / name).write_bytes(content)
    (problem,) = desk.problems()
    assert words in problem


def test_a_missing_table(desk):
    (desk.folder / "cards.csv").unlink()
    assert desk.problems()[0].startswith("cards.csv: This table is missing.")


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_text_keeps_its_accents_in_any_encoding(tmp_path, encoding):
    path = tmp_path / "gm.txt"
    path.write_bytes("A Forlì – Rome\r\n# “già” fatto\r".encode(encoding))
    assert read_text(path) == "A Forlì – Rome\n# “già” fatto\n"


def test_accents_are_composed_and_a_heap_of_them_is_dropped(tmp_path):
    path = tmp_path / "gm.txt"
    path.write_bytes(("Forli\u0300 a" + "\u0301\u0323" * 300_000 + "\n" + "─" * 40).encode())
    assert read_text(path) == "Forlì a\n" + "─" * 40


def test_what_is_out_of_play_may_go_and_what_is_in_play_may_not(desk):
    trial = Trial(cards=True)
    trial.play({"Milan": "bid M14 desired 1d top 1d\ngenerals A Milan: L31"})
    check_still_in_play(
        desk.without("mercenaries", "M2").without("leaders", "L06").load(), trial.state
    )
    card = str(trial.state.cards.hands["Milan"][0])
    gone = {"mercenaries": "M14", "cardinals": "C01", "chivalry": "OD", "cards": card}
    for table, name in (*gone.items(), ("leaders", "L01"), ("leaders", "L31")):
        desk.without(table, name)
    desk.without("innovations", "I05")
    for table in ("areas", "borders", "disasters", "provinces"):
        desk.without(table, "Saluzzo")
    desk.put("start-1494", 14, units="").put("areas", 35, fortified="no")
    with pytest.raises(InputError) as refused:
        check_still_in_play(desk.load(), trial.state)
    for name in (*gone.values(), "L01", "L31", "I05", "Saluzzo"):
        assert f": {name} is gone" in str(refused.value)
    assert "No garrison can now stand in Lucca" in str(refused.value)


def test_a_power_in_the_game_may_not_go(desk):
    tables = desk.load()
    del tables.start["Savoy"]
    with pytest.raises(InputError, match="Savoy is gone"):
        check_still_in_play(tables, Trial().state)
