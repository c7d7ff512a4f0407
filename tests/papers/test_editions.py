"""Who gets which papers, and what they say."""

import io

import pytest
from msgspec.structs import replace
from PIL import Image
from pypdf import PdfReader

from italianwars.campaign.config import Person
from italianwars.campaign.create import create
from italianwars.campaign.files import files_under
from italianwars.campaign.results import Results
from italianwars.campaign.sealing import attempt
from italianwars.papers.carried import ITEMISED
from italianwars.papers.document import Document, Map, Panel
from italianwars.papers.drafts import drafts
from italianwars.papers.pdf import pdf
from italianwars.runner import post
from tests.papers.press import CONFIG, Club, attachments, body, demo, mail, sketch, words

HOSTILE = "<script>#panic()</script> =1+1 *x* $y$"


def test_a_battle_is_published_but_its_lists_go_only_to_those_present():
    club = Club()
    club.run({"France": "A Avignon - Turin"})
    made = club.papers()
    assert set(drafts(made, CONFIG)) == {"club.eml", "france.eml", "savoy.eml"}
    assert {x.split("/")[0] for x in made if "battle-turin" in x} == {"gm", "france", "savoy"}
    assert "battle Turin: draw, no losses" in words(made["gm/battle-turin.pdf"])
    assert "Gendarmes" in words(made["gm/battle-turin.pdf"])
    assert "Gendarmes" not in words(made["public/bulletin-1494-spring.pdf"])


def test_a_mail_says_what_each_sum_is_for():
    club = Club()
    for _ in range(4):
        club.play()
    said = body(drafts(club.papers(), CONFIG)["savoy.eml"])
    assert "Provinces · Savoy, Turin: +2d" in said and "Cities · Savoy, Turin: +2d" in said


def test_nothing_is_published_while_returns_are_missing():
    club = Club()
    club.run({"France": "A Avignon - Turin"}, absent=True)
    assert club.papers() == {}


def test_with_two_spring_returns_the_second_form_goes_out():
    club = Club(spring_returns=2, minor_powers=())
    club.run()
    sent = attachments(drafts(club.papers(), CONFIG)["france.eml"])
    assert "france-1494-spring-second-return.xlsx" in sent


def test_the_first_results_pledge_the_seed_and_never_show_it():
    club, turns = demo()
    club.play(*turns[0], absent=True)
    made = club.papers()
    page = made["public/turn-results-1494-spring.html"].decode()
    assert club.dice.pledge in page
    assert "Treasury" not in page
    texts = [words(x) if name.endswith(".pdf") else str(x) for name, x in made.items()]
    assert not any((1722).to_bytes(32).hex() in text for text in texts)


def test_text_stays_text():
    club = Club(minor_powers=())
    club.play(
        {x: f'treaty with {y} "{HOSTILE}"' for x, y in [("France", "Milan"), ("Milan", "France")]}
    )
    made = club.papers(name="War\r\nBcc: spy@example.org")
    assert b"<script>" not in made["public/turn-results-1494-spring.html"]
    assert HOSTILE in words(made["public/turn-results-1494-spring.pdf"])
    gm = Person("=?utf-8?q?=0ABcc:?=", "gm@example.org\nBcc: spy@example.org")
    draft = mail(drafts(made, replace(CONFIG, gm=gm))["france.eml"])
    assert (draft["Bcc"], draft["X-Unsent"]) == (None, "1")
    assert [x.addr_spec for x in draft["To"].addresses] == ["france@example.org"]


def test_the_prestige_record_stays_short_and_adds_up():
    club = Club()
    club.play(gm="adjust France: +1 prestige\n" * 40)
    past = club.carried.pasts["France"]
    assert len(past.entries) == ITEMISED
    assert sum(past.forward.values()) + sum(x.points for x in past.entries) == 7 + 40


def test_a_receipt_shows_a_quoted_mail_by_its_ends(tmp_path, monkeypatch):
    monkeypatch.setattr(post, "draw_turn_map", lambda scene, folder: sketch(scene))
    folder = create(tmp_path / "club", CONFIG, 1)
    typed = "A Swiss H\n> first\n> middle\n> last\nF Marseille H"
    (folder.inbox / "france.txt").write_text(typed, encoding="utf-8")
    post.write_drafts(folder)
    said = body((folder.outbox / "receipts" / "france.eml").read_bytes())
    assert "Line 2, “> first” to line 4, “> last”: not read" in said
    assert "middle" not in said and "Line 5, “F Marseille H”: read" in said


def test_drafts_for_the_opening_and_again_from_a_sealed_turn(tmp_path, monkeypatch):
    monkeypatch.setattr(post, "draw_turn_map", lambda scene, folder: sketch(scene))
    folder = create(tmp_path / "club", CONFIG, 1)
    (folder.inbox / "france.txt").write_text("A Avignon - Rome", encoding="utf-8")
    assert len(post.write_drafts(folder)) == 13 + 1 + 11
    assert "reference-tables.pdf" in attachments((folder.outbox / "club.eml").read_bytes())
    assert "REFUSED" in body((folder.outbox / "receipts" / "france.eml").read_bytes())
    (folder.inbox / "gm.txt").write_text("absent all: hold", encoding="utf-8")
    with attempt(folder) as staged:
        game, outcome = staged.turn.game, staged.outcome
        past = [staged.turn.opening, Results.of(outcome.turn.slug, game, outcome)]
        post.stage_papers(folder, staged.stage, game, outcome, past, sketch)
        staged.commit()
        staged.tidy()
    first = {x: x.read_bytes() for x in files_under(folder.outbox)}
    assert len(first) == 13
    assert {x: x.read_bytes() for x in post.write_drafts(folder)} == first


def test_an_order_of_battle_may_begin_with_a_fleet_which_has_no_list():
    club = Club({"Genoa": "F Genoa, F Ligurian Sea, G Genoa"})
    club.play()
    packet = words(club.papers()["genoa/genoa-packet-1494-spring.pdf"])
    assert "F Ligurian Sea" in packet
    assert "Genoese Crossbowmen" in packet


def test_a_power_that_must_choose_a_retreat_sees_that_army_and_nobody_else_does():
    club = Club({"France": "A Avignon", "Savoy": "A Turin"})
    club.run({"France": "A Avignon - Turin"}, "battle Turin: France wins, no losses")
    assert club.questions() == ["retreat A Turin"]
    [army] = club.last.dislodged
    packets = {x.split("/")[0]: words(pdf) for x, pdf in club.papers().items() if "packet" in x}
    assert [x for x, text in packets.items() if army.troops[0].name in text] == ["savoy"]
    assert f"{army.id} · dislodged" in packets["savoy"]


@pytest.mark.parametrize("size", ["letter", "a4"])
@pytest.mark.parametrize("lines", [1, 12, 18])
def test_the_map_shares_the_first_page_with_the_news(size, lines):
    picture = io.BytesIO()
    Image.new("RGB", (8, 8)).save(picture, "png")
    blocks = [Panel("News", [("A battle.", ())] * lines), Map("Italy")]
    paper = Document(campaign="Club", title="Results", subtitle="", readers="All", blocks=blocks)
    assert len(PdfReader(io.BytesIO(pdf(paper, picture.getvalue(), size))).pages) == 1
