"""Every choice that is offered is accepted, and every possible advance is offered."""

import pytest

from italianwars.reading.returns import read_return
from italianwars.rules.movement import choices
from italianwars.rules.movement.orders import Advance, advance_choices, impossible
from italianwars.rules.movement.retreats import retreat_choices
from italianwars.rules.movement.strategic import MovedStrategically, strategic_choices
from tests.kit import Trial

AT_SEA = """place Venice: F Upper Adriatic
place Venice: F Venice
place Ottoman: F Lower Adriatic
place Ottoman: F Ionian Sea
place Imperial: F Gulf of Naples
place Florence: A Lucca"""


@pytest.fixture(scope="module")
def trial():
    return Trial(turn="1494-summer").rule(AT_SEA)


def units(trial):
    return [unit for power in trial.state.powers for unit in trial.state.units(power)]


def test_every_order_is_possible_and_reads_back(trial):
    kinds = set()
    for unit in units(trial):
        for order in choices.order_choices(trial.game, trial.state, unit):
            assert impossible(trial.game, trial.state, unit.power, order) is None
            (reading,) = read_return(str(order), trial.game, trial.state, unit.power)
            assert reading.order == order
            kinds.add(type(order).__name__)
    assert kinds == {"Hold", "Besiege", "Detach", "Advance", "Support", "Convoy"}


def test_every_possible_advance_is_offered(trial):
    for unit in units(trial):
        possible = [
            to
            for to in trial.game.tables.board.areas
            if not impossible(trial.game, trial.state, unit.power, Advance(unit.piece, to))
        ]
        assert sorted(advance_choices(trial.game, trial.state, unit)) == possible


def test_every_strategic_move_is_made(trial):
    made = 0
    start = trial.state
    for unit in units(trial):
        for order in strategic_choices(trial.game, start, unit):
            trial.play({unit.power: str(order)})
            trial.state = start
            assert [event.path[-1] for event in trial.events(MovedStrategically)] == [order.to]
            made += 1
    assert made > 50


def test_every_retreat_is_taken_if_it_is_open():
    trial = Trial({"France": "A Avignon, G Turin", "Savoy": "A Pavia"})
    pavia = retreat_choices(trial.game, trial.state, trial.state.field_units["Pavia"])
    assert pavia == [
        "Como",
        "Fornova",
        "Milan",
        "Montferrat",
        "Parma",
        "Turin",
        "garrison",
        "disband",
    ]
    for choice in pavia[1:]:
        trial = Trial({"France": "A Como", "Savoy": "A Pavia"}, turn="1494-summer")
        returns = {"France": "A Como - Pavia", "Savoy": f"retreat A Pavia: {choice}"}
        trial.play(returns, "battle Pavia: Savoy concedes")
        expected = {"garrison": ["G Pavia"], "disband": []}.get(choice, [f"A {choice}"])
        assert trial.units("Savoy") == expected
