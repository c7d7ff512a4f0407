"""The club's workbook taken in on the Desk, and the start form's choices."""

from ipywidgets import Dropdown

from italianwars.campaign.config import Config
from italianwars.campaign.create import create
from italianwars.campaign.folder import Folder
from italianwars.core.settings import Settings
from italianwars.runner.post import write_drafts
from italianwars.widgets.common import Page
from italianwars.widgets.common.browser import DropZone
from italianwars.widgets.desk import clerk, desk, post
from italianwars.widgets.desk.start import StartForm
from italianwars.widgets.desk.state import DeskState
from tests.game_data.club_book import club_book
from tests.papers.press import words
from tests.widgets.desk.club import button, new_campaign, quiet_turn, shown, to_battle, walk


def find(page, kind, description=None):
    found = (x for x in walk(page.widget) if isinstance(x, kind))
    return next(x for x in found if description is None or x.description == description)


def test_a_workbook_with_an_unknown_heading_is_mended_and_its_cards_are_tagged(tmp_path):
    folder = new_campaign(tmp_path / "war")
    page = desk(folder.root)
    button(page, "Tables").click()
    find(page, DropZone)._receive([("club.xlsx", club_book(men="Heads")), ("a.doc", b"")], [])
    assert "There is no column men" in page.message.value
    assert "Not taken: a.doc" in page.message.value
    find(page, Dropdown, "“Heads”").value = "men"
    assert "write them again" in page.message.value
    assert "4 of 4 are only prose" in shown(page)
    button(page, "Confirm the tags").click()
    assert "Card 1: The player gains 3d." in page.message.value
    assert "3 of 4 are only prose" in shown(desk_at_tables(folder))


def desk_at_tables(folder):
    page = desk(folder.root)
    button(page, "Tables").click()
    return page


def test_the_start_form_takes_a_scenario_and_the_rules_as_written(tmp_path):
    page = Page("Desk")
    start = StartForm(page, tmp_path)
    start.form.players["Milan"][0].email.value = "milan@example.org"
    start.rules.value, start.source.value = True, "lombardy-1499"
    button(page, "Start the campaign").click()
    folder = Folder.open(tmp_path)
    config = folder.config()
    assert (str(folder.open_turn()), config.name) == ("Summer 1499", "Lombardy, 1499")
    assert (config.settings.publish_all, config.settings.last_year) == (True, 1500)
    assert config.players["Milan"].email == "milan@example.org"


def test_a_card_that_a_player_sends_while_the_turn_waits_is_played_with_a_click(tmp_path):
    folder = create(
        tmp_path / "war",
        Config(settings=Settings(famine=False, plague=False, late_cards=True)),
        seed=1,
    )
    (folder.data / "cards.csv").write_text(
        "id,title,effects\n9,Tolls,player gains 2d\n", encoding="utf-8"
    )
    clerk.add_lines(DeskState(folder), ["deal 9: France"])
    post.take_in(to_battle(folder), [("france card.txt", b"play 9")])
    page = desk(folder.root)
    button(page, "Play the card").click()
    assert "battle Turin: play for France: 9" in DeskState(folder).gm


def test_the_gms_own_columns_are_on_the_battle_sheet_and_the_order_of_battle(tmp_path):
    folder = new_campaign(tmp_path / "war")
    (folder.data / "club.xlsx").write_bytes(club_book())
    to_battle(folder)
    write_drafts(folder)
    papers = folder.outbox / "papers" / "france"
    for name in ("battle-turin.pdf", "france-packet-1494-spring-so-far.pdf"):
        assert "Morale 9" in words((papers / name).read_bytes())


def test_a_position_that_the_desk_exports_starts_a_campaign_from_the_start_form(tmp_path):
    folder = new_campaign(tmp_path / "old")
    quiet_turn(folder)
    button(desk_at_tables(folder), "The position as a workbook").click()
    (book,) = (folder.root / "backups").iterdir()
    page = Page("Desk")
    StartForm(page, tmp_path / "new").receive([(book.name, book.read_bytes())], [])
    button(page, "Start the campaign").click()
    assert str(Folder.open(tmp_path / "new").open_turn()) == "Summer 1494"
