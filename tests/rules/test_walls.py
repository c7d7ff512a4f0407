"""§4.4: raising walls. Venice starts with 9d."""

import pytest

from italianwars.rules.walls import Fortify, WorksRolled
from tests.rules.armies.field import field, play_to_spring, said, spring

ENGINEER = "hired M3: Venice"
FAIL = "roll fortify Padua: 1"


def score(trial):
    (rolled,) = trial.events(WorksRolled)
    return rolled.score


@pytest.mark.parametrize(
    ("order", "gm", "bonus"),
    [
        ("50f", "", 1),
        ("200f", "", 4),
        ("50f engineer", ENGINEER, 6),
        ("50f", ENGINEER, 1),
        ("50f prodigy", "modifier Venice: architect +2", 3),
        ("50f prodigy", "modifier Venice: architect +5", 6),
        ("50f engineer prodigy", f"{ENGINEER}\nmodifier Venice: architect +2", 8),
        ("100f", "modifier Venice: fortify -1", 1),
    ],
)
def test_the_die_and_its_modifiers_must_reach_ten(order, gm, bonus):
    for face, level in ((9 - bonus, 1), (10 - bonus, 2)):
        trial = spring({}, gm)
        trial.play({"Venice": f"fortify Padua {order}"}, f"roll fortify Padua: {face}")
        assert trial.state.walls["Padua"] == level


def test_failed_works_go_on_without_more_money_and_gain_one_a_turn():
    trial = spring({})
    trial.play({"Venice": "fortify Padua 100f"}, FAIL)
    trial.play(gm=FAIL)
    assert score(trial) == 4
    trial.play(gm="roll fortify Padua: 6")
    assert said(trial, "+2 for 1d spent, +2 for undisturbed work: 10")
    assert (trial.state.walls["Padua"], trial.florins("Venice")) == (2, 800)
    assert not trial.state.forces.works


@pytest.mark.parametrize(
    ("begins", "ends"),
    [
        ("place Milan: A Padua", "remove Milan: A Padua"),
        ("rebellion Padua: yes", "rebellion Padua: no"),
        ("famine Padua: yes", "famine Padua: no"),
    ],
)
def test_interference_stops_the_roll_and_resets_the_count(begins, ends):
    trial = field({}, "works Padua: 100f undisturbed 3")
    trial.play(gm=begins)
    assert not trial.events(WorksRolled)
    trial.play(gm=f"{ends}\n{FAIL}")
    assert score(trial) == 3


def test_losing_the_city_ends_the_works_and_its_level_stays():
    trial = field({}, "walls Padua: 3\nworks Padua: 9d\ncontrol Padua: Milan")
    trial.play()
    assert (trial.state.forces.works, trial.state.walls["Padua"]) == ({}, 3)


def test_next_spring_more_money_adds_and_last_years_engineer_is_gone():
    trial = field({}, f"{ENGINEER}\nworks Padua: 50f engineer", "1494-winter")
    trial.play(gm=FAIL)
    assert score(trial) == 7
    trial.play({"Venice": "fortify Padua 100f"}, FAIL)
    assert score(trial) == 1 + 3 + 1


def test_one_level_at_a_time():
    trial = spring({})
    trial.play({"Venice": "fortify Padua 9d"})
    play_to_spring(trial)
    assert trial.state.walls["Padua"] == 2


@pytest.mark.parametrize(
    ("order", "reason"),
    [
        ("Padua 120f", "multiple of 50f"),
        ("Padua 0f", "multiple of 50f"),
        ("Padua 10d", "the treasury holds 9d"),
        ("Padua 50f engineer", "no engineer"),
        ("Padua 50f prodigy", "no prodigy"),
        ("Milan 50f", "does not control Milan"),
        ("Friuli 50f", "no fortified city"),
        ("Venice 50f", "highest level"),
    ],
)
def test_refused_works_cost_nothing(order, reason):
    trial = spring({}, "walls Venice: 5")
    trial.play({"Venice": f"fortify {order}"})
    ((why, rule),) = trial.refusals().values()
    assert reason in why
    assert (rule, trial.florins("Venice"), trial.state.forces.works) == ("§4.4", 900, {})


def test_works_start_only_in_spring():
    trial = field({})
    trial.play({"Venice": "fortify Padua 50f"})
    assert (len(trial.refusals()), trial.florins("Venice")) == (1, 900)


def test_every_city_offered_is_accepted():
    trial = spring({}, "walls Venice: 5")
    cities = [x.area for x in Fortify.legal(trial.game, trial.state, "Venice")]
    trial.play({"Venice": "\n".join(f"fortify {city} 50f" for city in cities)})
    assert [event.area for event in trial.events(WorksRolled)] == cities
    assert "Padua" in cities
    assert "Venice" not in cities
