import pytest

from tests.kit import Trial


def spring(units=None, gm=""):
    return Trial(units, turn="1495-spring").rule(gm)


def test_each_unit_kept_or_built_costs_three_ducats():
    trial = spring(gm="adjust Venice: +7d")
    trial.play({"Venice": "build F Venice\nF Venice - Upper Adriatic"})
    assert trial.florins("Venice") == 1600 - 5 * 300
    assert "F Upper Adriatic" in trial.units("Venice")


def test_when_money_runs_short_units_are_kept_in_the_order_listed_before_any_build():
    trial = spring()
    trial.play({"Milan": "build G Milan\nA Pavia H\nA Milan H\nA Cremona H"})
    assert trial.units("Milan") == ["A Milan", "A Pavia"]
    assert trial.refusals()["build G Milan"] == ("it needs 3d and the treasury holds 0d", "§8.5")


def test_an_absent_power_pays_while_it_can():
    trial = spring()
    trial.play(gm="absent all: hold", absent=True)
    assert (len(trial.units("France")), trial.florins("France")) == (2, 200)


def test_a_disbanded_unit_is_not_paid():
    trial = spring(gm="adjust Florence: +3d")
    trial.play({"Florence": "disband F Pisa"})
    assert (trial.units("Florence"), trial.florins("Florence")) == (["A Arezzo", "A Florence"], 300)


@pytest.mark.parametrize(
    ("gm", "lines", "reason"),
    [
        ("control Lucca: Florence", "build A Lucca", "not a home province"),
        ("control Pisa: Milan", "build A Pisa", "not controlled"),
        ("", "build A Pistoia", "no city"),
        ("famine Pisa: yes", "build A Pisa", "famine"),
        ("rebellion Pisa: yes", "build A Pisa", "rebellion"),
        ("", "build F Florence", "not a port"),
        ("place Milan: A Pisa", "build F Pisa", "taken"),
        ("", "build A Pisa\nbuild G Pisa", "already built or disbanded"),
        ("place Florence: F Pisa", "disband F Pisa\nbuild A Pisa", "already built or disbanded"),
    ],
)
def test_a_build_that_is_not_allowed_costs_nothing(gm, lines, reason):
    trial = spring({}, gm)
    trial.play({"Florence": lines})
    [(order, (why, rule))] = trial.refusals().items()
    assert (order, rule) == (lines.splitlines()[-1], "§4.2")
    assert reason in why
    assert trial.florins("Florence") == 600 - 300 * len(trial.units("Florence"))


def test_no_army_in_venice_and_no_garrison_without_walls():
    trial = spring({})
    trial.play({"Venice": "build A Venice\nbuild G Dalmatia\nbuild A Dalmatia"})
    assert set(trial.refusals()) == {"build A Venice", "build G Dalmatia"}
    assert trial.units("Venice") == ["A Dalmatia"]


def test_builds_wait_for_spring():
    trial = Trial({}, turn="1495-summer")
    trial.play({"Venice": "build A Padua"})
    assert trial.refusals() == {"build A Padua": ("units are built only in Spring", "§4.2")}
