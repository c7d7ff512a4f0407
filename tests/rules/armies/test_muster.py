"""§7.2: orders of battle."""

import random

import pytest

from italianwars.core.manifests import TroopType
from italianwars.rules.armies.muster import LeftIdle, Mustered
from italianwars.rules.armies.rosters import (
    Billet,
    as_troop_type,
    draw_up_roster,
    free_troops,
    pack,
    points_of,
)
from tests.kit import Trial, starter_tables
from tests.rules.armies.field import field, names, play_to_spring, refusal, said, spring, unit

STANDARD = ["Knights"] * 2 + ["Pikes"] * 3 + ["Bows"] * 2 + ["Guns"] * 2
FRANCE = {"France": "A Avignon"}
TWO_ARMIES = {"France": "A Avignon, A Swiss"}


def test_every_unit_opens_at_full_points_with_ids_of_its_own():
    units = Trial().state.units()
    assert {(each.kind, each.points) for each in units} == {("A", 700), ("G", 350), ("F", 0)}
    ids = [each.id for each in units] + [troop.id for each in units for troop in each.troops]
    assert len(ids) == len(set(ids))
    assert sorted(each.id for each in units if each.power == "France") == ["FR-1", "FR-2", "FR-3"]


def test_an_army_with_no_list_is_the_standard_one_and_its_power_is_told():
    trial = spring(FRANCE)
    trial.play()
    assert names(trial, "A Avignon") == STANDARD
    assert [t.id for t in unit(trial, "A Avignon").troops] == [f"FR-1.{n}" for n in range(1, 10)]
    assert said(trial, "the program chose the troops", "France")


def test_a_full_list_is_followed_as_written():
    trial = spring(FRANCE)
    trial.play({"France": "muster A Avignon: 4 Knights, 3 Guards"})
    assert names(trial, "A Avignon") == ["Knights"] * 4 + ["Guards"] * 3
    assert not trial.refusals()


def test_a_short_list_is_filled_and_the_filling_named():
    trial = spring(FRANCE)
    trial.play({"France": "muster A Avignon: 4 Knights, 2 Guards"})
    (mustered,) = trial.events(Mustered)
    assert unit(trial, "A Avignon").points == 700
    assert names(trial, "A Avignon")[6:] == list(mustered.filled) != []
    assert said(trial, "The program filled the list with", "France")


@pytest.mark.parametrize(
    ("listed", "refused", "reason"),
    [
        ("5 Guards", "2 Guards", "half the points must come from the core list"),
        ("3 Guns", "1 Guns", "at most 2 of Guns"),
        ("4 Knights, 4 Pikes", "1 Pikes", "800 points, of 700"),
        ("Musketeers", "Musketeers", "needs the innovation Musket"),
        ("Reiters", "Reiters", "needs the innovation Pistol"),
        ("M1", "M1", "has not hired Bernese"),
    ],
)
def test_what_breaks_a_limit_is_refused_alone_and_the_army_is_still_whole(listed, refused, reason):
    trial = spring(FRANCE)
    trial.play({"France": f"muster A Avignon: {listed}"})
    assert refusal(trial).startswith(f"{refused} left out")
    assert reason in refusal(trial)
    assert unit(trial, "A Avignon").points == 700


def test_mercenaries_stop_at_the_allowance_and_the_total_is_the_nearest_below():
    trial = spring(FRANCE, "hired M1: France\nhired M2: France")
    trial.play({"France": "muster A Avignon: M1, M2"})
    assert "the allowance is 200" in refusal(trial)
    assert unit(trial, "A Avignon").points == 670  # 120, and the rest in fifties
    assert [event.names for event in trial.events(LeftIdle)] == [("Stradiots",)]


def test_a_garrison_has_half_the_points_and_half_the_allowance():
    trial = spring({"France": "G Avignon"}, "hired M1: France\nhired M2: France")
    trial.play({"France": "muster G Avignon: M1, M2"})
    assert "the allowance is 100" in refusal(trial)
    assert (unit(trial, "G Avignon").points, names(trial, "G Avignon")[0]) == (350, "Stradiots")


def test_innovations_open_their_troops():
    trial = spring(FRANCE)
    trial.state.innovations["France"] = ("I1", "I3")
    trial.play({"France": "muster A Avignon: Musketeers, 2 Reiters"})
    assert names(trial, "A Avignon")[:3] == ["Musketeers", "Reiters", "Reiters"]
    assert unit(trial, "A Avignon").troops[1].skills == ("Pistol",)


def test_hired_lots_and_leaders_left_off_every_list_are_found_places():
    trial = spring(TWO_ARMIES)
    trial.play({"France": "".join(f"bid {x} desired 1d top 1d\n" for x in ("M1", "M2", "L09"))})
    assert "Bernese" in names(trial, "A Avignon")
    assert "Stradiots" in names(trial, "A Swiss")
    assert "L09" in {army.commander for army in trial.state.units("France")}


def test_a_lot_serves_in_one_unit():
    trial = spring(TWO_ARMIES, "hired M2: France")
    trial.play({"France": "muster A Swiss: M2\nmuster A Avignon: M2"})
    assert list(trial.refusals()) == ["muster A Avignon: M2"]
    assert "Stradiots" not in names(trial, "A Avignon")


def test_losses_last_until_spring_when_last_years_list_is_made_good():
    trial = spring(FRANCE, "hired M2: France")
    trial.play({"France": "muster A Avignon: 4 Knights, 2 Guards, M2\ngenerals A Avignon: L06"})
    trial.rule("men FR-1.1: 0\nmen FR-1.2: 100")
    play_to_spring(trial)
    assert unit(trial, "A Avignon").points == 700 - 100 - 75 - 100  # the Stradiots went home
    trial.play()
    army = unit(trial, "A Avignon")
    assert names(trial, "A Avignon")[:6] == ["Knights"] * 4 + ["Guards"] * 2
    assert (army.points, army.generals) == (700, ("L06",))
    assert "Stradiots" not in names(trial, "A Avignon")


def test_lists_are_for_spring_only():
    trial = field(FRANCE)
    trial.play({"France": "muster A Avignon: 4 Knights\ngenerals A Avignon: L03"})
    assert [why for why, _ in trial.refusals().values()] == 2 * [
        "army lists are drawn up only in Spring"
    ]
    assert names(trial, "A Avignon") == STANDARD


def test_a_unit_being_built_takes_its_list_from_the_same_return():
    trial = field({}, turn="1495-spring")
    trial.play({"France": "build A Avignon\nmuster A Avignon: 3 Guards"})
    assert names(trial, "A Avignon")[:3] == ["Guards"] * 3


def test_army_lists_are_told_to_their_power_alone():
    trial = spring({"France": "A Avignon", "Savoy": "A Turin"})
    trial.play({"France": "muster A Avignon: 3 Guards"})
    assert said(trial, "Guards", "France")
    assert not said(trial, "Guards", "Savoy")


def test_the_first_general_with_rank_a_commands_and_a_fifth_is_refused():
    trial = spring(FRANCE)
    trial.play({"France": "generals A Avignon: L04, L06, L03, L05, L01"})
    army = unit(trial, "A Avignon")
    assert (army.commander, army.generals) == ("L06", ("L06", "L04", "L03", "L05"))
    assert "L01 left out (a unit has at most 4" in refusal(trial)


def test_rank_c_commands_a_garrison_but_not_an_army():
    for piece, commander in (("A Avignon", ""), ("G Avignon", "L04")):
        trial = spring({"France": piece})
        trial.play({"France": f"generals {piece}: L05, L04"})
        assert unit(trial, piece).commander == commander


@pytest.mark.parametrize(
    ("leader", "reason"),
    [("L07", "inactive"), ("L08", "rank N"), ("L09", "not in the service"), ("L06", "dead")],
)
def test_who_may_not_serve(leader, reason):
    trial = spring(FRANCE, "leader L06: dead")
    trial.play({"France": f"generals A Avignon: {leader}"})
    assert reason in refusal(trial)
    assert unit(trial, "A Avignon").generals == ()


def test_a_leader_is_in_one_place():
    trial = spring(TWO_ARMIES)
    trial.play({"France": "generals A Swiss: L03\ngenerals A Avignon: L03, L06"})
    assert [army.generals for army in trial.state.units("France")] == [("L06",), ("L03",)]


def test_the_program_posts_the_ablest_commanders_but_no_ruler_or_heir():
    trial = spring({"France": "A Avignon, A Provence, A Swiss"})
    trial.play()
    assert [army.commander for army in trial.state.units("France")] == ["L03", "L06", ""]


def test_packing_finds_a_total_that_taking_the_largest_first_would_miss():
    rows = [TroopType(str(n), "", "", "infantry", 1, 1, n) for n in (60, 50, 45, 40)]
    assert [row.points for row in pack(rows, 90)] == [50, 40]
    assert pack(rows, 39) == []


def test_any_wishes_make_a_legal_list_from_the_starter_tables():
    tables, chance = starter_tables(), random.Random(7)
    lots = list(filter(None, (as_troop_type(tables, lot) for lot in tables.lots)))
    for _ in range(300):
        power, kind = chance.choice(list(tables.allowances)), chance.choice("AG")
        choices = [*free_troops(tables, power, tuple(tables.innovations)), *chance.sample(lots, 9)]
        wanted = tuple(chance.choices(choices, k=chance.randrange(20)))
        roster = draw_up_roster(Billet(tables, power, kind, tuple(tables.innovations)), wanted)
        rows, full = [*roster.chosen, *roster.filled], {"A": 700, "G": 350}[kind]
        assert len(roster.chosen) + len(roster.left_out) == len(wanted)
        assert full - 25 < points_of(rows) <= full
        assert 2 * points_of(row for row in rows if row.core) >= points_of(rows)
        assert points_of(r for r in rows if r in lots) <= tables.allowances[power] * full / 700
        assert all(rows.count(row) <= row.most for row in rows)
