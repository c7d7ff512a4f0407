"""§7.6: sieges."""

import pytest

from italianwars.core.state import Modifier
from italianwars.rules.armies.sieges import SiegePressed, siege_turns
from tests.rules.armies.field import field, said, unit

LUCCA = {"France": "A Lucca", "Autonomous": "G Lucca"}
BESIEGE = {"France": "A Lucca besiege"}
ENGINEER, TRAIN, HEAVY = "hired M3: France", "hired M4: France", "hired M5: France"
PRODIGY, IRON = "modifier France: architect +2", "enlist France A Lucca: M6"


def turns_to_fall(trial, returns=BESIEGE, area="Lucca"):
    for turn in range(1, 9):
        trial.state.turn = trial.state.turn.from_slug("1494-summer")  # so that no contract ends
        trial.play(returns)
        if area not in trial.state.garrisons:
            return turn
    return None


@pytest.mark.parametrize(
    ("level", "aids", "turns"),
    [
        (1, [], 2),
        (2, [], 3),
        (3, [], 4),
        (4, [], 5),
        (5, [], 6),
        (5, [ENGINEER], 5),
        (5, [PRODIGY], 5),
        (5, [IRON], 2),
        (5, [HEAVY], 4),
        (5, [TRAIN], 5),
        (5, [ENGINEER, PRODIGY], 5),
        (5, [TRAIN, HEAVY], 4),
        (5, [ENGINEER, HEAVY], 3),
        (1, [IRON, HEAVY, ENGINEER], 1),
        (1, ["hired M5: Milan", "modifier Milan: architect +2"], 2),
        (2, ["modifier France: siege -1"], 2),
    ],
)
def test_every_row_of_the_siegecraft_table(level, aids, turns):
    trial = field(LUCCA, "\n".join([f"walls Lucca: {level}", *aids]))
    assert siege_turns(trial.game, trial.state, unit(trial, "A Lucca")) == turns
    assert turns_to_fall(trial) == turns


def test_the_innovation_gives_iron_shot_to_an_army_that_still_has_guns():
    trial = field(LUCCA, "walls Lucca: 5")
    trial.state.innovations["France"] = ("I2",)
    assert siege_turns(trial.game, trial.state, unit(trial, "A Lucca")) == 2
    trial.rule("men FR-1.8: 0\nmen FR-1.9: 0")
    assert siege_turns(trial.game, trial.state, unit(trial, "A Lucca")) == 6


def test_the_defenders_modifier_lengthens_a_siege():
    trial = field({"France": "A Lucca", "Milan": "G Lucca"})
    trial.state.modifiers.append(Modifier("Milan", "siege-defence", 1, "Full granaries", "card"))
    assert turns_to_fall(trial) == 3


def test_each_turn_is_published_with_its_reckoning_and_control_passes_at_once():
    trial = field(LUCCA, f"walls Lucca: 2\n{ENGINEER}")
    trial.play(BESIEGE)
    assert said(trial, "turn 1 of 2 (2 for any siege, +1 for walls of level 2, -1 for an engineer)")
    assert "Lucca" not in trial.state.control
    trial.play(BESIEGE)
    assert (trial.state.control["Lucca"], trial.state.walls["Lucca"]) == ("France", 2)
    assert unit(trial, "A Lucca").siege == 0


def test_it_is_reckoned_afresh_each_turn():
    trial = field(LUCCA, "walls Lucca: 3")
    trial.play(BESIEGE)
    trial.play(BESIEGE, HEAVY)
    assert "Lucca" not in trial.state.garrisons


def test_any_other_order_ends_the_count():
    trial = field(LUCCA)
    trial.play(BESIEGE)
    trial.play({"France": "A Lucca H"})
    assert turns_to_fall(trial) == 2


@pytest.mark.parametrize(("winner", "falls"), [("France", True), ("Florence", False)])
def test_a_relieving_army_must_drive_the_besieger_off(winner, falls):
    trial = field(LUCCA | {"Florence": "A Pisa"}, "siege Lucca: 1")
    returns = {"France": "A Lucca besiege\nretreat A Lucca: Modena", "Florence": "A Pisa - Lucca"}
    trial.play(returns, f"battle Lucca: {winner} wins, no losses")
    assert ("Lucca" not in trial.state.garrisons) == falls


@pytest.mark.parametrize(("area", "turns"), [("Piombino", 2), ("Venice", 2), ("Lucca", None)])
def test_a_fleet_besieges_only_a_port(area, turns):
    trial = field({"France": f"F {area}", "Venice": f"G {area}"})
    assert turns_to_fall(trial, {"France": f"F {area} besiege"}, area) == turns
    assert (trial.state.control.get(area) == "France") == bool(turns)


def test_a_power_retakes_its_rebel_city_by_siege():
    trial = field({"France": "A Avignon"}, "rebellion Avignon: yes")
    trial.play({"France": "A Avignon besiege"})
    assert "Avignon" in trial.state.rebellions
    trial.play({"France": "A Avignon besiege"})
    assert (trial.state.rebellions, trial.state.control["Avignon"]) == ({}, "France")


@pytest.mark.parametrize("units", ["A Lucca", "A Lucca, G Lucca"])
def test_there_is_no_siege_of_an_empty_city_or_of_ones_own_garrison(units):
    trial = field({"France": units})
    trial.play(BESIEGE)
    assert (trial.events(SiegePressed), unit(trial, "A Lucca").siege) == ([], 0)
