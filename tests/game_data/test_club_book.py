"""The club's own workbooks: colours, sub-headings, its own columns, and cards in prose."""

import pytest

from italianwars import Campaign
from italianwars.campaign.table_edits import remember, tag_card
from italianwars.core.settings import Settings
from italianwars.errors import InputError
from italianwars.game_data import load_tables, survey_tables
from italianwars.game_data.club.prose_cards import CardTag
from italianwars.game_data.club.suggestions import suggested
from italianwars.game_data.meanings import SHEETS, GivenMeaning
from italianwars.game_data.names import POWERS
from tests.campaign.club import Club, command
from tests.game_data.club_book import club_book
from tests.game_data.desk import Desk, contents, workbook


@pytest.fixture
def club(tmp_path):
    (tmp_path / "club.xlsx").write_bytes(club_book())
    return Desk(tmp_path)


def report(desk):
    return "\n".join(survey_tables(desk.folder, Settings()).lines())


def test_colours_and_layout_are_read_as_the_rules_describe_them(club):
    tables = club.load()
    french = [x for x in tables.troop_types.values() if x.power == "France"]
    assert [(x.name, x.men, x.core) for x in french] == [
        ("Pikemen", 2000, True),
        ("Knights", 450, True),
        ("Bombards", 4, False),
    ]
    assert set(tables.allowances.values()) == {175}
    assert [x.inactive for x in tables.leaders.values() if x.power == "Milan"] == [False, True]
    assert [x.id for x in tables.cards.values() if x.lasting] == [2]


def test_the_report_names_what_is_used_passed_over_and_lost(club):
    (club.folder / "armies v2.xlsx").write_bytes(workbook({"Sheet1": club.rows("armies")}))
    said = report(club)
    for words in (
        "Army Compositions",
        "Morale",
        "Doodles",
        "armies v2.xlsx",
        "nobody can assassinate",
    ):
        assert words in said


def test_an_unknown_heading_and_an_unknown_file_are_remembered(club):
    (club.folder / "club.xlsx").write_bytes(club_book(men="Heads"))
    survey = survey_tables(club.folder, Settings())
    assert "Heads" in next(x for x in survey.reports if x.table == "armies").unknown
    remember(club.folder, GivenMeaning("armies", "Heads", "men"))
    assert next(iter(club.load().troop_types.values())).men == 2000
    rows = [["name", "power"], ["Cardinal Sforza", "Milan"]]
    (club.folder / "red hats.xlsx").write_bytes(workbook({"Sheet1": rows}))
    remember(club.folder, GivenMeaning(SHEETS, "red hats", "cardinals"))
    assert "cardinals: red hats.xlsx" in report(club)


def with_armies(desk, *rows):
    """The starter armies, with these rows last."""
    headings = ["Power", "Unit", "Type", "Stands", "Men", "Pts", "Morale", "Notes"]
    listed = [[power, "Pikemen", "infantry", 6, 2000, 100] for power in POWERS]
    (desk.folder / "armies.xlsx").write_bytes(workbook({"Sheet1": [headings, *listed, *rows]}))
    return desk


@pytest.mark.parametrize("remark", [["all one lower"], [None, "only 2 mercenaries"]])
def test_a_remark_beside_a_sub_heading_or_alone_is_passed_over(desk, remark):
    beside = [None] * 4 + remark
    tables = with_armies(
        desk,
        [None, "VENICE", *beside],
        [None, "Stradiots", "cavalry", 3, 400, 45],
        [None, None, *beside],
        [None, "Optional units", *beside],
        [None, "Bombards", "artillery", 1, 4, 40],
    ).load()
    last = list(tables.troop_types.values())[-2:]
    assert [(x.power, x.name, x.core) for x in last] == [
        ("Venice", "Stradiots", True),
        ("Venice", "Bombards", False),
    ]
    assert tables.allowances["Venice"] == 350
    assert report(desk).count(f'Passed over: "{remark[-1]}"') == 3


@pytest.mark.parametrize("remark", [[], [None] * 4 + ["B"]])
def test_a_lone_word_is_refused_until_the_gm_says_what_it_means(desk, remark):
    with_armies(desk, [None, "Serenissima", *remark], [None, "Stradiots", "cavalry", 3, 400, 45])
    assert 'row 15: This row has only "Serenissima".' in desk.problems()[0]
    survey = survey_tables(desk.folder, Settings())
    assert next(x for x in survey.reports if x.table == "armies").bands == ("Serenissima",)
    remember(desk.folder, GivenMeaning("armies", "Serenissima", "Venice"))
    assert list(desk.load().troop_types.values())[-1].power == "Venice"


def test_a_troop_that_is_half_filled_in_is_no_sub_heading(desk):
    problems = with_armies(desk, ["Venice", "Stradiots", *[None] * 4, "B"]).problems()
    assert "column C (Type): This cell is empty" in problems[0]


def test_prose_suggests_effects_which_count_only_when_confirmed(club):
    tables = club.load()
    assert [suggested(card) for card in tables.cards.values()] == [
        ["player gains 3d"],
        ["player gains 1d each year"],
        ["access to household"],
        [],
    ]
    assert all(card.is_bare for card in tables.cards.values())
    with pytest.raises(InputError, match="Card 1, effects"):
        tag_card(club.folder, tables, CardTag(1, effects="player wins"))
    tag_card(club.folder, tables, CardTag(3, effects="access to household"))
    assert "nobody can assassinate" not in report(club)


def test_accents_that_excel_garbled_are_put_right(tmp_path):
    desk = Desk(tmp_path)
    before = contents(desk.load())
    path = tmp_path / "leaders.csv"
    path.write_text(path.read_bytes().decode("cp1252", "ignore"), encoding="utf-8-sig")
    assert desk.load().leaders["L07"] == before["leaders"]["L07"]


def test_a_campaign_is_played_from_the_book_and_an_answer_about_a_card_is_kept(tmp_path):
    (tmp_path / "club.xlsx").write_bytes(club_book())
    club = Club(tmp_path / "war")
    quiet = ("--set=famine=no", "--set=plague=no", "--seed=1")
    status, said = command("new", club.root, "--from", tmp_path / "club.xlsx", *quiet)
    assert (status, "Morale" in said) == (0, True), said
    assert (club.root / "data" / "provinces.csv").read_bytes().startswith(b"\xef\xbb\xbf")
    campaign = Campaign.open(club.root)
    assert set(campaign.troops.query("name == 'Knights'")["Morale"]) == {9}
    assert set(campaign.leaders["Age"]) == {12, 40}
    holder = campaign.cards.set_index("id").loc[1, "power"]
    before = club.florins(holder)
    club.send(gm="absent all: hold\n", **{holder.lower(): "play 1"})
    assert "card 1" in club.run(expect=3)
    club.rule("card 1: player gains 3d, keep\n").run()
    assert club.florins(holder) == before + 300
    assert load_tables(club.root / "data").cards[1].rules == "The player gains 3d."
    club.do("verify")
