"""The club's workbook taken in on the Desk, and the start form's choices."""

from ipywidgets import Dropdown

from italianwars.campaign.folder import Folder
from italianwars.widgets.common import Page
from italianwars.widgets.common.browser import DropZone
from italianwars.widgets.desk import desk
from italianwars.widgets.desk.start import StartForm
from tests.game_data.club_book import club_book
from tests.widgets.desk.club import button, new_campaign, shown, walk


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
