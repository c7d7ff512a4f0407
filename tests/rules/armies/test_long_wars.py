"""Seeded wars with the starter tables, in which every battle is played and costs dearly."""

import random

import msgspec
import pytest

from italianwars.core.outcome import Waiting
from italianwars.core.state import State
from italianwars.rules.armies.muster import Mustered
from italianwars.rules.battles.events import BattleFought
from italianwars.rules.battles.losses import LossesTaken
from italianwars.rules.hiring import for_hire
from tests.kit import Trial

FATES = ("1 hit", "1 hit, shaken twice", "1 hit, fled", "destroyed", "destroyed")


def orders(trial, power, chance):
    lots = for_hire(trial.game, trial.state, power)
    lines = [f"bid {lot.id} desired 50f top 1d" for lot in chance.sample(lots, min(2, len(lots)))]
    armies = [each for each in trial.state.units(power) if each.kind == "A"]
    for army in armies:
        near = trial.game.tables.board.reach["A"][army.area]
        held = [area for area in near if area in trial.state.field_units]
        to = chance.choice(held or near or [army.area])
        deeds = [f"- {to}", f"- {to}", f"supports {power} into {to}", "detach", "besiege"]
        lines.append(f"{army} {chance.choice(deeds)}")
    return "\n".join(lines)


def answer(question, chance):
    if not question.name.startswith("battle"):
        return [f"{question.name}: {question.choices[0]}"]
    sheet = question.about
    winner = chance.choice([side.power for side in sheet.sides if side.army.troops])
    forces = [force for side in sheet.sides for force in side.forces]
    losses = [f"{t.id}: {chance.choice(FATES)}" for force in forces for t in force.troops]
    losses += [
        f"{g.id}: killed" for force in forces for g in force.generals if chance.random() < 0.3
    ]
    return [f"{question.name}: {winner} wins", *(f"loss {sheet.name} {x}" for x in losses)]


@pytest.mark.parametrize("seed", range(2))
def test_rosters_stay_sound_through_two_years_of_war(seed):
    chance, trial, seen = random.Random(seed), Trial(seed=seed), set()
    for _ in range(8):
        returns, gm = {power: orders(trial, power, chance) for power in trial.state.powers}, []
        while isinstance(outcome := trial.run(returns, "\n".join(gm)), Waiting):
            assert len(gm) < 2000, "the same question keeps coming back"
            gm += [line for question in outcome.questions for line in answer(question, chance)]
        seen |= {type(event) for event in outcome.events if event.sentence()}
        for mustered in trial.events(Mustered):
            assert (
                sum(t.points for t in mustered.troops) == {"A": 700, "G": 350}[mustered.unit.kind]
            )
        units = trial.state.units()
        posted = [leader for each in units for leader in each.generals]
        ids = [troop.id for each in units for troop in each.troops]
        assert (len(posted), len(ids)) == (len(set(posted)), len(set(ids)))
        assert not set(posted) & trial.state.forces.dead
        assert all(0 < troop.men <= troop.full_men for each in units for troop in each.troops)
        assert msgspec.json.decode(msgspec.json.encode(trial.state), type=State) == trial.state
    assert {BattleFought, LossesTaken, Mustered} <= seen
