"""The Charts and Analysis notebooks and the chronicle in a real browser."""

from playwright.sync_api import expect

from italianwars.campaign.config import Config
from italianwars.campaign.create import create
from tests.campaign.club import ALL_HOLD, Club, snapshot


def test_a_forecast_with_other_orders_and_odds_and_then_the_chronicle(site, visit):
    club = Club(create(site.root / "analysis", Config(), seed=1).root)
    club.play("roll plague: 1\n")
    before = snapshot(club.send(gm=ALL_HOLD).inbox)
    tab = visit(club.root, "analysis")

    def press(words):
        tab.get_by_role("button", name=words, exact=True).click()

    tab.get_by_label("Runs").select_option("1000")
    tab.get_by_role("button", name="Run the forecast").dblclick()
    press("Stop")
    expect(tab.get_by_role("status")).to_contain_text("Stopped")
    tab.get_by_label("Runs").select_option("10")
    tab.get_by_label("To", exact=True).select_option("1494")
    tab.get_by_placeholder("Type orders to try").fill("A Avignon - Turin")
    press("Run the forecast")
    expect(tab.get_by_text("Who wins, if the game ends with Winter 1494")).to_be_visible()
    press("Provinces")
    expect(tab.get_by_alt_text("Forecast")).to_be_visible()
    battle = tab.locator(".iw-battle")
    expect(battle).to_contain_text("Turin in 10 of 10 runs")
    for box in battle.get_by_role("spinbutton").all():
        box.fill("0")
        box.blur()
    expect(battle.get_by_label("Use my odds")).to_be_checked()
    press("Run the forecast")
    expect(tab.get_by_role("status")).to_contain_text("all its odds are 0")
    press("Treasuries")
    expect(tab.get_by_alt_text("Treasuries")).to_be_visible()
    assert snapshot(club.inbox) == before

    press("Odds")
    expect(tab.locator("tr", has_text="Defender stands")).to_contain_text("5/12")

    press("Chronicle")
    press("Make the chronicle")
    with tab.expect_popup() as opened:
        tab.get_by_role("link", name="Read the chronicle").click()
    paper = opened.value
    expect(paper.get_by_alt_text("Spring 1494")).to_be_visible()
    paper.get_by_label("Turn", exact=True).fill("0")
    expect(paper.get_by_alt_text("The opening")).to_be_visible()
    paper.get_by_role("button", name="Play").click()
    expect(paper.get_by_alt_text("The opening")).to_be_hidden()


def test_a_click_on_a_treasury_shows_its_ledger_lines(site, visit):
    club = Club(create(site.root / "charts", Config(), seed=1).root)
    club.play("roll plague: 1\n", milan="borrow 20d for 1 year")
    tab = visit(club.root, "charts")
    chart = tab.locator(".iw-clickable")
    expect(chart.get_by_alt_text("Treasuries")).to_be_visible()
    box = chart.bounding_box()
    # The loan makes Milan's the last turn's highest point, in the top right corner of the axes.
    chart.click(position={"x": 0.77 * box["width"], "y": 0.2 * box["height"]})
    expect(tab.locator(".iw-lines")).to_contain_text("Milan, Spring 1494")
    expect(tab.locator(".iw-lines tr", has_text="Loans")).to_contain_text("20d")
