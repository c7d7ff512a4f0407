import pytest

from italianwars.core.state import Rebellion
from italianwars.rules.turmoil import ThrownIntoTurmoil
from tests.kit import Trial


def summer(units, gm="", **settings):
    return Trial(units, turn="1494-summer", **settings).rule(f"adjust France: +22d\n{gm}")


@pytest.mark.parametrize(("area", "ducats", "city"), [("Pavia", 15, True), ("Verona", 9, False)])
def test_a_rebellion_costs_more_at_home_and_takes_an_empty_fortress(area, ducats, city):
    trial = summer({}, "control Verona: Milan")
    trial.play({"France": f"rebel {area}"})
    assert trial.state.rebellions == {area: Rebellion("Milan", city)}
    assert trial.state.control[area] == "Milan"
    assert trial.florins("France") == 3000 - ducats * 100
    assert not any("France" in told for told in trial.told("Milan"))


def test_none_rises_in_a_garrisoned_venice_at_home_or_where_nobody_rules():
    trial = summer({"Venice": "G Venice"})
    trial.play({"France": "rebel Venice\nrebel Avignon\nrebel Lucca\npacify Milan"})
    assert (len(trial.refusals()), trial.florins("France")) == (4, 3000)


def test_pacifying_costs_twelve_ducats_however_often_it_is_written():
    trial = summer({}, "rebellion Avignon: yes")
    trial.play({"France": "pacify Avignon\npacify Avignon"})
    assert (trial.state.rebellions, trial.florins("France")) == ({}, 1800)


@pytest.mark.parametrize(
    ("area", "order", "ends"),
    [
        ("Como", "A Como H", True),
        ("Como", "", True),
        ("Como", "A Como - Rome", True),
        ("Como", "A Como S A Milan", False),
        ("Pavia", "A Pavia H", False),
    ],
)
def test_the_controller_puts_rebels_down_by_holding_unless_they_have_the_city(area, order, ends):
    trial = summer({"Milan": f"A {area}, A Milan"}, f"rebellion {area}: yes")
    trial.play({"Milan": order})
    assert (area not in trial.state.rebellions) == ends


def test_marching_in_is_not_yet_holding():
    trial = summer({"Milan": "A Milan"}, "rebellion Como: yes")
    trial.play({"Milan": "A Milan - Como"})
    assert "Como" in trial.state.rebellions


def test_rebels_in_a_city_fall_to_a_siege():
    trial = summer({"Milan": "A Pavia"}, "rebellion Pavia: yes")
    trial.play({"Milan": "A Pavia besiege"})
    assert "Pavia" in trial.state.rebellions
    trial.play({"Milan": "A Pavia besiege"})
    assert not trial.state.rebellions


def test_rebels_support_an_invader_whose_entry_frees_them():
    units = {"Milan": "A Pavia", "Savoy": "A Turin"}
    trial = summer(units, "rebellion Pavia: yes", battles="strength")
    trial.play({"Savoy": "A Turin - Pavia", "Milan": "retreat A Pavia: Milan"})
    assert (trial.units("Savoy"), trial.state.rebellions) == (["A Pavia"], {})


def test_a_retreat_into_the_province_frees_it():
    units = {"France": "A Avignon, A Swiss", "Savoy": "A Turin"}
    trial = summer(units, "rebellion Como: yes", battles="strength")
    attack = "A Avignon - Turin\nA Swiss S A Avignon - Turin"
    trial.play({"France": attack, "Savoy": "retreat A Turin: Como"})
    assert not trial.state.rebellions


def test_a_unit_bought_there_frees_it_but_one_that_was_there_all_along_does_not():
    trial = summer({"Savoy": "A Como", "France": "A Turin"}, "rebellion Como: yes")
    trial.play()
    assert "Como" in trial.state.rebellions
    trial.play({"France": "bribe 18d buy A Como"})
    assert not trial.state.rebellions


def test_in_turmoil_each_province_rebels_by_its_kind():
    gm = "control Como: Savoy\ncontrol Parma: Savoy\ndebt Savoy: 9d due Summer 1494"
    trial = summer({"Savoy": "A Turin, A Como"}, gm)
    faces = {"Turin": 1, "Savoy": 3, "Como": 4, "Parma": 5}
    trial.play(gm="\n".join(f"roll rebellion {area}: {face}" for area, face in faces.items()))
    [turmoil] = trial.events(ThrownIntoTurmoil)
    needs = {test.area: test.rebels_on for test in turmoil.rolls}
    assert needs == {"Turin": 1, "Savoy": 2, "Como": 3, "Parma": 5}
    assert set(trial.state.rebellions) == {"Turin", "Parma"}


@pytest.mark.parametrize(("debtors", "falls"), [(["Savoy"], True), (["Savoy", "Milan"], False)])
def test_in_turmoil_a_besieged_garrison_surrenders_unless_its_besieger_is_too(debtors, falls):
    trial = summer({"Savoy": "G Turin", "Milan": "A Turin"}, "walls Turin: 5")
    trial.play({"Milan": "A Turin besiege"})
    trial.play(gm="\n".join(f"debt {power}: 90d due Fall 1494" for power in debtors))
    assert ("Turin" not in trial.state.garrisons) == falls
    assert trial.state.control["Turin"] == ("Milan" if falls else "Savoy")
