import pytest

from italianwars.rules.movement.strategic import MovedStrategically
from tests.kit import Trial


def march(units, returns, rulings="", gm=""):
    trial = Trial(units, turn="1494-summer").rule(rulings)
    trial.play(returns, gm)
    return trial


def paths(trial):
    return [" - ".join(event.path) for event in trial.events(MovedStrategically)]


def why(trial):
    return [reason for reason, _ in trial.refusals().values()]


def test_an_army_crosses_its_own_empty_provinces():
    trial = march({"Imperial": "A Bari"}, {"Imperial": "strategic A Bari - Capua"})
    assert paths(trial) == ["Bari - Aquila - Capua"]
    assert trial.units("Imperial") == ["A Capua"]


def test_the_order_names_the_unit_where_its_advance_has_left_it():
    trial = march(
        {"Imperial": "A Bari"}, {"Imperial": "A Bari - Aquila\nstrategic A Aquila - Otranto"}
    )
    assert trial.units("Imperial") == ["A Otranto"]


@pytest.mark.parametrize(
    ("others", "rulings", "to", "reason"),
    [
        ({}, "", "Rome", "Imperial does not control Rome"),
        ({"France": "A Capua"}, "", "Capua", "Capua is not empty"),
        ({"France": "G Naples"}, "", "Naples", "Naples is not empty"),
        ({}, "", "Austria", "no open way leads from Bari to Austria"),
        ({"France": "A Aquila, A Salerno"}, "", "Capua", "no open way leads from Bari to Capua"),
        ({}, "", "Sardinia", "no open way leads from Bari to Sardinia"),
    ],
)
def test_refusals(others, rulings, to, reason):
    trial = march(
        {"Imperial": "A Bari"} | others, {"Imperial": f"strategic A Bari - {to}"}, rulings
    )
    assert why(trial) == [reason]
    assert trial.units("Imperial") == ["A Bari"]


@pytest.mark.parametrize("leave", ["", "allow Imperial"])
def test_another_powers_province_needs_its_leave(leave):
    returns = {"Imperial": "strategic A Capua - Sienna", "Papal States": leave}
    trial = march({"Imperial": "A Capua"}, returns, "control Sienna: Imperial")
    assert trial.units("Imperial") == ["A Sienna" if leave else "A Capua"]


def test_an_army_crosses_a_sea_where_its_power_has_a_fleet():
    units = {"Imperial": "A Capua, F Tyrrhenian Sea"}
    trial = march(units, {"Imperial": "strategic A Capua - Sardinia"})
    assert paths(trial) == ["Capua - Tyrrhenian Sea - Sardinia"]


def test_a_fleet_sails_only_seas_that_border_its_powers_provinces():
    order = {"Ottoman": "strategic F Albania - Tunis"}
    assert not paths(march({"Ottoman": "F Albania"}, order))
    trial = march({"Ottoman": "F Albania"}, order, "control Durazzo: Ottoman")
    assert trial.units("Ottoman") == ["F Tunis"]


def test_a_power_moves_two_units_once_each():
    orders = ["Bari - Capua", "Capua - Aquila", "Trent - Austria", "Messina - Palermo"]
    text = "\n".join(f"strategic A {order}" for order in orders)
    trial = march({"Imperial": "A Bari, A Trent, A Messina"}, {"Imperial": text})
    assert trial.units("Imperial") == ["A Austria", "A Capua", "A Messina"]
    assert why(trial) == [
        "it has made its strategic move",
        "a power makes only 2 strategic moves a turn",
    ]


def test_a_besieger_stays():
    units = {"Florence": "A Lucca", "Autonomous": "G Lucca"}
    trial = march(units, {"Florence": "A Lucca besiege\nstrategic A Lucca - Pisa"})
    assert why(trial) == ["it is in a siege"]


# France can pass through Turin only if Savoy has not moved in first.
RACE = {"France": "A Marseille", "Savoy": "A Savoy"}
RACERS = {
    "France": "strategic A Marseille - Como",
    "Savoy": "allow France\nstrategic A Savoy - Turin",
}


def test_the_power_with_more_cities_goes_first():
    trial = march(RACE, RACERS, "control Como: France")
    assert trial.units("France") == ["A Como"]
    assert not trial.last.rolls


def test_a_die_breaks_a_tie_and_is_thrown_again_if_need_be():
    rolls = {"France": 4, "Savoy": 4, "France 2": 1, "Savoy 2": 6}
    gm = "\n".join(f"roll strategic {name}: {face}" for name, face in rolls.items())
    trial = march(RACE, RACERS, "control Como: France\ncontrol Saluzzo: Savoy", gm)
    assert trial.units("France") + trial.units("Savoy") == ["A Marseille", "A Turin"]
    assert any("Savoy 6" in sentence for sentence in trial.told())
