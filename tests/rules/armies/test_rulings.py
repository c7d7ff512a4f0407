"""The GM's rulings on rosters, leaders, hirings, works and sieges."""

import pytest

from italianwars.errors import InputError
from italianwars.reading.gm import read_gm
from tests.rules.armies.field import field, men, names, spring, unit

UNITS = {"France": "A Avignon, A Swiss, F Marseille"}


@pytest.mark.parametrize(
    "line",
    [
        "men FR-1.1: 250",
        "enlist France A Avignon: Guards",
        "after enlist France A Avignon: M1",
        "generals France A Avignon: L03, L04",
        "generals France A Avignon: nobody",
        'leader L07: active "he came of age" secret',
        "hired M1: France",
        "hired L09: nobody",
        "works Padua: 1d 50f engineer prodigy undisturbed 2",
        "works Padua: none",
        "siege Lucca: 2",
        "send A Swiss: FR-2.1, L03",
        "send A Swiss to Turin: nothing",
        "loss Turin L03: killed, L04 succeeds",
    ],
)
def test_each_form_prints_as_it_reads(line):
    trial = field(UNITS)
    assert [str(each.entry) for each in read_gm(line, trial.game, trial.state)] == [line]


def test_men_are_set_and_troops_removed_and_added():
    trial = field(UNITS, "men FR-1.1: 100\nmen FR-1.2: 0\nenlist France A Avignon: Guards")
    roster = men(trial, "A Avignon")
    assert (roster["FR-1.1"], roster["FR-1.10"], "FR-1.2" in roster) == (100, 100, False)


def test_a_general_moves_to_his_new_unit_and_commands_whatever_his_rank():
    trial = field(UNITS, "generals France A Swiss: L03, L05\ngenerals France A Avignon: L05")
    assert (unit(trial, "A Avignon").commander, unit(trial, "A Swiss").generals) == (
        "L05",
        ("L03",),
    )


@pytest.mark.parametrize(
    ("gm", "serving"),
    [
        ("leader L07: active", ("L03", "L07")),
        ("leader L03: inactive", ()),
        ("leader L03: dead", ()),
        ("leader L03: dead\nleader L03: alive", ("L03",)),
    ],
)
def test_a_leaders_standing_decides_whether_he_may_serve(gm, serving):
    trial = spring(UNITS, gm)
    trial.play({"France": "generals A Avignon: L03, L07"})
    assert unit(trial, "A Avignon").generals == serving


def test_a_ruler_ruled_dead_is_succeeded():
    assert field(UNITS, "leader L01: dead").state.court.rulers["France"] == "L02"


def test_a_lot_dismissed_leaves_its_army():
    trial = field(UNITS, "hired M1: France\nenlist France A Swiss: M1")
    assert "Bernese" in names(trial, "A Swiss")
    trial.rule("hired M1: nobody")
    assert ("Bernese" in names(trial, "A Swiss"), trial.state.forces.hired) == (False, {})


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("men FR-1.44: 5", "no roster has"),
        ("men FR-1.1: 401", "full strength of Knights is 400"),
        ("enlist France F Marseille: Guards", "a fleet has no troops"),
        ("enlist France A Swiss: M3", "no troop unit"),
        ("generals Milan A Swiss: L09", "Milan has no A Swiss"),
        ("leader L03: dead\ngenerals France A Swiss: L03", "is dead"),
        ("works Friuli: 50f", "no fortified city"),
        ("works Padua: none", "no works"),
        ("siege Avignon: 1", "no garrison"),
        ("siege Lucca: 1", "no army or fleet"),
    ],
)
def test_a_ruling_that_does_not_fit_is_an_input_error(line, message):
    with pytest.raises(InputError, match=message):
        field(UNITS, line)
