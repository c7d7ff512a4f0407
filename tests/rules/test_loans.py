import pytest

from italianwars.core.calendar import Turn
from italianwars.rules.loans import debt
from tests.kit import Trial


def summer(units=None, **settings):
    return Trial(units, turn="1494-summer", **settings)


@pytest.mark.parametrize(
    ("line", "owed", "year"),
    [
        ("borrow 10d for 1 year", 1200, 1495),
        ("borrow 11d for 1 year", 1400, 1495),
        ("borrow 10d for 2 years", 1500, 1496),
        ("borrow 25d for 2 years", 3800, 1496),
    ],
)
def test_interest_is_a_fifth_or_a_half_rounded_up_to_the_ducat(line, owed, year):
    trial = summer()
    trial.play({"Milan": line})
    assert [(loan.owed, loan.due) for loan in trial.state.loans] == [(owed, Turn(year, 1))]


def test_the_bank_lends_no_more_than_25_ducats_and_for_no_longer_than_two_years():
    trial = summer()
    trial.play({"Milan": "borrow 20d for 1 year\nborrow 6d for 1 year\nborrow 5d for 3 years"})
    assert trial.florins("Milan") == 2600
    assert [rule for _, rule in trial.refusals().values()] == ["§16.2", "§16.3"]


def test_early_repayment_goes_to_the_earliest_loan_and_saves_no_interest():
    trial = summer()
    trial.play({"Milan": "borrow 10d for 2 years\nborrow 5d for 1 year"})
    trial.play({"Milan": "repay 7d"})
    assert [(loan.owed, loan.due.year) for loan in trial.state.loans] == [(1400, 1496)]


def test_no_more_is_repaid_than_is_owed():
    trial = summer().rule("debt Venice: 2d due Summer 1495")
    trial.play({"Venice": "repay 60d"})
    assert (trial.florins("Venice"), debt(trial.state, "Venice")) == (700, 0)


def test_a_loan_is_collected_in_its_season_and_a_new_one_may_meet_it():
    trial = summer().rule("debt Milan: 10d due Summer 1494")
    trial.play({"Milan": "borrow 5d for 1 year"})
    assert (trial.florins("Milan"), debt(trial.state, "Milan")) == (100, 600)


def test_default():
    trial = summer().rule("debt Savoy: 3d due Summer 1494\nfamine Savoy: yes")
    trial.play(
        {"Savoy": "A Turin - Saluzzo\nrelieve Savoy"},
        "roll rebellion Turin: 2\nroll rebellion Savoy: 2",
    )
    assert (trial.florins("Savoy"), trial.units("Savoy")) == (0, ["A Turin"])
    assert list(trial.state.rebellions) == ["Savoy"]
    assert trial.refusals()["relieve Savoy"][1] == "§16.4"
    trial.play({"Savoy": "borrow 1d for 1 year"})
    assert trial.refusals()["borrow 1d for 1 year"][1] == "§16.4"


def test_the_banker_sees_every_loan_and_lends_none_of_its_own():
    trial = summer()
    trial.play({"Milan": "borrow 10d for 1 year"})
    knows = [p for p in trial.state.powers if any("borrowed" in told for told in trial.told(p))]
    assert (knows, trial.florins("Florence")) == (["Milan", "Florence"], 600)


@pytest.mark.parametrize(("keeps", "gain"), [(True, 200), (False, 0)])
def test_the_banker_may_keep_the_interest(keeps, gain):
    trial = summer(banker_keeps_interest=keeps)
    trial.play({"Milan": "borrow 10d for 1 year"})
    trial.play({"Milan": "repay 12d"})
    assert trial.florins("Florence") == 600 + gain


def test_gifts_are_private_and_cannot_be_passed_on_in_the_same_turn():
    trial = summer()
    trial.play({"France": "give Savoy 5d 50f", "Savoy": "give Sienna 3d\ngive Milan 1d"})
    assert [trial.florins(p) for p in ("France", "Savoy", "Milan")] == [250, 650, 700]
    assert list(trial.refusals()) == ["give Sienna 3d"]
    assert not any("gave" in told for told in trial.told("Venice"))


def test_a_line_pasted_twice_moves_money_once():
    trial = summer()
    trial.play({"Milan": "give Venice 2d\nborrow 5d for 1 year\n" * 2})
    assert trial.florins("Milan") == 600 - 200 + 500
