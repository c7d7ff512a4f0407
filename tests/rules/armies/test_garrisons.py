"""§6.3.6 and §7.5: garrisons made from armies; and units that change sides."""

import pytest

from tests.rules.armies.field import field, men, names, play_to_spring, refusal, said, unit

TURIN = {"Savoy": "A Turin"}
ATTACKED = TURIN | {"France": "A Avignon"}


def points(trial):
    return unit(trial, "A Turin").points, unit(trial, "G Turin").points


def test_an_army_leaves_half_its_points_and_both_are_whole_in_spring():
    trial = field(TURIN, "adjust Savoy: +6d")
    trial.play({"Savoy": "A Turin detach"})
    assert (points(trial), unit(trial, "G Turin").id) == ((350, 350), "SA-2")
    assert not said(trial, "Pikes", "France")
    play_to_spring(trial)
    trial.play()
    assert points(trial) == (700, 350)


def test_it_is_half_of_the_present_points():
    trial = field(TURIN, "men SA-1.1: 0\nmen SA-1.2: 0")
    trial.play({"Savoy": "A Turin detach"})
    assert points(trial) == (250, 250)


def test_the_return_picks_the_troops_and_leaders():
    trial = field({"France": "A Turin"}, "generals France A Turin: L03, L04")
    trial.play({"France": "A Turin detach: FR-1.3, FR-1.4, FR-1.5, FR-1.8, L04"})
    assert names(trial, "G Turin") == ["Pikes", "Pikes", "Pikes", "Guns"]
    assert (unit(trial, "G Turin").commander, unit(trial, "A Turin").generals) == ("L04", ("L03",))


def test_a_troop_past_the_half_is_refused_and_the_rest_filled():
    trial = field(TURIN)
    trial.play({"Savoy": "A Turin detach: SA-1.1, SA-1.2, SA-1.3, SA-1.4"})
    assert "SA-1.4 left out (half the army is 350" in refusal(trial)
    assert points(trial) == (350, 350)


@pytest.mark.parametrize(
    ("units", "gm", "order"),
    [
        ({"France": "A Swiss"}, "", "A Swiss detach"),
        ({"France": "F Marseille"}, "", "F Marseille detach"),
        ({"France": "A Avignon"}, "rebellion Avignon: yes", "A Avignon detach"),
        ({"France": "A Lucca", "Autonomous": "G Lucca"}, "", "A Lucca detach"),
    ],
)
def test_only_an_army_detaches_and_only_into_an_empty_fortified_city(units, gm, order):
    trial = field(units, gm)
    trial.play({"France": order})
    assert trial.units("France") == [units["France"]]


@pytest.mark.parametrize(
    ("winner", "left"), [("Savoy", ["A Turin", "G Turin"]), ("France", ["A Saluzzo"])]
)
def test_a_dislodged_army_detaches_nothing(winner, left):
    trial = field(ATTACKED)
    returns = {"France": "A Avignon - Turin", "Savoy": "A Turin detach\nretreat A Turin: Saluzzo"}
    trial.play(returns, f"battle Turin: {winner} wins, no losses")
    assert trial.units("Savoy") == left


@pytest.mark.parametrize(("destroyed", "left"), [([9], 350), ([1, 2, 3, 4], 300)])
def test_an_army_retreats_into_its_city_with_up_to_350_points_and_its_leaders(destroyed, left):
    trial = field({"France": "A Turin", "Milan": "A Pavia"}, "generals France A Turin: L03, L04")
    losses = "".join(f"\nloss Turin FR-1.{number}: destroyed" for number in destroyed)
    returns = {"Milan": "A Pavia - Turin", "France": "retreat A Turin: garrison"}
    trial.play(returns, "battle Turin: Milan wins" + losses)
    garrison = unit(trial, "G Turin")
    assert trial.units("France") == ["G Turin"]
    assert (garrison.points, garrison.generals) == (left, ("L03", "L04"))


def test_a_bought_army_keeps_its_troops_and_loses_its_generals():
    trial = field(
        {"France": "A Turin", "Milan": "A Pavia"},
        "generals France A Turin: L03\nmen FR-1.1: 10\nadjust Milan: +12d",
    )
    trial.play({"Milan": "bribe 18d buy A Turin"})
    assert (men(trial, "A Turin")["MI-2.1"], unit(trial, "A Turin").generals) == (10, ())
