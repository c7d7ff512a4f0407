"""The starter tables keep the promises that the manual makes of them."""

from collections import Counter

import pytest

from italianwars.core.manifests import IRON_SHOT
from tests.kit import Trial, starter_tables

TABLES = starter_tables()
POWERS = [power for power in TABLES.start if power != "Autonomous"]


@pytest.mark.parametrize("power", TABLES.start)
def test_a_standard_army_is_700_points_of_core_troops_in_two_equal_halves(power):
    standard = [x for x in TABLES.troop_types.values() if x.power == power and x.standard]
    assert sum(x.standard * x.points for x in standard) == 700
    assert sum(x.standard // 2 * x.points for x in standard) == 350
    assert all(x.core and not x.innovation for x in standard)


@pytest.mark.parametrize("power", POWERS)
def test_each_power_has_optional_troops_rulers_and_generals(power):
    assert sum(x.power == power and not x.core for x in TABLES.troop_types.values()) >= 3
    assert 0 < TABLES.allowances[power] <= 350
    leaders = [x for x in TABLES.leaders.values() if x.power == power]
    rulers = [x for x in leaders if x.seniority]
    assert [x.seniority for x in rulers] == list(range(1, len(rulers) + 1))
    assert len(rulers) >= 3
    assert all(1 <= x.diplomacy <= 5 for x in rulers)
    serving = [x for x in leaders if x.seniority <= 1 and not x.inactive]
    armies = sum(unit.kind == "A" for unit in TABLES.start[power].units)
    assert sum(x.command == "A" for x in serving) >= armies


def test_the_manifests_are_as_long_and_as_varied_as_promised():
    assert len(POWERS) == 12
    assert len(TABLES.lots) >= 40
    arms = Counter(lot.arm for lot in TABLES.lots.values())
    assert min(arms[arm] for arm in ("engineer", "siege train", "heavy siege train")) >= 2
    commanders = [x for x in TABLES.leaders.values() if not x.seniority]
    assert len(commanders) >= 80
    assert any(x.inactive for x in commanders)
    assert {bool(x.least_price) for x in commanders if x.mercenary} == {True}
    assert IRON_SHOT in {x.name for x in TABLES.innovations.values()}
    assert tuple(TABLES.provinces) == TABLES.board.provinces


def test_points_are_in_fives():
    rows = (*TABLES.troop_types.values(), *TABLES.lots.values(), *TABLES.innovations.values())
    assert {row.points % 5 for row in rows} == {0}


def test_troops_with_an_innovations_skill_belong_to_a_power_that_knows_it():
    known_to = {x.name: x.known_to for x in TABLES.innovations.values()}
    skilled = [(x, s) for x in TABLES.troop_types.values() for s in x.skills if s in known_to]
    assert skilled
    for troop, skill in skilled:
        assert troop.power in known_to[skill] or troop.innovation == skill


def test_prices_are_the_rules_own():
    prices = TABLES.prices
    assert (prices.unit, prices.assassination, prices.spying) == (300, 600, 50)
    assert (prices.fortification, prices.loan_limit) == (50, 2500)
    assert (prices.disband_unit, prices.buy_unit) == (1200, 1800)


def test_the_manuals_examples_are_legal():
    trial = Trial()
    trial.play(
        {
            "Milan": "bid M14 desired 150f top 2d 25f\n"
            "muster A Milan: 3 Elmeti, 2 Crossbowmen, M14\ngenerals A Milan: L31, L32"
        }
    )
    army = trial.state.field_units["Milan"]
    assert trial.refusals() == {}
    assert (army.points, army.generals) == (700, ("L31", "L32"))
    assert "M14" in {troop.source for troop in army.troops}
    assert TABLES.leaders["L07"].power == "France"
