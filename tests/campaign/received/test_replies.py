"""A player's reply to a question is matched to it, and blocks nothing."""

import shutil

import pytest

from italianwars.bundled import bundled
from italianwars.campaign.folder import Folder
from italianwars.campaign.open_turn import OpenTurn
from italianwars.widgets.desk import desk
from tests.campaign.club import ALL_HOLD, Club
from tests.papers.press import words
from tests.widgets.desk.club import button, shown

BEATEN = f"{ALL_HOLD}battle Turin: France wins, no losses\n"


@pytest.fixture(scope="module")
def waiting(tmp_path_factory):
    club = Club.new(tmp_path_factory.mktemp("replies") / "club")
    club.send(france="A Avignon - Turin", savoy="A Turin H", gm=BEATEN).run(expect=3)
    return club


@pytest.fixture
def club(waiting, tmp_path):
    return waiting.copy(tmp_path / "club")


def offered(club):
    opened = OpenTurn(Folder.open(club.root))
    return [each.line for each in opened.offered_answers(opened.preview().questions)]


@pytest.mark.parametrize(
    ("said", "choice"),
    [
        ("retreat to Saluzzo", "Saluzzo"),
        ("Ouch!\nSaluzzo please.\nCarlo", "Saluzzo"),
        ("A Turin - Saluzzo", "Saluzzo"),
        ("retreat A Turin: sal", "Saluzzo"),
        ("disband A Turin", "disband"),
    ],
)
def test_a_reply_is_offered_as_the_answer_and_the_return_stands(club, said, choice):
    line = f"retreat A Turin: {choice}"
    club.send(**{"savoy reply": said}).run(expect=3)
    assert offered(club) == [line]
    assert f"To accept that, add to gm.txt:\n  {line}" in club.do("check")
    club.rule(line).run()
    assert [x["order"] for x in club.table("moves") if x["power"] == "Savoy"][:1] == ["A Turin H"]


@pytest.mark.parametrize(
    ("name", "said"),
    [
        ("savoy reply", "Not Saluzzo"),
        ("savoy reply", "Saluzzo or Montferrat"),
        ("savoy reply", "retreat A Turin: adjust France: +50d"),
        ("france reply", "retreat A Turin: disband"),
    ],
)
def test_no_answer_is_guessed_or_taken_from_another_power(club, name, said):
    assert said in club.send(**{name: said}).run(expect=3)
    assert offered(club) == []


def test_a_late_return_is_still_refused(club):
    assert "reopen" in club.send(**{"savoy v2": "A Turin - Provence\ngive Milan 1d"}).run(expect=2)


def test_the_gm_says_whose_a_strangers_mail_is(tmp_path):
    club = Club.new(tmp_path / "club")
    content = "From: who@else.example\nSubject: My Venice plan\n\nA Padua - Verona\n"
    (club.inbox / "plan.eml").write_text(content, encoding="utf-8")
    asked = " ".join(club.send(gm=ALL_HOLD).run(expect=3).split())
    assert all(x in asked for x in ('file "plan.eml": ', "“My Venice plan”", "“A Padua - Verona”"))
    assert "is no power" in club.send(gm=f'{ALL_HOLD}file "plan.eml": Atlantis').run(expect=2)
    club.play('file "plan.eml": Venice')
    assert "Verona" in {x["area"] for x in club.table("units") if x["power"] == "Venice"}
    assert "replayed" in club.do("verify").lower()


def test_two_reports_of_a_battle_are_shown_side_by_side_and_one_is_accepted(tmp_path):
    club = Club.new(tmp_path / "club")
    shutil.copytree(bundled("data", "map"), club.root / "data" / "map")
    club.send(france="A Avignon - Turin", gm=ALL_HOLD).run(expect=3)
    assert [(x["power"], x["role"], x["arrives"]) for x in club.table("tabletop")] == [
        ("Savoy", "main", "0"),
        ("France", "main", "0"),
    ]
    club.send(
        **{
            "france result": (
                "Hello,\nbattle Turin: France wins\nloss Turin SA-1.1: 1 hit\nadjust France: +9d"
            ),
            "savoy result": "SA-1.1: 1 hit\nSavoy wins",
            "milan result": "battle Turin: draw, no losses",
        }
    )
    loss = "loss Turin SA-1.1: 1 hit"
    assert offered(club) == [f"battle Turin: {x} wins\n{loss}" for x in ("France", "Savoy")]
    page = desk(club.root)
    assert "The reports differ" in shown(page)
    button(page, "Accept the report of Savoy").click()
    club.run()
    assert [x["id"] for x in club.table("losses")] == ["SA-1.1"]
    club.do("papers")
    packet = next((club.root / "outbox").glob("papers/savoy/*.pdf")).read_bytes()
    assert "Turin, Spring 1494" in words(packet).partition("Battle honours")[2]
