from fractions import Fraction

import pytest

from italianwars import InputError
from italianwars.analysis.odds import THROWS, odds_table
from italianwars.core.english import apportioned
from tests.kit import Trial

GAME = Trial().game


def test_one_die_against_another():
    # Of 36 falls, 15 are higher and 6 are level. The side that stands wins a tie.
    table = odds_table(GAME, "Battle")
    falls = [36 * Fraction(x.ways, x.out_of) for x in table.itertuples()]
    assert falls == [15, 21, 0, 15, 15, 6]
    assert list(table["outcome"][:3]) == ["Attacker wins", "Defender wins", "Draw"]


@pytest.mark.parametrize("end", ["least", "usual", "most"])
@pytest.mark.parametrize("throw", THROWS)
def test_the_outcomes_of_every_case_add_up(throw, end):
    dials = {name: getattr(dial, end) for name, dial in THROWS[throw].dials.items()}
    table = odds_table(GAME, throw, **dials)
    assert list(table.groupby("case")["chance"].sum().round(12).unique()) == [1]


def test_a_disaster_has_a_row_for_each_province():
    assert set(odds_table(GAME, "plague")["area"]) == set(GAME.tables.board.provinces)


@pytest.mark.parametrize(
    ("throw", "dials", "said"),
    [
        ("batle", {}, "Did you mean battle"),
        ("battle", {"supports": 1}, "attacker, defender, modifier"),
        ("spying", {"attempts": 0}, "from 1 to 10"),
        ("spying", {"attempts": "two"}, "whole number"),
        ("famine", {"modifier": 1}, "Leave it out"),
    ],
)
def test_a_slip_is_refused(throw, dials, said):
    with pytest.raises(InputError, match=said):
        odds_table(GAME, throw, **dials)


def test_rounded_shares_add_up():
    assert apportioned([1, 1, 1, 0], 100) == [34, 33, 33, 0]
    assert apportioned([15, 15, 6], 1000) == [417, 417, 166]
