"""The filled-in Returns come back into the inbox as they are."""

import io
import os
import shutil
import subprocess

import openpyxl
import pytest

from italianwars.campaign.config import Config
from italianwars.campaign.received.background import Background
from italianwars.campaign.received.inbox import read_inbox
from italianwars.campaign.received.kinds import read_file
from italianwars.core.returns import Return
from italianwars.papers.return_template import return_template_for, return_text
from italianwars.papers.workbook import return_workbook, unit_choices
from italianwars.views.knowledge import known_state
from italianwars.views.receipts import receipt
from tests.papers.press import EVERYTHING, Club

FORMS = {".txt": return_text, ".xlsx": return_workbook}


def blank(club, power, **how):
    return return_template_for(club.game, known_state(club.game, club.state, power), power, **how)


def returns_in(folder, club):
    return read_inbox(
        folder,
        Background(game=club.game, state=club.state, powers=club.state.powers, config=Config()),
    ).returns


def read(club, power, text):
    readings = receipt(club.game, club.state, Return(power, text))
    assert [x for x in readings if x.status not in ("read", "not read")] == []
    return [str(each.order) for each in readings if each.order]


def filled(form, rows):
    book, file = openpyxl.load_workbook(io.BytesIO(return_workbook(form))), io.BytesIO()
    for number, row in enumerate(rows, 5):
        for column, value in enumerate(row, 1):
            book["Return"].cell(number, column).value = value
    book.save(file)
    return file.getvalue()


@pytest.mark.parametrize("suffix", FORMS)
def test_unchanged_they_hold_and_keep_up_a_siege(suffix, tmp_path):
    club = Club(**EVERYTHING).rule("place Florence: A Lucca")
    club.play({"Florence": "A Lucca besiege"}, "roll plague: 1")
    for power in club.state.powers:
        form = blank(club, power)
        (tmp_path / (form.stem + suffix)).write_bytes(FORMS[suffix](form))
    sent = returns_in(tmp_path, club)
    assert len(sent) == 12
    for each in sent:
        held = [f"{x} {'besiege' if x == 'A Lucca' else 'H'}" for x in club.units(each.power)]
        assert read(club, each.power, each.text) == held


@pytest.mark.parametrize("suffix", FORMS)
@pytest.mark.parametrize("second", [False, True])
def test_springs_two_returns_are_told_apart(suffix, second, tmp_path):
    club = Club(spring_returns=2)
    form = blank(club, "France", second=second)
    (tmp_path / (form.stem + suffix)).write_bytes(FORMS[suffix](form))
    (sent,) = returns_in(tmp_path, club)
    assert sent.second == second
    assert len(read(club, "France", sent.text)) == 3 * second


def test_the_rules_accept_what_the_lists_offer():
    club = Club(**EVERYTHING).rule("adjust France: +50d")
    form = blank(club, "France")
    for line in (line for offer in form.offers for line in offer.choices):
        assert read(club, "France", line) == [line]
    unit = club.state.units("France")[0]
    orders, others = unit_choices(form, unit)
    for cells in (*orders, *others):
        text = read_file(
            ("Unit,Order,Target,To\n" + ",".join([str(unit), *cells])).encode(), "a.csv", ""
        ).text
        assert len(read(club, "France", text)) == 1


@pytest.mark.skipif(
    not shutil.which("soffice") and os.environ.get("CI") != "true", reason="needs LibreOffice"
)
def test_a_workbook_saved_by_libreoffice_reads_back(tmp_path):
    club = Club()
    rows = [("A Avignon", "advance", "Turin"), ("A Swiss", "support", "A Avignon", "Turin")]
    (tmp_path / "france.xlsx").write_bytes(filled(blank(club, "France"), rows))
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    convert = ["--headless", "--convert-to", "xlsx", "--outdir", "saved", "france.xlsx"]
    subprocess.run(["soffice", profile, *convert], cwd=tmp_path, check=True, timeout=120)
    (sent,) = returns_in(tmp_path / "saved", club)
    assert read(club, "France", sent.text) == [
        "A Avignon - Turin",
        "A Swiss S A Avignon - Turin",
        "F Marseille H",
    ]
    saved = openpyxl.load_workbook(tmp_path / "saved" / "france.xlsx")["Return"]
    assert any("OFFSET" in x.formula1 for x in saved.data_validations.dataValidation)
