import pytest

from tests.kit import Trial

DICE = """
roll income France: 4
roll income Imperial: 3 6
roll income Milan: 1
roll income Florence: 6 2
roll income Venice: 3 5
roll income Ottoman: 5
roll income Papal States: 2
roll income Genoa: 4
"""

# Provinces, cities' worth, and the ducats that the dice above give on each row.
INCOME_1495 = {
    "France": 4 + 3 + 4,
    "Imperial": 14 + 10 + 3 + 4,
    "Milan": 6 + 5 + 2,
    "Florence": 4 + 5 + 5 + 2,
    "Venice": 8 + 7 + 3 + 4,
    "Ottoman": 4 + 3 + 5,
    "Hungary": 4 + 3,
    "Papal States": 7 + 5 + 3,
    "Genoa": 1 + 3 + 3,
    "Savoy": 2 + 2,
    "Ferrara & Modena": 3 + 3,
    "Sienna": 1 + 1,
}


def income(trial, power, returns=None, gm=""):
    before = trial.florins(power)
    trial.play(returns, DICE + gm)
    return (trial.florins(power) - before) / 100


def winter(units=None, **settings):
    return Trial(units, turn="1494-winter", **settings)


@pytest.mark.parametrize("power", INCOME_1495)
def test_income_for_1495(power):
    assert income(winter(), power) == INCOME_1495[power]


def test_a_fleet_at_sea_earns_a_ducat():
    assert income(winter(), "France", {"France": "F Marseille - Gulf of Lyons"}) == 12


def test_a_fleet_in_venice_earns_nothing_more():
    assert income(winter({"Venice": "F Venice"}), "Venice") == INCOME_1495["Venice"]


def test_a_contested_province_pays_the_army_and_its_city_pays_the_garrison():
    units = {"Savoy": "A Milan", "Sienna": "G Milan"}
    assert income(winter(units), "Savoy") == 4 + 1
    assert income(winter(units), "Sienna") == 2 + 3
    assert income(winter(units), "Milan") == INCOME_1495["Milan"] - 4


def test_a_besieged_city_pays_nothing():
    trial = winter({"Savoy": "A Milan", "Sienna": "G Milan"})
    assert income(trial, "Sienna", {"Savoy": "A Milan besiege"}) == 2


@pytest.mark.parametrize("trouble", ["famine Turin: yes", "rebellion Turin: yes"])
def test_trouble_stops_a_province_and_its_city_unless_garrisoned(trouble):
    assert income(winter({}), "Savoy", gm=trouble) == 2
    assert income(winter({"Savoy": "G Turin"}), "Savoy", gm=trouble) == 3


def test_whoever_controls_genoa_rolls_its_row():
    assert income(winter({"Savoy": "A Genoa"}), "Savoy") == 4 + 4 + 3


def test_a_conqueror_rolls_the_conquered_country_s_rows():
    trial = winter({"Sienna": "A Arezzo, A Florence, A Pisa, A Pistoia"})
    assert income(trial, "Sienna") == 2 + INCOME_1495["Florence"]
