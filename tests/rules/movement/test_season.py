"""Movement and battles in a whole season."""

from random import Random

import pytest

from benchmarks.adjudicate_turns import as_text, crowded_turn
from italianwars.core.outcome import Sealed
from italianwars.core.state import Rebellion
from italianwars.rules.movement.events import Dislodged, OrderResult, Reason
from italianwars.rules.rulings import LineNotUsed
from tests.kit import Trial, starter_tables

SUMMER = "1494-summer"


def reasons(trial):
    return {str(result.order): result.reason for result in trial.events(OrderResult)}


def test_every_unit_of_a_power_has_a_public_result_and_holds_without_an_order():
    trial = Trial()
    trial.play()
    results = trial.events(OrderResult)
    assert len(results) == 34  # the START table's 39 units, less 5 autonomous garrisons
    assert all(result.public and result.reason is Reason.HELD for result in results)


def test_a_waiting_turn_shows_the_orders_and_moves_nobody():
    trial = Trial({"Ottoman": "A Albania, F Lower Adriatic, F Tunis", "Imperial": "A Bari"})
    text = "A Albania - Bari\nF Lower Adriatic C A Albania - Bari\nF Tunis - Central Mediterranean"
    waiting = trial.run({"Ottoman": text})
    assert trial.questions() == ["battle Bari"]
    landing = next(r for r in trial.events(OrderResult) if r.order.unit.area == "Albania")
    assert (landing.reason, landing.route, landing.rule) == (
        Reason.UNDECIDED,
        ("Lower Adriatic",),
        "§7.3",
    )
    assert reasons(trial)["F Tunis - Central Mediterranean"] is Reason.MOVED
    assert waiting.state.field_units.keys() == trial.state.field_units.keys()


def test_a_loser_defends_its_home_with_what_it_has_left():
    trial = Trial({"France": "A Avignon", "Savoy": "A Turin", "Milan": "A Pavia"}, turn=SUMMER)
    army = trial.state.field_units["Turin"]
    returns = {"France": "A Avignon - Turin", "Savoy": "A Turin - Pavia"}
    gm = f"battle Pavia: Milan wins\nloss Pavia {army.troops[0].id}: destroyed\n"
    (question,) = trial.run(returns, gm).questions
    left = army.points - army.troops[0].points
    assert question.name == "battle Turin"
    assert [side.army.points for side in question.about.sides if side.power == "Savoy"] == [left]

    trial.play(returns, gm + "battle Turin: Savoy concedes\nretreat A Turin: Saluzzo")
    assert trial.state.field_units["Saluzzo"].points == left
    assert trial.units("France") == ["A Turin"]
    assert [event.battle for event in trial.events(Dislodged)] == ["Turin"]


def test_a_winner_carries_its_losses_into_the_province():
    trial = Trial({"France": "A Avignon", "Milan": "A Pavia"}, turn=SUMMER)
    army = trial.state.field_units["Avignon"]
    gm = f"battle Turin: France wins\nloss Turin {army.troops[0].id}: destroyed"
    trial.play({"France": "A Avignon - Turin", "Milan": "A Pavia - Turin"}, gm)
    assert trial.state.field_units["Turin"].troops == army.troops[1:]


def test_by_strength_no_battle_is_called():
    trial = Trial({"France": "A Avignon", "Savoy": "A Turin"}, battles="strength")
    trial.play({"France": "A Avignon - Turin"})
    assert reasons(trial)["A Avignon - Turin"] is Reason.REPULSED


@pytest.mark.parametrize(("against", "enters"), [("Savoy", "France"), ("France", "Savoy")])
def test_rebels_support_every_other_power_that_advances_in(against, enters):
    trial = Trial({"France": "A Avignon", "Savoy": "A Savoy"}, battles="strength")
    trial.state.control["Turin"] = against
    trial.state.rebellions["Turin"] = Rebellion(against, holds_city=False)
    trial.play({"France": "A Avignon - Turin", "Savoy": "A Savoy - Turin"})
    assert trial.state.field_units["Turin"].power == enters


def test_a_bought_unit_follows_its_buyer_and_its_old_orders_stay_private():
    trial = Trial({"France": "A Avignon", "Savoy": "A Turin"}, turn=SUMMER)
    trial.rule("adjust France: +20d")
    trial.play({"France": "bribe 18d buy A Turin\nA Turin - Como", "Savoy": "A Turin - Pavia"})
    assert trial.units("France") == ["A Avignon", "A Como"]
    assert trial.refusals() == {"A Turin - Pavia": ("Savoy has no army in Turin", "base game")}
    assert not any("Pavia" in sentence for sentence in trial.told())


def test_the_order_for_a_failed_bribes_target_is_refused_in_private():
    trial = Trial({"France": "A Avignon", "Savoy": "A Turin"}, turn=SUMMER)
    trial.rule("adjust France: +20d\nadjust Savoy: +3d")
    trial.play(
        {"France": "bribe 18d buy A Turin\nA Turin - Como", "Savoy": "counterbribe 3d A Turin"}
    )
    assert trial.units("Savoy") == ["A Turin"]
    assert any("Como" in sentence for sentence in trial.told("France"))
    assert not any("Como" in sentence for sentence in trial.told("Savoy"))


def test_a_halted_powers_units_hold_may_be_supported_and_make_no_strategic_move():
    units = {"Savoy": "A Turin", "Milan": "A Pavia", "France": "A Avignon, A Swiss"}
    trial = Trial(units, turn=SUMMER, battles="strength")
    trial.rule("debt Savoy: 20d due Summer 1494")
    trial.play(
        {
            "Savoy": "A Turin - Saluzzo\nstrategic A Turin - Savoy",
            "Milan": "A Pavia S A Turin",
            "France": "A Avignon - Turin\nA Swiss S A Avignon - Turin",
        },
        "roll rebellion Turin: 6",
    )
    assert reasons(trial)["A Turin - Saluzzo"] is Reason.HALTED
    assert reasons(trial)["A Pavia S A Turin"] is Reason.SUPPORTED
    assert trial.refusals()["strategic A Turin - Savoy"][1] == "§16.4"


def test_any_other_order_ends_a_siege_and_its_count():
    trial = Trial({"Florence": "A Lucca", "Autonomous": "G Lucca"})
    trial.play({"Florence": "A Lucca besiege"})
    assert trial.state.field_units["Lucca"].siege == 1
    trial.play({"Florence": "A Lucca H"})
    assert trial.state.field_units["Lucca"].siege == 0


def test_a_siege_of_nothing_is_impossible_under_its_own_rule():
    trial = Trial({"Florence": "A Pistoia"})
    trial.play({"Florence": "A Pistoia besiege"})
    assert [(r.reason, r.rule) for r in trial.events(OrderResult)] == [(Reason.IMPOSSIBLE, "§7.6")]


@pytest.mark.parametrize("seed", range(8))
def test_any_answers_one_at_a_time_seal_a_crowded_season_and_none_goes_stale(seed):
    turn = crowded_turn(starter_tables().board, seed, units=25)
    units = {power: ", ".join(str(o.unit) for o in turn[power]) for power in turn if turn[power]}
    trial, random = Trial(units, turn=SUMMER), Random(seed)
    returns = {power: "\n".join(lines) for power, lines in as_text(turn).items()}
    answers = {}
    while not isinstance(trial.run(returns, "\n".join(answers.values())), Sealed):
        assert not answers.keys() & set(trial.questions())
        question = random.choice(trial.last.questions)
        final = [choice for choice in question.choices if "concedes" not in choice]
        answers[question.name] = f"{question.name}: {random.choice(final)}"
    assert not trial.events(LineNotUsed)
    assert all(area == unit.area for area, unit in trial.state.field_units.items())
    assert all(trial.told())
