"""A worked example for each clause of the house rule `quick-game`."""

import shutil

import pytest

from italianwars.automa.games import play_campaign
from italianwars.automa.invariants import broken
from italianwars.bundled import bundled
from italianwars.rules.battles.events import BattleDecided
from italianwars.rules.victory import GameEnded, victory_points
from italianwars.views.house import clock
from italianwars.widgets.common import Page
from italianwars.widgets.desk.clock import Ballot
from tests.house_rules.isles import isles
from tests.kit import Trial


def quick(units=None, **how):
    return Trial(units, house_rules=("quick-game",), **how)


def dice(trial):
    (decided,) = trial.events(BattleDecided)
    return {score.power: score.roll.sides for score in decided.scores}


def test_it_starts_with_armies_and_cities_and_nothing_else():
    trial = quick(cards=True, famine=True)
    assert trial.units("Venice") == ["A Dalmatia", "A Padua", "A Treviso", "A Venice"]
    assert trial.state.provinces("Milan") == ["Cremona", "Milan", "Pavia"]
    assert (trial.state.garrisons, trial.state.walls, trial.postings) == ({}, {}, [])
    for _ in range(5):
        trial.play()
    assert (trial.postings, trial.state.cards.hands, trial.state.famine) == ([], {}, set())


@pytest.mark.parametrize("attack", [5, 6])
def test_the_defender_wins_a_tie(attack):
    trial = quick({"France": "A Como", "Milan": "A Milan, A Pavia"})
    orders = {"France": "A Como - Milan", "Milan": "A Pavia S A Milan"}
    trial.play(orders, f"roll battle Milan Milan: 4 2\nroll battle Milan France: {attack}")
    assert trial.events(BattleDecided)[0].winner == "Milan"
    assert dice(trial) == {"Milan": (6, 4), "France": (6,)}


def test_a_higher_attacker_takes_the_city_at_once_and_the_defender_retreats():
    trial = quick({"France": "A Como, A Pavia, A Tyrolea", "Milan": "A Milan"})
    orders = {
        "France": "A Como - Milan\nA Pavia S A Como - Milan\nA Tyrolea S A Como - Milan",
        "Milan": "retreat A Milan: Cremona",
    }
    trial.play(orders, "roll battle Milan Milan: 6\nroll battle Milan France: 5 1 1")
    assert trial.state.control["Milan"] == "France"
    assert trial.units("Milan") == ["A Cremona"]


def test_a_support_counts_only_where_it_borders_both_armies():
    trial = quick({"France": "A Como, A Parma", "Milan": "A Milan, A Cremona"})
    orders = {"France": "A Como - Milan\nA Parma S A Como - Milan", "Milan": "A Cremona S A Milan"}
    trial.play(orders, "roll battle Milan Milan: 6")
    assert dice(trial) == {"Milan": (6,), "France": (6,)}
    assert any("Parma does not border Como" in line for line in trial.told())
    assert any("from Cremona did not count" in line for line in trial.told())


def test_an_army_embarks_fights_at_sea_and_disembarks():
    trial = quick({"Florence": "A Pisa", "Genoa": "A Genoa"})
    orders = {"Florence": "A Pisa embarks into the Ligurian Sea", "Genoa": "A Genoa - Ligurian Sea"}
    trial.play(orders, "roll battle Ligurian Sea Florence: 2\nroll battle Ligurian Sea Genoa: 1")
    assert "A Ligurian Sea" in trial.units("Florence")
    trial.play({"Florence": "disembark A Ligurian Sea - Lucca"})
    assert trial.state.control["Lucca"] == "Florence"


def test_an_army_at_sea_convoys_nobody():
    trial = quick({"Florence": "A Pisa, A Ligurian Sea"})
    trial.play({"Florence": "A Pisa - Corsica"})
    assert any("Pisa does not border Corsica" in line for line in trial.told())


def test_a_city_taken_gives_an_army_that_same_turn_in_the_home_city_named():
    trial = quick()
    trial.play({"Milan": "A Cremona - Mantua\nA Pavia - Como\nbuild A Milan\nbuild A Pavia"})
    assert trial.units("Milan") == ["A Como", "A Mantua", "A Milan", "A Pavia"]
    assert "Como" not in trial.state.control


def test_with_no_home_city_free_nothing_is_built():
    trial = quick().rule("control Mantua: Milan")
    trial.play({"Milan": "build A Mantua"})
    assert len(trial.units("Milan")) == 3
    assert "not a home city" in trial.refusals()["build A Mantua"][0]


@pytest.mark.parametrize(
    ("wish", "left"), [("", "A Milan, A Parma"), ("disband A Pavia", "A Bergamo, A Milan")]
)
def test_a_city_lost_costs_the_army_named_or_else_the_farthest(wish, left):
    trial = quick({"Milan": "A Milan, A Pavia, A Cremona"}).rule("control Cremona: Venice")
    trial.play({"Milan": f"A Pavia - Parma\nA Cremona - Bergamo\n{wish}"})
    assert trial.units("Milan") == left.split(", ")


def test_a_power_lives_while_it_has_any_city():
    trial = quick({"Genoa": "A Savoy", "Milan": "A Genoa", "Florence": "A Sienna"})
    trial.play()
    assert trial.state.eliminated == ["Sienna"]
    assert victory_points(trial.game, trial.state)["Genoa"] == 1


@pytest.mark.parametrize(
    "order", ["borrow 5d for 1 year", "give Venice 1d", "build F Pisa", "strategic A Arezzo - Pisa"]
)
def test_other_orders_are_refused(order):
    trial = quick()
    trial.play({"Florence": order})
    assert trial.refusals()[order][1] == "quick-game"


def test_it_ends_after_twelve_turns_or_with_more_than_half_the_cities():
    trial = quick(turn="1496-fall")
    assert [trial.play().state.over for _ in range(2)] == [False, True]
    trial = quick()
    cities = [name for name, area in trial.game.tables.board.areas.items() if area.city]
    trial = quick({"France": ", ".join(f"A {name}" for name in cities[: len(cities) // 2 + 1])})
    trial.play()
    assert trial.events(GameEnded)[0].why.startswith("France holds")


@pytest.mark.parametrize(
    ("votes", "minutes"), [((), 5), ((5, 10), 5), ((10, 10, 5), 10), ((10, 5, 5), 5)]
)
def test_the_clock_goes_by_the_vote_and_a_tie_gives_five_minutes(votes, minutes):
    trial = quick()
    ballot = Ballot(Page("Desk"), clock(trial.game), trial.state.powers)
    for box, vote in zip(ballot.votes.values(), votes, strict=False):
        box.value = vote
    ballot.start()
    assert (ballot.countdown.seconds, ballot.countdown.start) == (60 * minutes, 1)


def test_it_is_played_to_the_end_on_a_board_of_three_tables(tmp_path):
    shutil.copytree(bundled("data", "house-rules"), isles(tmp_path) / "house-rules")
    trial = quick(tables=tmp_path)
    assert trial.state.powers == ["Red", "Blue"]
    turns = list(play_campaign(trial.game, "automa", trial.dice, 9))
    assert [broken(trial.game, None, sealed) for sealed in turns] == [[]] * len(turns)
    assert turns[-1].state.over
    assert "Skerry" in turns[-1].state.control
