import pytest

from italianwars.rules.victory import victory_points
from tests.kit import Trial

# The START table: armies, fleets, garrisons, ducats, prestige; then the victory points of §3.2.
START = {
    "France": (2, 1, 0, 8, 7, 10),
    "Imperial": (5, 2, 0, 5, 16, 34),
    "Milan": (3, 0, 0, 6, 5, 11),
    "Florence": (2, 1, 0, 6, 1, 9),
    "Venice": (2, 1, 1, 9, 4, 15),
    "Ottoman": (1, 2, 0, 4, 2, 7),
    "Hungary": (1, 0, 0, 2, 2, 7),
    "Papal States": (3, 1, 0, 4, 8, 17),
    "Genoa": (1, 0, 0, 4, 2, 4),
    "Savoy": (1, 0, 0, 2, 7, 7),
    "Ferrara & Modena": (3, 0, 0, 2, 1, 6),
    "Sienna": (1, 0, 0, 2, 2, 2),
}


@pytest.mark.parametrize("power", START)
def test_the_start_table(power):
    trial = Trial()
    kinds = [unit.kind for unit in trial.state.units(power)]
    assert (
        *map(kinds.count, "AFG"),
        trial.florins(power) / 100,
        trial.state.balance(power, "prestige"),
        victory_points(trial.game, trial.state)[power],
    ) == START[power]
    assert trial.state.balance(power, "influence") == 0


def test_a_minor_power_left_out_leaves_autonomous_garrisons():
    trial = Trial(minor_powers=("Genoa", "Ferrara & Modena", "Sienna"))
    assert "Savoy" not in trial.state.powers
    assert {"G Savoy", "G Turin", "G Lucca"} <= set(trial.units("Autonomous"))
    assert "Turin" not in trial.state.control
    assert "Turin" not in trial.state.field_units


def test_1494_has_no_upkeep_or_builds():
    trial = Trial()
    trial.play({"France": "build G Avignon\ndisband A Swiss"})
    assert trial.florins("France") == 800
    assert trial.units("France") == ["A Avignon", "A Swiss", "F Marseille"]
    assert set(trial.refusals()) == {"build G Avignon", "disband A Swiss"}


def test_opening_income_is_collected_and_can_be_spent_on_builds():
    trial = Trial(opening_income=True)
    assert trial.florins("Hungary") == 200 + 700
    trial.play({"Hungary": "build A Croatia"})
    assert trial.units("Hungary") == ["A Croatia", "A Hungary"]
    assert trial.florins("Hungary") == 600


@pytest.mark.parametrize(("seasons", "last"), [(3, "Fall 1494"), (4, "Winter 1494")])
def test_the_year_has_as_many_turns_as_seasons(seasons, last):
    trial = Trial(seasons=seasons)
    played = [str(trial.play().turn) for _ in range(seasons)]
    assert (played[-1], str(trial.state.turn)) == (last, "Spring 1495")
    assert trial.florins("Sienna") == 200 + 200


@pytest.mark.parametrize("power", START)
def test_the_start_table_counts_the_honours_that_the_directories_give(power):
    trial = Trial()
    row, court = trial.game.tables.start[power], trial.state.court
    assert sum(power in members for members in court.knights.values()) == row.orders_of_chivalry
    assert list(court.cardinals.values()).count(power) == row.cardinals
