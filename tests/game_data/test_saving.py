"""Tables as people save them read like clean ones."""

import shutil
import subprocess
import sys

import pytest

from italianwars.game_data import load_board, table_files
from tests.game_data.desk import contents, workbook
from tests.kit import starter_tables

CLEAN = contents(starter_tables())
NAMES = ("areas", "start-1494", "armies", "mercenaries", "innovations", "prices", "variable-income")

RESHAPED = {
    "title rows": lambda rows: [["Our club; 1494, revised"], [], ["name"], *rows],
    "blank rows": lambda rows: [x for row in rows for x in (row, [""] * len(row), [])],
    "columns reversed": lambda rows: [row[::-1] for row in rows],
    "extra columns": lambda rows: [
        ["", *row, "x" if n else "Painted?"] for n, row in enumerate(rows)
    ],
    "headings in capitals": lambda rows: [
        [x.upper().replace("_", " ") for x in rows[0]],
        *rows[1:],
    ],
    "headings repeated": lambda rows: [*rows[:4], rows[0], *rows[4:]],
    "odd spaces": lambda rows: [[f" {x}\u00a0" for x in row] for row in rows],
    "comments and totals": lambda rows: [*rows, ["# checked in May"], ["", "Total:", "700"]],
    "TRUE and FALSE": lambda rows: [
        [{"yes": "TRUE", "no": "FALSE"}.get(x, x) for x in row] for row in rows
    ],
    "crosses": lambda rows: [[{"yes": "x", "no": "N"}.get(x, x) for x in row] for row in rows],
    "decimals": lambda rows: [
        rows[0],
        *([f"{x},00" if x.isdigit() else x for x in r] for r in rows[1:]),
    ],
}
DIALECTS = {
    "Excel": {"encoding": "utf-8-sig"},
    "Excel in Italy": {"encoding": "cp1252", "delimiter": ";"},
    "Unicode text": {"encoding": "utf-16", "delimiter": "\t"},
    "UTF-16 with no mark": {"encoding": "utf-16-be"},
    "old Mac line ends": {"lineterminator": "\r"},
    "doubled returns": {"lineterminator": "\r\r\n"},
    "all quoted": {"quoting": 1},
    "declared separator": {"before": "sep=;\r\n", "delimiter": ";"},
}


@pytest.mark.parametrize("separator", ",;")
@pytest.mark.parametrize("how", RESHAPED)
def test_any_layout(desk, how, separator):
    for name in NAMES:
        desk.save(name, RESHAPED[how](desk.rows(name)), delimiter=separator)
    read = contents(desk.load())
    assert read | {"own_columns": {}} == CLEAN
    assert read["own_columns"].get("FRA1") == (
        {"Painted?": "x"} if how == "extra columns" else None
    )


@pytest.mark.parametrize("how", DIALECTS)
def test_any_encoding_and_dialect(desk, how):
    for name in NAMES:
        desk.save(name, desk.rows(name), **DIALECTS[how])
    assert contents(desk.load()) == CLEAN


def test_names_in_any_case_and_lists_with_commas(desk):
    desk.put("areas", 51, name=desk.rows("areas")[50][0].upper())
    desk.put("start-1494", 2, power="FRANCE", home="avignon, Marseilles; PROVENCE|swi")
    desk.put("start-1494", 2, units="army avignon, a SWISS, Fleet Marseille")
    desk.put("start-1494", 7, power="OTTOMAN TURKS", variable_income="turks")
    desk.put("mercenaries", 2, id="m1", arm="Foot", skills="pike square, Elite")
    desk.put("leaders", 2, power="france", command="a", capability="AVERAGE")
    desk.put("prices", 6, item="Relieve famine")
    assert contents(desk.load()) == CLEAN


def test_the_clubs_own_headings(desk):
    rows = desk.rows("mercenaries")
    head = ["ID#", "Unit", "Type", "Min. bid (florins)", "Bases", "Men", "Pts", "Special"]
    prices = {lot.id: lot.least_price for lot in CLEAN["lots"].values()}
    desk.save("mercenaries", [head, *([*r[:3], prices[r[0]], *r[4:]] for r in rows[1:])])
    assert contents(desk.load()) == CLEAN


@pytest.mark.parametrize("above", [False, True])
def test_a_table_grouped_by_power(desk, above):
    head, *rows = desk.rows("leaders")
    grouped, last = [head], ""
    for row in rows:
        if above and row[1] != last:
            grouped.append(["", row[1].upper()])
        grouped.append([row[0], "" if above or row[1] == last else row[1], *row[2:]])
        last = row[1]
    assert contents(desk.save("leaders", grouped).load()) == CLEAN


@pytest.mark.parametrize("typed", ["1d 50f", "1,5 ducats", "1.5d", "150 florins", "150fl"])
def test_sums(desk, typed):
    assert desk.put("prices", 2, price=typed).load().prices.unit == 150


def test_a_bare_decimal_under_a_heading_in_ducats(desk):
    rows = [["Item", "Price in ducats"], *([row[0], "1,25"] for row in desk.rows("prices")[1:])]
    assert desk.save("prices", rows, delimiter=";").load().prices.unit == 125


@pytest.mark.parametrize(("typed", "separator"), [("2,000", ","), ("2.000", ";"), ("2 000", "\t")])
def test_thousands_where_the_mark_is_no_decimal_one(desk, typed, separator):
    rows = desk.put("mercenaries", 2, men=typed).rows("mercenaries")
    assert desk.save("mercenaries", rows, delimiter=separator).load().lots["M1"].men == 2000


def test_a_workbook_takes_the_place_of_its_csv(desk):
    rows = desk.rows("allowances")
    rows[1][1] = "35"
    sheets = {"Read me": [["From the club"]], "Sheet2": rows, "old": desk.rows("allowances")}
    (desk.folder / "Allowances.XLSX").write_bytes(workbook(sheets, hidden=["old"]))
    assert desk.load().allowances["France"] == 35
    names = {path.name for path in table_files(desk.folder)}
    assert "Allowances.XLSX" in names
    assert "allowances.csv" not in names


def test_one_workbook_with_sheets_named_as_in_the_rules(desk):
    titles = {"armies": "II. ARMY COMPOSITIONS", "leaders": "Leaders Directory", "areas": "areas"}
    sheets = {title: desk.rows(name) for name, title in titles.items()}
    (desk.folder / "club.xlsx").write_bytes(workbook(sheets | {"Notes": [["dues"]]}))
    for name in titles:
        (desk.folder / f"{name}.csv").unlink()
    for stray in ("~$club.xlsx", ".~lock.club.xlsx#", "._armies.csv", "armies.csv.bak"):
        (desk.folder / stray).write_bytes(b"\x00\x05junk")
    assert contents(desk.load()) == CLEAN
    assert len(table_files(desk.folder)) == 13


@pytest.mark.skipif(not shutil.which("soffice"), reason="needs LibreOffice")
def test_saved_by_libreoffice(desk, tmp_path_factory):
    profile = tmp_path_factory.mktemp("office").as_uri()
    files = [f"{name}.csv" for name in (*NAMES, "leaders", "cards")]
    command = ["soffice", f"-env:UserInstallation={profile}", "--headless"]
    command += ["--infilter=CSV:44,34,76", "--convert-to", "xlsx", *files]
    subprocess.run(command, cwd=desk.folder, check=True, capture_output=True)
    assert sum(path.suffix == ".xlsx" for path in table_files(desk.folder)) == len(files)
    assert contents(desk.load()) == CLEAN


def test_a_board_needs_only_its_two_tables(tmp_path):
    (tmp_path / "areas.csv").write_text("name,kind\nLON,coast\nNTH,sea\n", encoding="utf-8")
    (tmp_path / "borders.csv").write_text("a,b,army,fleet\nlon,nth,no,yes\n", encoding="utf-8")
    assert load_board(tmp_path).reach["F"] == {"LON": ("NTH",), "NTH": ("LON",)}


def test_csv_tables_need_no_heavy_library(desk):
    code = (
        "import sys; from italianwars.game_data import load_tables; load_tables(sys.argv[1]);"
        "print([x for x in ('pandas', 'openpyxl') if x in sys.modules])"
    )
    run = subprocess.run([sys.executable, "-c", code, desk.folder], capture_output=True, check=True)
    assert run.stdout.strip() == b"[]"
