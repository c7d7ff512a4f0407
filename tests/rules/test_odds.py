from fractions import Fraction as F
from itertools import product

import pytest

from italianwars.rules.battles.quick import dice_odds
from italianwars.rules.cards.innovations import learning_odds
from italianwars.rules.church.absolution import council_odds
from italianwars.rules.church.excommunication import ban_odds
from italianwars.rules.disasters import disaster_risk
from italianwars.rules.plots.attempts import PlotOdds, plot_odds
from italianwars.rules.walls import fortifying_odds
from tests.kit import starter_tables


@pytest.mark.parametrize(
    ("modifier", "turns", "chance"),
    [
        (0, 1, F(1, 10)),
        (2, 1, F(3, 10)),
        (9, 1, 1),
        (14, 1, 1),
        (-3, 1, 0),
        (2, 2, 1 - F(7, 10) * F(6, 10)),
        (0, 10, 1),
    ],
)
def test_fortifying(modifier, turns, chance):
    assert fortifying_odds(modifier, turns) == chance


def test_one_roll_of_a_plot():
    assert plot_odds() == PlotOdds(F(1, 10), F(3, 10), F(6, 10), F(5, 10))
    assert plot_odds(1, 3) == PlotOdds(F(4, 10), F(3, 10), F(3, 10), F(5, 10))
    assert plot_odds(4, -7) == PlotOdds(0, 0, 1, 0)
    assert plot_odds(0) == PlotOdds(0, 0, 1, 0)


def test_a_second_roll_follows_a_plain_failure_or_an_escape():
    # 1-3 and 9 lead on: 4 in 10. Nothing is gained on 4-6, or on 1-3 and then 1-6.
    assert plot_odds(2) == PlotOdds(F(14, 100), F(38, 100), F(48, 100), F(70, 100))


@pytest.mark.parametrize(
    ("charge", "for_ban", "against", "hundredths"),
    [
        ("attack", 0, 0, 79),
        ("assassination", 0, 0, 85),
        ("refusal", 0, 0, 55),
        ("attack", 1, 5, 45),
    ],
)
def test_excommunication(charge, for_ban, against, hundredths):
    # With a lead of n, the Pope fails in 1 + 2 + ... + (10 - n) of the hundred falls.
    assert ban_odds(charge, for_ban, against) == F(hundredths, 100)


def test_the_council():
    assert [council_odds(), council_odds(3, 1), council_odds(0, 4)] == [F(6, 10), F(4, 10), 1]


def test_learning_from_defeat():
    assert [learning_odds(x) * 10 for x in (0, 3, 4, 5)] == [0, 1, 2, 3]


def test_a_dice_battle_of_two_armies():
    assert dice_odds({"A": 0, "B": 0}) == {"A": F(15, 36), "B": F(15, 36), None: F(6, 36)}
    assert dice_odds({"A": 0, "B": 0}, "B") == {"A": F(15, 36), "B": F(21, 36), None: 0}
    assert dice_odds({"A": 0, "B": 0}, "B", {"A": 1})["A"] == F(21, 36)
    # A D4 of 1 to 4 wins in 21, 26, 30 and 33 of the 36 falls of the two D6.
    assert dice_odds({"A": 1, "B": 0}, "B")["A"] == F(110, 144)


def test_a_dice_battle_of_three_agrees_with_a_count_of_every_fall():
    wins = dict.fromkeys(("A", "B", "C", None), 0)
    for a, support, b, c in product(range(1, 7), range(1, 5), range(1, 7), range(1, 7)):
        a += support
        wins["C" if c >= max(a, b) else "A" if a > b else "B" if b > a else None] += 1
    expected = {side: F(count, 6 * 4 * 6 * 6) for side, count in wins.items()}
    assert dice_odds({"A": 1, "B": 0, "C": 0}, "C") == expected


def test_famine_in_perugia_is_the_designers_figure_less_the_overlap():
    tables = starter_tables()
    assert disaster_risk(tables, "famine", count_twice=True)["Perugia"] == F(4, 72)
    assert disaster_risk(tables, "famine")["Perugia"] == F(4, 72) - F(1, 6) * F(3, 36 * 36)


@pytest.mark.parametrize("disaster", ["famine", "plague"])
def test_just_the_provinces_on_a_table_are_at_risk(disaster):
    tables = starter_tables()
    risk = disaster_risk(tables, disaster)
    assert set(risk) == set(tables.board.provinces)
    named = {place.area for place in tables.disasters if place.table == disaster}
    assert {area for area, chance in risk.items() if chance} == named
