"""Whatever drafts are due can be had, after any run."""

import pytest

from italianwars.campaign.create import create
from italianwars.campaign.results import Results
from italianwars.campaign.sealing import attempt
from italianwars.papers import edition
from italianwars.runner import post
from tests.papers.press import CONFIG, attachments, mail, sketch

OPENING = "The Descent: France, Return for Spring 1494"


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr(post, "draw_turn_map", lambda scene, folder: sketch(scene))
    monkeypatch.setattr(edition, "pdf", lambda *content, **size: b"%PDF")
    monkeypatch.setattr(edition, "return_workbook", lambda blank: b"PK")
    return create(tmp_path / "club", CONFIG, 1)


def run(folder, france="", gm="", plain=False):
    (folder.inbox / "france.txt").write_text(france, encoding="utf-8")
    (folder.inbox / "gm.txt").write_text(gm, encoding="utf-8")
    with attempt(folder) as staged:
        game, outcome = staged.turn.game, staged.outcome
        past = [staged.turn.opening, Results.of(outcome.turn.slug, game, outcome)]
        if not plain:
            post.stage_papers(folder, staged.stage, game, outcome, past, sketch)
        staged.commit()
        staged.tidy()


def subject(folder, name):
    return mail((folder.outbox / name).read_bytes())["Subject"]


def test_the_opening_drafts_outlast_waiting_runs(folder):
    post.write_drafts(folder)
    for gm in ("", "absent all: hold", "absent all: hold"):
        run(folder, "A Avignon - Turin", gm)
        assert subject(folder, "last-turn/france.eml") == OPENING
    post.write_drafts(folder)
    assert subject(folder, "last-turn/france.eml") == OPENING
    assert "waits for you" in subject(folder, "france.eml")


def test_a_plain_run_that_waits_gets_its_bulletin_and_battle_sheets(folder):
    run(folder, "A Avignon - Turin", "absent all: hold", plain=True)
    post.write_drafts(folder)
    assert "Bulletin" in subject(folder, "club.eml")
    assert "battle-turin.pdf" in attachments((folder.outbox / "savoy.eml").read_bytes())


def test_what_no_run_has_reached_is_not_published(folder):
    run(folder, "A Avignon - Turin", "absent all: hold", plain=True)
    answered = "absent all: hold\nbattle Turin: France wins, no losses"
    (folder.inbox / "gm.txt").write_text(answered, encoding="utf-8")
    post.write_drafts(folder)
    assert not (folder.outbox / "club.eml").exists()


def test_a_plain_run_that_seals_gets_its_results(folder):
    run(folder, gm="absent all: hold", plain=True)
    post.write_drafts(folder)
    assert "Turn Results, Spring 1494" in subject(folder, "club.eml")
    assert subject(folder, "france.eml") == "The Descent: France, Return for Summer 1494"
