"""§4.5: blind bids. France starts with 8d, Milan with 6d and Savoy with 2d."""

import pytest

from italianwars.rules.hiring import Bid, Hired, for_hire
from tests.rules.armies.field import field, names, play_to_spring, said, spring, unit

ARMIES = {"France": "A Avignon", "Milan": "A Milan", "Savoy": "A Turin"}


def hired(trial):
    return [(event.lot, event.power, event.florins) for event in trial.events(Hired)]


def test_a_lone_bidder_pays_desired():
    trial = spring(ARMIES)
    trial.play({"France": "bid M1 desired 150f top 2d 25f"})
    assert (hired(trial), trial.florins("France")) == ([("M1", "France", 150)], 650)


def test_a_lone_desired_below_the_least_price_is_no_offer():
    trial = spring(ARMIES)
    trial.play({"France": "bid M1 desired 10f top 1d"})
    assert (hired(trial), trial.florins("France")) == ([], 800)


def test_with_rivals_the_highest_top_is_paid_and_the_losing_bid_stays_secret():
    trial = spring(ARMIES)
    trial.play({"France": "bid M1 desired 1d top 3d", "Milan": "bid M1 desired 2d top 2d 37f"})
    assert hired(trial) == [("M1", "France", 300)]
    assert (trial.florins("France"), trial.florins("Milan")) == (500, 600)
    assert said(trial, "France hired Bernese")
    assert said(trial, "2d 37f", "Milan")
    assert not said(trial, "2d 37f", "France")


@pytest.mark.parametrize(("face", "winner"), [(1, "France"), (2, "Milan")])
def test_a_die_breaks_a_tie(face, winner):
    trial = spring(ARMIES)
    trial.play(
        dict.fromkeys(("France", "Milan"), "bid M1 desired 1d top 2d"), f"roll bid M1: {face}"
    )
    assert hired(trial) == [("M1", winner, 200)]
    assert not said(trial, "tied", "Savoy")


def test_lots_go_in_id_order_and_offers_are_capped_by_what_is_left():
    trial = spring(ARMIES)
    trial.play(
        {
            "Savoy": "bid M10 desired 1d top 2d\nbid M2 desired 150f top 150f",
            "Milan": "bid M10 desired 20f top 60f",
        }
    )
    assert hired(trial) == [("M2", "Savoy", 150), ("M10", "Milan", 60)]


def test_a_bidder_without_the_least_price_is_no_rival():
    trial = spring(ARMIES, "adjust Savoy: -160f")
    trial.play({"Savoy": "bid M1 desired 1d top 2d", "Milan": "bid M1 desired 60f top 3d"})
    assert (hired(trial), trial.florins("Savoy")) == ([("M1", "Milan", 60)], 40)


@pytest.mark.parametrize(
    ("bid", "reason"),
    [
        ("bid M1 desired 20f top 49f", "less than 50f"),
        ("bid M1 desired 2d top 1d", "less than Desired"),
        ("bid L03 desired 1d top 1d", "no mercenary"),
        ("bid M7 desired 1d top 1d", "allowance is 200"),
        ("bid M2 desired 1d top 1d", "already in the pay of Savoy"),
    ],
)
def test_a_refused_bid_costs_nothing_and_the_next_stands(bid, reason):
    trial = spring(ARMIES, "hired M2: Savoy")
    trial.play({"Milan": f"{bid}\nbid M3 desired 20f top 20f"})
    ((why, rule),) = trial.refusals().values()
    assert reason in why
    assert (rule, trial.florins("Milan")) == ("§4.5", 580)


def test_no_hiring_after_spring():
    trial = field(ARMIES)
    trial.play({"Milan": "bid M1 desired 1d top 1d"})
    assert (hired(trial), trial.florins("Milan"), len(trial.refusals())) == ([], 600, 1)


def test_a_mercenary_leader_serves_his_own_power_free_until_another_hires_him():
    trial = spring(ARMIES)
    trial.play()
    assert (unit(trial, "A Milan").commander, trial.florins("Milan")) == ("L09", 600)
    play_to_spring(trial)
    trial.play({"Savoy": "bid L09 desired 50f top 50f"})
    assert (unit(trial, "A Milan").generals, unit(trial, "A Turin").commander) == ((), "L09")


def test_contracts_end_with_the_year():
    trial = spring(ARMIES)
    trial.play({"Savoy": "bid L09 desired 50f top 50f\nbid M2 desired 20f top 20f"})
    assert "Stradiots" in names(trial, "A Turin")
    play_to_spring(trial)
    assert "Stradiots" not in names(trial, "A Turin")
    assert (trial.state.forces.hired, unit(trial, "A Turin").generals) == ({}, ())


def test_the_choices_offered_are_just_the_legal_ones():
    trial = spring(ARMIES, "hired M2: Savoy")
    lots = for_hire(trial.game, trial.state, "France")
    assert [lot.id for lot in lots] == ["M1", "M3", "M4", "M5", "M6", "M10", "L09"]
    assert not any(Bid(x.id, 99, 99).check(trial.game, trial.state, "France") for x in lots)
