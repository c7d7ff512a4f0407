"""§20: losses."""

import pytest

from italianwars.core.units import Troop
from italianwars.errors import InputError
from italianwars.rules.battles.losses import Loss, casualty
from tests.rules.armies.field import field, men, said, unit

# Hits down, stands across, as §20.3 prints them.
PRINTED = """
50 25 17 12 10  8
 - 50 35 25 20 16
 -  - 50 38 30 25
 -  -  - 50 40 33
 -  -  -  - 50 42
 -  -  -  -  - 50
"""
CELLS = [
    (hits, stands, int(cell))
    for hits, row in enumerate(PRINTED.strip().splitlines(), 1)
    for stands, cell in enumerate(row.split(), 1)
    if cell != "-"
]
UNITS = {"France": "A Avignon, A Swiss", "Savoy": "A Turin"}
RETURNS = {
    "France": "A Avignon - Turin\nA Swiss S A Avignon - Turin\nsend A Swiss: FR-2.1",
    "Savoy": "retreat A Turin: Saluzzo",
}


def fought(result, *losses, rulings=""):
    trial = field(UNITS, rulings)
    lines = [f"battle Turin: {result}", *(f"loss Turin {loss}" for loss in losses)]
    trial.play(RETURNS, "\n".join(lines))
    return trial


def wiped_out(battle, unit_id):
    return "".join(f"loss {battle} {unit_id}.{n}: destroyed\n" for n in range(1, 10))


@pytest.mark.parametrize(("hits", "stands", "percent"), CELLS)
def test_every_cell_of_the_table_and_its_double(hits, stands, percent):
    troop = Troop("FR-1.1", "T", "Foot", "infantry", stands, 1000, 1000, 100)
    assert casualty(troop, Loss("", "", "", hits), won=True).men_lost == 10 * percent
    assert casualty(troop, Loss("", "", "", hits, True), won=True).men_lost == 20 * percent


def test_hits_take_present_men_to_the_nearest_with_halves_up_and_points_follow():
    trial = fought("France wins", "FR-1.1: 1 hit", rulings="men FR-1.1: 250")
    knights = unit(trial, "A Turin").troops[0]
    assert (knights.men, knights.points) == (207, 52)  # 17% of 250 is 42.5
    assert said(trial, "lost 43 of 250 men (1 hit on 3 stands: 17%)", "France")


def test_a_second_shaken_doubles_the_loss():
    trial = fought("France wins", "FR-1.1: 2 hits, shaken twice", "FR-1.2: 3 hits, shaken twice")
    assert men(trial, "A Turin")["FR-1.1"] == 120
    assert "FR-1.2" not in men(trial, "A Turin")


def test_guns_are_lost_whole_or_not_at_all():
    trial = fought("France wins", "FR-1.8: 2 hits", "FR-1.9: destroyed")
    assert (men(trial, "A Turin")["FR-1.8"], unit(trial, "A Turin").points) == (8, 650)


@pytest.mark.parametrize(
    ("result", "returned"),
    [
        ("France wins", {"FR-1.6": 750, "FR-2.1": 400}),
        ("Savoy wins", {"SA-1.6": 1000}),
        ("draw", {}),
    ],
)
def test_troops_that_fled_return_only_to_the_winner(result, returned):
    trial = fought(result, "FR-1.6: 2 hits, fled", "FR-2.1: fled", "SA-1.6: fled")
    left = {troop.id: troop.men for each in trial.state.units() for troop in each.troops}
    assert {each: left[each] for each in ("FR-1.6", "FR-2.1", "SA-1.6") if each in left} == returned


def test_a_later_loss_line_replaces_an_earlier():
    trial = fought("France wins", "FR-1.3: 9 hits", "FR-1.3: 1 hit")
    assert men(trial, "A Turin")["FR-1.3"] == 920


def test_every_bad_loss_line_is_reported_at_once():
    with pytest.raises(InputError) as caught:
        fought("draw", "FR-1.1: 4 hits", "FR-2.2: 1 hit", "L03: killed", "FR-1.2: 1 hit")
    problems = caught.value.problems
    assert [problem.place for problem in problems] == [f"gm.txt, line {n}" for n in (2, 3, 4)]
    assert "more hits than its stands, 3" in problems[0].what
    assert "FR-2.2 was not at the battle" in problems[1].what


@pytest.mark.parametrize(
    ("generals", "loss", "heir"),
    [
        ("L03, L05, L04, L06", "L03: killed", "L06"),
        ("L03, L05, L04", "L03: killed", "L04"),
        ("L03", "L03: killed", ""),
        ("L03, L05, L06", "L03: killed, L05 succeeds", "L05"),
        ("L06, L03", "L03: killed", "L06"),
    ],
)
def test_a_fallen_commander_is_followed_by_the_highest_rank_or_the_gms_choice(generals, loss, heir):
    trial = fought("France wins", loss, rulings=f"generals France A Avignon: {generals}")
    army = unit(trial, "A Turin")
    assert (army.commander, trial.state.forces.dead) == (heir, {"L03"})
    assert "L03" not in army.generals
    assert said(trial, "Tremoille fell at the battle of Turin")


def test_a_successor_must_be_with_the_unit():
    with pytest.raises(InputError, match="L06 is not a surviving general"):
        fought("draw", "L03: killed, L06 succeeds", rulings="generals France A Avignon: L03, L04")


def test_a_ruler_who_falls_is_followed_by_his_heir():
    trial = fought("France wins", "L01: killed", rulings="generals France A Avignon: L01")
    assert trial.state.court.rulers["France"] == "L02"
    assert said(trial, "killed at the battle of Turin")


@pytest.mark.parametrize("winner", ["France", "Savoy"])
def test_an_army_with_no_troops_is_removed_and_does_not_retreat(winner):
    trial = field(UNITS)
    trial.play(RETURNS, f"battle Turin: {winner} wins\n" + wiped_out("Turin", "SA-1"))
    assert trial.units("Savoy") == []


BORDER = {"France": "A Avignon, A Swiss", "Savoy": "A Turin", "Milan": "A Pavia"}
CLASH = {
    "France": "A Avignon - Turin\nA Swiss S A Avignon - Turin",
    "Savoy": "A Turin - Avignon\nretreat A Turin: Saluzzo",
    "Milan": "A Pavia - Turin",
}
FIRST = "battle Avignon/Turin: France wins\n"


def second_french_side(trial):
    assert trial.questions() == ["battle Turin"]
    return next(side for side in trial.last.questions[0].about.sides if side.power == "France")


def test_losses_count_in_a_second_battle_of_the_season():
    trial = field(BORDER)
    losses = "loss Avignon/Turin FR-1.1: 3 hits\nloss Avignon/Turin FR-2.3: destroyed"
    trial.run(CLASH, f"send A Swiss: FR-2.3, FR-2.6\n{FIRST}{losses}")
    side = second_french_side(trial)
    assert (side.army.points, side.supports[0].force.points) == (650, 50)


def test_a_new_list_for_the_second_battle_leaves_the_first_result_standing():
    trial = field(BORDER)
    gm = f"{FIRST}loss Avignon/Turin FR-2.1: destroyed\n"
    trial.run(CLASH, gm)
    trial.run(CLASH, gm + "send A Swiss to Turin: FR-2.4, FR-2.5")
    assert [t.id for t in second_french_side(trial).supports[0].force.troops] == [
        "FR-2.4",
        "FR-2.5",
    ]


def test_an_army_with_no_troops_concedes_its_next_battle_unasked():
    trial = field(BORDER)
    trial.play(CLASH, FIRST + wiped_out("Avignon/Turin", "FR-1"))
    assert (trial.units("France"), trial.units("Milan")) == (["A Swiss"], ["A Turin"])
