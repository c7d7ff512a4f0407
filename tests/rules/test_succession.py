import msgspec
import pytest

from italianwars.core.state import State
from italianwars.rules.succession import REGENT, diplomacy, ruler, ruler_name
from tests.kit import Trial
from tests.rules.stage import POPE, prestige, summer

START = {  # orders of chivalry, cardinals
    "France": (5, 2),
    "Imperial": (8, 8),
    "Milan": (2, 3),
    "Florence": (0, 1),
    "Venice": (0, 4),
    "Ottoman": (0, 2),
    "Hungary": (2, 0),
    POPE: (2, 6),
    "Genoa": (1, 1),
    "Savoy": (6, 1),
    "Ferrara & Modena": (1, 0),
    "Sienna": (1, 1),
}


@pytest.mark.parametrize("power", START)
def test_opening_prestige_is_a_named_point_for_each_order_and_cardinal(power):
    trial = Trial()
    points = [x for x in trial.postings if x.currency == "prestige" and x.sink == power]
    kinds = [each.kind for each in points]
    assert (kinds.count("Chivalry"), kinds.count("Cardinals")) == START[power]
    assert len({each.reason for each in points}) == prestige(trial, power) == sum(START[power])
    assert ruler(trial.game, trial.state, power).seniority == 1


def test_the_thirteen_orders_start_with_lawful_members():
    orders = Trial().game.tables.chivalry
    assert " ".join(orders) == "OHS OGS OSG OD OS OE OSM OSC OGF SOE OSMA OSL OC"
    assert orders["OC"].requires == ("OSMA", "OSL")
    assert not any("Ottoman" in order.members for order in orders.values())
    assert set(orders["OC"].members) <= set(orders["OSMA"].members) & set(orders["OSL"].members)


def test_leaving_out_the_minor_powers_changes_nobody_elses_prestige():
    trial = Trial(minor_powers=())
    assert [prestige(trial, x) for x in trial.state.powers] == [7, 16, 5, 1, 4, 2, 2, 8]
    assert set(trial.state.court.cardinals.values()) <= set(trial.state.powers)


def test_rulers_follow_by_seniority_and_then_a_regent_rules():
    trial = summer()
    leaders = trial.game.tables.leaders.values()
    line = sorted((x.seniority, x) for x in leaders if x.power == "Milan" and x.seniority)
    for _, leader in line:
        assert ruler_name(trial.game, trial.state, "Milan") == leader.name
        assert diplomacy(trial.game, trial.state, "Milan") == leader.diplomacy
        trial.rule("ruler Milan: dies")
        assert leader.id in trial.state.forces.dead
    trial.play(gm="ruler Milan: dies")
    assert ruler_name(trial.game, trial.state, "Milan") == REGENT
    assert diplomacy(trial.game, trial.state, "Milan") == 2


def test_a_dead_ruler_leaves_his_army():
    trial = summer()
    king = trial.state.court.rulers["France"]
    trial.state.put(msgspec.structs.replace(trial.state.field_units["Swiss"], generals=(king,)))
    trial.rule("ruler France: dies")
    assert not any(king in unit.generals for unit in trial.state.units())


def test_diplomacy_never_falls_below_nothing():
    trial = summer("modifier France: diplomacy -9\nban France: yes")
    assert diplomacy(trial.game, trial.state, "France") == 0


def test_a_cardinal_takes_his_point_with_him():
    trial = summer("cardinal C01: Venice\ncardinal C30: Venice\ncardinal C02: nobody")
    assert (prestige(trial, "France"), prestige(trial, "Venice")) == (5, 6)


def test_an_eliminated_power_leaves_the_court():
    trial = summer('treaty Savoy with Milan "Peace": yes\nban Savoy: yes\ncause Savoy: attack yes')
    court = trial.rule("eliminated Savoy: yes").state.court
    assert (court.pacts, court.bans, court.causes) == ([], {}, [])
    assert "Savoy" not in court.cardinals.values()
    assert not any("Savoy" in members for members in court.knights.values())
    assert (prestige(trial, "Savoy"), prestige(trial, "Imperial")) == (0, 16)


def test_bans_fall_with_the_papacy():
    assert summer(f"ban France: yes\neliminated {POPE}: yes").state.court.bans == {}


def test_the_court_survives_saving():
    state = summer(
        'marriage France with Milan "A match": yes secret\nban France: yes\n'
        "cause Milan: refusal yes\nawards France: 1"
    ).state
    assert msgspec.json.decode(msgspec.json.encode(state), type=State).court == state.court
