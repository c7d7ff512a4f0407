"""The players' own pages, from a file and from a static server."""

import random
import re
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, urlsplit

import pytest
from msgspec.structs import replace

from italianwars.campaign.config import GameMaster, config_text
from italianwars.campaign.folder import Folder
from italianwars.campaign.open_turn import OpenTurn
from italianwars.runner.post import write_drafts
from tests.campaign.club import ALL_HOLD, Club, command
from tests.papers.press import body

PHONE = {"viewport": {"width": 390, "height": 780}, "has_touch": True, "is_mobile": True}
DESKTOP = {"viewport": {"width": 1366, "height": 768}}
# Fills in forms at random through the page's own controls, and returns the Return.
PLAY = """async ([seed, tries]) => {
  const chance = (n) => (seed = (seed * 1103515245 + 12345) % 2 ** 31, (seed >> 8) % n);
  const all = (selector) => [...document.querySelectorAll(selector)];
  const any = (selector) => all(selector)[chance(all(selector).length || 1)];
  document.querySelector('[data-part=orders]').click();
  for (let question = 0; question < all('.question').length; question++)
    all('.question')[question].querySelector('button').click();
  for (; tries && all('.tab').length; tries--) {
    (chance(3) ? any('.tab') : all('.tab')[0]).click();
    any('.menu button')?.click();
    any('.unit')?.click();
    if (all('.head').length && chance(2)) any('.work .chip').click();
    while (all('.head').length && all('.area').length) any('.area').click();
    for (let at = 0; at < all('.field').length; at++)
      for (let more = 1 + chance(6); more--;) {
        const list = all('.field')[at].querySelector('select');
        if (!list || (list.options[0].text.startsWith('No more'))) break;
        const least = Number(list.options[0].text === 'Add…');
        list.selectedIndex = least + chance(list.length - least);
        list.dispatchEvent(new Event('change'));
      }
    for (const box of all('.field > input')) {
      box.value = box.inputMode ? '1' : 'Peace, if "all" <b>hold</b> #1';
      box.dispatchEvent(new Event('input'));
    }
    document.querySelector('.verdict .primary:enabled')?.click();
  }
  document.querySelector('[data-part=send]').click();
  if (document.querySelector('#send .wanting')) return 'All hold';  // warned that it is short
  return document.querySelector('#send pre')?.textContent ?? '';
}"""


def pages_of(club):
    write_drafts(Folder.open(club.root))
    found = sorted((club.root / "outbox" / "papers").glob("*/*-page.html"))
    return {path.parent.name: path for path in found}


@pytest.fixture(scope="module")
def club(tmp_path_factory):
    root = tmp_path_factory.mktemp("pages") / "club"
    assert command("new", root, "--seed", 1)[0] == 0
    club = Club(root)
    config = replace(Folder.open(root).config(), gm=GameMaster(email="gm@club.example"))
    club.config.write_text(config_text(config), encoding="utf-8")
    club.pages = pages_of(club)
    return club


@pytest.fixture
def browse(chromium):
    contexts, faults = [], []

    def opened(address, screen=PHONE, **how):
        if not contexts or how or screen is not PHONE:
            contexts.append(chromium.new_context(**screen, **how))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: faults.append(error))
        first = address.partition("#")[0]
        page.on("request", lambda x: x.url.startswith((first, "data:")) or faults.append(x.url))
        page.goto(address)
        return page

    yield opened
    for context in contexts:
        context.close()
    assert faults == []


def press(page, name):
    page.get_by_role("button", name=name, exact=True).first.click()


def the_return(page):
    press(page, "Send")
    return page.locator("#send pre").inner_text().splitlines()


@pytest.mark.parametrize("screen", [PHONE, DESKTOP], ids=["phone", "desktop"])
def test_a_move_is_tapped_on_the_map_drawn_kept_and_handed_over(club, browse, screen):
    page = browse(club.pages["milan"].as_uri(), screen)
    for target in ("[data-in=Cremona][data-slot=field]", "[data-in=Parma][data-slot=name]"):
        page.locator(".iw-live").wait_for()
        box = page.locator(target).bounding_box()
        tap = page.touchscreen.tap if screen is PHONE else page.mouse.click
        tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    assert page.locator(".iw-plans polygon").count() == 1
    page.reload()
    assert the_return(page)[3:] == ["A Cremona - Parma", "A Milan H", "A Pavia H"]
    link = urlsplit(page.get_by_role("link", name="Send by mail").get_attribute("href"))
    assert link.path == "gm@club.example"
    assert parse_qs(link.query)["body"][0].splitlines() == the_return(page)
    with page.expect_download() as saved:
        page.get_by_role("link", name="Save").click()
    assert saved.value.path().read_text(encoding="utf-8").splitlines() == the_return(page)
    assert page.evaluate("document.documentElement.scrollWidth") <= screen["viewport"]["width"]


def test_a_draft_is_its_own_powers_and_a_long_return_is_never_cut(club, browse):
    page = browse(club.pages["milan"].as_uri())
    press(page, "Orders")
    press(page, "Typed")
    page.get_by_role("textbox").fill("\n".join(["give Venice 1f # <script>é</script>"] * 60))
    assert len(the_return(page)) == 66
    link = page.get_by_role("link", name="Copy, and open a mail").get_attribute("href")
    assert link.endswith("&body=")
    assert not any("give" in x for x in the_return(browse(club.pages["venice"].as_uri())))


def test_an_order_by_keyboard_alone(club, browse):
    page = browse(club.pages["milan"].as_uri(), DESKTOP)
    page.get_by_role("button", name="Orders", exact=True).press("Enter")
    page.locator(".unit").first.press("Enter")
    page.keyboard.press("Enter")
    assert "A Cremona - Bergamo" in the_return(page)


def test_the_balance_runs_and_nothing_is_offered_beyond_it(club, browse):
    page = browse(club.pages["milan"].as_uri())
    ducats = club.florins("Milan") // 100
    press(page, "Orders")
    press(page, "Money")
    page.get_by_label("Sum, florins").fill("0")
    page.get_by_label("Sum, ducats").fill(str(ducats + 1))
    assert page.get_by_role("button", name="Add to my Return").is_disabled()
    page.get_by_label("Sum, ducats").fill("2")
    press(page, "Add to my Return")
    assert page.locator("footer b").inner_text() == f"{ducats - 2}d left"


def test_a_cards_price_and_its_gain_are_in_the_balance(club, browse, tmp_path):
    club = club.copy(tmp_path / "club")
    club.play("deal 122: Milan\ndeal 121: Milan\n")  # the first costs 1d; the second brings 4d
    page = browse(pages_of(club)["milan"].as_uri())
    press(page, "Orders")
    press(page, "Cards")
    ducats = int(page.locator("footer b").inner_text().split("d")[0])
    for card, change in (("Banquet", -1), ("Sale of Offices", 3)):
        label = page.get_by_label("Card", exact=True).get_by_text(card).inner_text()
        page.get_by_label("Card", exact=True).select_option(label=label)
        press(page, "Add to my Return")
        assert page.locator("footer b").inner_text().startswith(f"{ducats + change}d")


def test_a_strategic_move_gives_way_to_a_move_into_its_path(club, browse):
    page = browse(club.pages["milan"].as_uri())
    press(page, "Orders")

    def ask_for_the_march():
        press(page, "Retreats…")
        press(page, "Strategic move")
        page.get_by_label("Unit", exact=True).select_option(label="A Pavia")
        page.get_by_label("To", exact=True).select_option(label="Parma")

    ask_for_the_march()
    press(page, "Add to my Return")
    press(page, "Moves")
    page.locator(".unit", has_text="A Cremona").click()
    press(page, "Parma")
    assert page.locator(".said").first.inner_text() == "Taken out: strategic A Pavia - Parma."
    ask_for_the_march()
    assert page.get_by_role("button", name="Add to my Return").is_disabled()
    assert "A Cremona - Parma" in page.locator(".verdict .wanting").inner_text()


def test_a_fleet_that_is_sent_to_raid_gives_up_its_move(browse, tmp_path):
    assert command("new", tmp_path / "club", "--seed", 1, "--set=house_rules=sea-war")[0] == 0
    page = browse(pages_of(Club(tmp_path / "club"))["florence"].as_uri())
    press(page, "Orders")
    page.locator(".unit", has_text="F Pisa").click()
    for name in ("Lucca", "House", "Raid", "Add to my Return"):
        press(page, name)
    assert page.locator(".said").first.inner_text() == "Taken out: F Pisa - Lucca."
    assert [x for x in the_return(page) if "F Pisa" in x] == ["raid Ligurian Sea with F Pisa"]


def test_it_reads_without_scripts(club, browse):
    page = browse(club.pages["milan"].as_uri(), java_script_enabled=False)
    words = page.locator("body").inner_text()
    for part in ("What you must do", "A Cremona H", "Your cards", "TREASURY"):
        assert part in words
    assert page.locator("[data-in=Cremona][data-slot=field]").is_visible()
    assert max(path.stat().st_size for path in club.pages.values()) <= 500_000


def test_a_year_through_the_pages_alone_has_every_order_accepted_as_shown(tmp_path, browse):
    assert command("new", tmp_path / "club", "--seed", 2, "--set=battles=dice")[0] == 0
    club, rng, given, faults = Club(tmp_path / "club"), random.Random(1), 0, []
    while len(club.sealed()) < 5:
        is_waiting = OpenTurn(Folder.open(club.root)).stamp.frozen
        for power, path in pages_of(club).items():
            page = browse(path.as_uri())
            page.locator("body[data-part]").wait_for()
            if text := page.evaluate(PLAY, [rng.randrange(2**30), 25]):
                club.send(**{f"{power} reply {given}" if is_waiting else power: text})
            page.close()
        opened = OpenTurn(Folder.open(club.root))
        for _, readings in [] if is_waiting else opened.receipts(""):
            lines = [x for x in readings if x.line > 3]
            faults += [(x.typed, x.note) for x in lines if not x.stands or x.typed != str(x.order)]
        given += len(opened.orders())
        questions = opened.preview().questions
        for each in opened.offered_answers(questions) if is_waiting else ():
            club.rule(f"{each.line}\n")
        for each in (x for x in questions if is_waiting and not x.asked_of):
            club.rule(f"{each.name}: {each.choices[0]}\n")
        assert command("run", club.root, "--plain")[0] in (0, 3)
    assert not faults, "\n".join(map(str, faults))
    assert given > 500


@pytest.fixture
def served(tmp_path):
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path / "site")
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def test_a_published_page_opens_only_with_its_own_key(club, browse, served, tmp_path):
    club, site = club.copy(tmp_path / "club"), tmp_path / "site"
    text = club.config.read_text(encoding="utf-8")
    club.config.write_text(text.replace('site = ""', f'site = "{served}"'), encoding="utf-8")
    links = dict(re.findall(r"  (.+): (http\S+)", club.do("publish", site)))
    club.do("papers")
    assert links["Milan"] in body((club.root / "outbox" / "milan.eml").read_bytes())
    published = b"".join(path.read_bytes() for path in site.rglob("*") if path.is_file())
    keys = {power: link.partition("#")[2] for power, link in links.items()}
    assert not any(secret.encode() in published for secret in (*keys.values(), "Your cards"))
    assert "A Cremona H" in the_return(browse(links["Milan"]))
    wrong = browse(links["Milan"].replace(keys["Milan"], keys["Venice"]))
    wrong.get_by_text("This link does not open the page").wait_for()
    again = dict(re.findall(r"  (.+): (http\S+)", club.do("publish", site, "--new-key", "milan")))
    assert [power for power in links if links[power] != again[power]] == ["Milan"]
    browse(links["Milan"], DESKTOP).get_by_text("This link does not open the page").wait_for()
    assert "must lie apart" in club.refuses("publish", club.root / "site")


def test_a_battle_is_reported_from_the_page(club, browse, tmp_path):
    club = club.copy(tmp_path / "club")
    club.send(france="A Avignon - Turin", gm=ALL_HOLD).run(expect=3)
    page = browse(pages_of(club)["savoy"].as_uri())
    press(page, "Answer")
    press(page, "France wins")
    assert the_return(page) == ["battle Turin: France wins, no losses"]
    press(page, "Answer")
    page.get_by_label("SA-1.1 hits").select_option("1 hit")
    page.get_by_label("SA-1.1 fate").select_option("fled")
    assert the_return(page) == ["battle Turin: France wins", "loss Turin SA-1.1: 1 hit, fled"]
