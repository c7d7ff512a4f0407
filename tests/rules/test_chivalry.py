import pytest

from italianwars.core.calendar import Turn
from tests.rules.stage import prestige, reasons, summer


def test_one_award_a_year_for_each_power_whatever_the_order():
    trial = summer()
    trial.play({"Imperial": "award Golden Fleece to Savoy\naward Eagle to Savoy"})
    assert list(trial.refusals()) == ["award Eagle to Savoy"]
    trial.play({"Imperial": "award Eagle to Savoy", "France": "award Ermine to Savoy"})
    assert prestige(trial, "Savoy") == 7 + 2
    trial.state.turn = Turn(1495, 1)
    trial.play({"Imperial": "award Eagle to Savoy"})
    assert prestige(trial, "Savoy") == 7 + 3


def test_a_modifier_allows_a_second_award_and_no_third():
    trial = summer("modifier Savoy: awards +1")
    orders = ("St Maurice", "St Lazarus", "Collar")
    trial.play({"Savoy": "\n".join(f"award {order} to Milan" for order in orders)})
    assert reasons(trial) == ["Savoy has no award left to make in 1494"]
    trial.play({"Savoy": "award Collar to Milan"}, "awards Savoy: 0")
    assert prestige(trial, "Milan") == 5 + 3


@pytest.mark.parametrize(
    ("power", "order", "why"),
    [
        ("France", "award Star to Ottoman", "admits the Ottoman"),
        ("France", "award Star to Savoy", "already holds"),
        ("Milan", "award Star to Milan", "gift of France"),
        ("Savoy", "award Collar to Imperial", "first hold the Order of St Maurice"),
        ("Milan", "degrade Savoy from Star", "gift of France"),
        ("France", "degrade Venice from Star", "does not hold"),
    ],
)
def test_a_refused_order_moves_nothing_and_uses_no_award(power, order, why):
    trial = summer()
    assert not trial.play({power: order}).postings
    assert why in reasons(trial)[0]
    assert trial.state.court.awards == {}


def test_degrading_is_free_and_a_power_may_admit_itself():
    trial = summer("knight France: St Catharine no")
    trial.play(
        {"France": "degrade Savoy from Star\ndegrade Savoy from St Michael\naward OSC to France"}
    )
    assert (prestige(trial, "France"), prestige(trial, "Savoy")) == (7, 5)
    assert trial.last.postings[0].reason == "Order of the Star: degraded by France"
