"""Running, waiting, freezing and undoing."""

import subprocess
import sys

import pytest

from italianwars import InputError
from italianwars.campaign.entering import append_gm_lines, save_return
from italianwars.campaign.folder import Folder
from italianwars.campaign.open_turn import OpenTurn
from italianwars.campaign.sealing import attempt
from italianwars.core.calendar import FIRST_TURN, Turn
from tests.campaign.club import ALL_HOLD, BATTLE, RESULT, Club, edit, snapshot


def test_a_waiting_run_prints_the_lines_to_type_and_changes_only_the_stamp(club):
    before = snapshot(club.send(**BATTLE).root)
    assert "battle Turin: France wins" in club.run(expect=3)
    changed = dict(before.items() ^ snapshot(club.root).items())
    stamps = {"inbox/.turn.json", "spares/stamp.json"}
    assert {name for name in changed if not name.startswith("outbox/")} == stamps
    assert [row["name"] for row in club.table("questions")] == ["battle Turin"]


def test_sealing_moves_the_inbox_into_the_record_byte_for_byte(club):
    (club.inbox / "Venice.TXT").write_bytes("all hold # Forlì\r\n".encode("utf-16"))
    sent = club.send(**BATTLE).rule(RESULT).sent()
    assert "Summer 1494 is open" in club.run()
    assert (club.sealed(), club.sent()) == (["1494-spring"], {})
    assert snapshot(club.spring / "inbox") == sent


def test_only_the_open_turn_can_be_run(club):
    club.send(gm=ALL_HOLD).do("run", "--plain", "--turn", "Spring 1494")
    club.send(gm=ALL_HOLD)
    assert "already sealed" in club.refuses("run", "--plain", "--turn", "1494-spring")
    assert "not open" in club.refuses("run", "--plain", "--turn", "1494-fall")
    assert "not a turn" in club.refuses("run", "--plain", "--turn", "")


def test_bad_input_is_refused_before_any_notebook_starts(club):
    (club.root / "notebooks" / "season.ipynb").unlink()
    assert "gm.txt, line 2" in club.send(gm=ALL_HOLD + "fiddlesticks\n").refuses("run")


def test_a_finished_game_runs_no_more(club):
    assert "game is over" in club.play("end game\n")
    assert "game is over" in club.send(gm=ALL_HOLD).refuses("run", "--plain")
    assert "seed.txt" in club.do("verify")
    assert club.table("questions") == []


def test_a_changed_seed_or_state_is_not_played_on_from(played):
    edit(played.root / "seed.txt", "0001\n", "0002\n")
    assert "not the seed" in played.refuses("run", "--plain")
    edit(played.root / "seed.txt", "0002\n", "0001\n")
    edit(played.turns / "1494-summer" / "state.json", '"over": false', '"over":  false')
    assert "has changed" in played.refuses("run", "--plain")
    played.do("undo")
    played.run()


def test_a_run_reads_no_turn_but_the_last(played):
    for file in played.spring.rglob("*.*"):
        file.unlink()
    assert "Fall 1494 is sealed" in played.play()


def test_a_return_that_arrives_during_the_run_stops_the_seal(club):
    with attempt(Folder.open(club.send(gm=ALL_HOLD).root)) as staged:
        club.send(milan="A Milan H\n")
        with pytest.raises(InputError, match=r"inbox/milan\.txt: it changed"):
            staged.commit()
    assert (club.sealed(), sorted(club.sent())) == ([], ["gm.txt", "milan.txt"])


def test_check_shows_each_line_and_changes_nothing(club):
    club.send(france="a avi --> tur\n", florence="A Flo - Pis\n")
    before, said = snapshot(club.root), club.do("check")
    assert snapshot(club.root) == before
    for expected in (
        "A Avignon - Turin",
        "line Florence 1: A Florence - Pisa",
        "absent Milan: hold",
    ):
        assert expected in said
    said = club.send(gm="fiddlesticks\n").refuses("check")
    assert "gm.txt, line 1" in said
    assert "A Avignon - Turin" in said


def test_check_imports_nothing_heavy(played):
    script = (
        "import sys; from italianwars.cli import app\n"
        "app(['check', sys.argv[1]], standalone_mode=False)\n"
        "print({'pandas', 'numpy', 'matplotlib', 'papermill', 'openpyxl'} & set(sys.modules))"
    )
    line = [sys.executable, "-c", script, played.send(france="A Swiss H\n").root]
    assert subprocess.run(line, capture_output=True, check=True).stdout.split()[-1] == b"set()"


def test_missing_returns_and_unclear_lines_freeze_nothing(club):
    club.send(florence="A Flo - Pis\n").run(expect=3)
    club.send(gm=ALL_HOLD).run(expect=3)
    club.send(florence="A Florence H\n", milan="").run()


@pytest.mark.parametrize(
    ("change", "named"),
    [
        (lambda club: club.send(france=BATTLE["france"] + "A Swiss H\n"), "France's"),
        (lambda club: club.send(milan=""), "Milan's Return"),
        (lambda club: edit(club.root / "data/areas.csv", "\n", "\n\n"), "data/areas.csv"),
        (lambda club: edit(club.config, "cards = false", "cards = true"), "the setting cards"),
    ],
)
def test_after_a_battle_is_called_a_change_needs_reopen(club, change, named):
    club.send(**BATTLE).run(expect=3)
    change(club)
    said = club.refuses("run", "--plain")
    assert named in said
    assert "reopen" in said
    club.rule("reopen\n").run(expect=3)


def test_each_reopen_allows_one_change_and_must_stay(club):
    club.send(**BATTLE).run(expect=3)
    club.rule("reopen\n").run(expect=3)  # not spent, as nothing has changed
    club.send(milan="").run(expect=3)
    club.send(venice="").refuses("run", "--plain")
    (club.inbox / "venice.txt").unlink()
    assert "taken out" in club.send(gm=ALL_HOLD).refuses("run", "--plain")
    club.rule("reopen\nreopen\n" + RESULT).send(venice="").run()


def test_saving_a_frozen_return_again_is_no_change(club):
    club.send(**BATTLE).run(expect=3)
    (club.inbox / "france.txt").write_bytes("A Avignon - Turin \r\n\r\n".encode("utf-16"))
    club.rule(RESULT).run()


def test_first_spring_results_freeze_only_the_first_returns(tmp_path):
    club = Club.new(tmp_path / "club", "spring_returns=2")
    club.send(france="", gm=ALL_HOLD).run(expect=3)
    club.send(france="borrow 5d for 1 year\n").refuses("run", "--plain")
    club.send(**{"france": "", "france second": BATTLE["france"]}).run(expect=3)
    assert "second Return" in club.send(**{"france second": ""}).refuses("run", "--plain")


def test_an_answer_to_a_battle_that_has_changed_is_not_used(club):
    club.send(**BATTLE).run(expect=3)
    club.send(france=BATTLE["france"] + "A Swiss S A Avignon - Turin\n").rule(RESULT + "reopen\n")
    assert "gm.txt, line 2" in club.run(expect=3)


def test_undo_restores_everything_and_gives_the_same_turn_again(played):
    before = snapshot(played.turns)
    played.send(venice="give Milan 1d\n")
    played.do("undo")
    played.do("undo")
    assert played.sealed() == []
    assert played.sent() == snapshot(played.root / "undone" / "1494-spring-1" / "inbox")
    played.run()
    played.run()
    after = snapshot(played.turns)
    for part in ("state.json", "dice.json", "postings.csv", "events.json"):
        assert all(after[name] == before[name] for name in before if name.endswith(part))
    assert played.sent() == {"venice.txt": b"give Milan 1d\n"}
    played.do("verify")


def test_undo_keeps_every_undone_record_and_the_freeze(club):
    assert "none to undo" in club.refuses("undo")
    club.send(**BATTLE).run(expect=3)
    club.rule(RESULT)
    for number in (1, 2):
        club.run()
        record = snapshot(club.spring)
        club.do("undo")
        assert snapshot(club.root / "undone" / f"1494-spring-{number}") == record
    assert "reopen" in club.send(france="").refuses("run", "--plain")


def test_the_desk_s_lines_are_checked_and_go_to_their_own_turn_only(club):
    folder = Folder.open(club.send(france=BATTLE["france"]).root)
    append_gm_lines(folder, FIRST_TURN, ["absent all: hold"])
    with pytest.raises(InputError, match="line 2"):
        append_gm_lines(folder, FIRST_TURN, ["battle Turin: Venice wins"])
    with pytest.raises(InputError, match="not open"):
        append_gm_lines(folder, Turn(1495), ["reopen"])
    append_gm_lines(folder, FIRST_TURN, [RESULT.strip()])
    assert club.sent()["gm.txt"].decode() == ALL_HOLD + RESULT


def test_a_saved_return_replaces_whatever_was_sent(club):
    folder = Folder.open(club.root)
    (club.inbox / "france v3.csv").write_text("A Swiss H\n", encoding="utf-8")
    assert save_return(folder, FIRST_TURN, "Papal States", "") == "papal-states.txt"
    for text in ("A Avignon H\n", "A Avignon - Turin\n"):
        assert save_return(folder, FIRST_TURN, "France", text) == "france v2.txt"
        assert [sent.text for sent in OpenTurn(folder).sent if sent.power == "France"] == [text]
    assert "france v3.csv" in club.sent()


def test_a_line_answer_cannot_rewrite_a_frozen_return_unless_the_turn_is_reopened(club):
    club.send(**BATTLE).run(expect=3)
    said = club.rule("line France 1: A Avignon - Provence\n").refuses("run", "--plain")
    assert "line 1 of France's Return" in said
    assert "Summer 1494 is open" in club.rule("reopen\n").run()


def test_a_question_before_the_second_returns_does_not_freeze_them(tmp_path):
    club = Club.new(tmp_path / "club", "spring_returns=2", "cards=true")
    club.send(genoa="play 23 on Savoy\n", savoy="", gm=ALL_HOLD + "deal 23: Genoa\n")
    assert "card 23: accept" in club.run(expect=3)
    club.rule("card 23: accept\n").run(expect=3)
    club.send(**{"genoa second": "A Genoa H\n", "savoy second": ""}).run()
