import csv
import io

import pytest

from italianwars.analysis import study as studying
from italianwars.analysis.balance import game_for, in_words, summary, wilson
from italianwars.analysis.comparison import compare
from italianwars.analysis.study import Fate
from italianwars.plots.canvas import chart_axes
from italianwars.plots.intervals import interval_chart
from tests.campaign.club import child, command, edit, snapshot

SMALL = ("--games", 3, "--years", 1)


def rows_of(*words):
    status, said = command("simulate", *words, "--csv", "--workers", 1)
    assert status == 0, said
    return list(csv.DictReader(io.StringIO(said)))


def test_a_seed_gives_the_same_games_whatever_the_workers():
    alone = rows_of(*SMALL, "--seed", 7)
    shared = child("simulate", *SMALL, "--seed", 7, "--csv", "--workers", 2, PYTHONHASHSEED="5")
    assert list(csv.DictReader(io.StringIO(shared.stdout.decode()))) == alone
    assert rows_of(*SMALL, "--seed", 8) != alone
    assert len(alone) == 3 * 12
    for number in "123":
        game = [row for row in alone if row["game"] == number]
        best = max(int(row["victory_points"]) for row in game)
        assert sum(float(row["win"]) for row in game) == pytest.approx(1)
        assert all((row["win"] != "0.0") == (int(row["victory_points"]) == best) for row in game)


def test_it_plays_a_campaigns_tables_and_settings_and_leaves_it_be(new_club):
    club = new_club("seasons=3", "minor_powers=Genoa, Savoy")
    edit(club.root / "data" / "start-1494.csv", "\nFrance,", "\nFrance,90")
    before = snapshot(club.root)
    rows = rows_of(club.root, "--games", 1, "--years", 1, "--set", "Minor Powers=Genoa")
    assert (len(rows), rows[0]["last_turn"]) == (9, "1494-fall")
    assert int(rows[0]["florins"]) > 300_00
    assert game_for(club.root).settings.minor_powers == ("Genoa", "Savoy")
    assert snapshot(club.root) == before


@pytest.mark.parametrize(
    ("words", "said"),
    [(("--set", "cards=maybe"), "maybe"), (("--games", 0), "games"), (("nowhere",), "nowhere")],
)
def test_bad_options_are_refused(words, said):
    status, message = command("simulate", *words)
    assert status == 2
    assert said in message


def test_a_broken_invariant_is_reported(monkeypatch):
    monkeypatch.setattr(studying, "broken", lambda game, before, sealed: ["two popes"])
    status, said = command("simulate", "--games", 1, "--years", 1)
    assert status == 1
    assert "Game 1, Fall 1494: two popes." in said
    assert "Papal States" in said


@pytest.mark.parametrize(
    ("share", "games", "interval"),
    [(0.5, 100, (0.4038, 0.5962)), (0, 10, (0, 0.2775)), (1, 10, (0.7225, 1))],
)
def test_wilsons_interval(share, games, interval):
    assert wilson(share, games) == pytest.approx(interval, abs=1e-4)


def test_the_summary():
    fates = [Fate(n, "Milan", "", n == 0, n < 3, n < 2, 4 * n, 0, 0) for n in range(4)]
    assert [each.mean for each in summary(fates)] == [0.25, 0.75, 0.5, 6]
    # 0, 4, 8 and 12 have a standard error of 2.58.
    assert dict(zip(*in_words(summary(fates)), strict=True))["victory points"] == "6.0 (0.9-11.1)"


def test_variants_are_compared_in_one_chart():
    compared = compare({"All": [], "Majors": ["minor_powers=none"]}, games=1, years=1)
    axes = interval_chart(chart_axes(), compared, "wins")
    assert {line.get_label(): len(line.get_xdata()) for line in axes.lines} == {
        "All": 12,
        "Majors": 8,
    }


def test_workers_play_a_house_rule_too():
    game = game_for(None, ["house_rules=quick-game"])
    assert studying.study(game, 2, 1, 0, workers=2) == studying.study(game, 2, 1, 0, workers=1)
