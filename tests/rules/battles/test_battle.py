"""§7.3: the battle sheet, and the ways to settle a battle."""

import msgspec
import pytest

from italianwars.core.outcome import Sealed
from italianwars.core.returns import Return
from italianwars.errors import InputError
from italianwars.rules.battles.events import BattleCalled, BattleDecided, BattleFought
from italianwars.rules.rulings import LineNotUsed
from italianwars.views.receipts import receipt
from tests.rules.armies.field import field, men, said, unit

UNITS = {"France": "A Avignon, A Swiss", "Savoy": "A Turin"}
ALONE = {"France": "A Avignon - Turin", "Savoy": "retreat A Turin: Saluzzo"}
SUPPORTED = ALONE | {"France": "A Avignon - Turin\nA Swiss S A Avignon - Turin"}
THREE = {"France": "A Avignon", "Milan": "A Pavia", "Savoy": "A Turin"}
THREE_WAYS = ALONE | {"Milan": "A Pavia - Turin"}


def sheet(trial):
    (question,) = trial.last.questions
    return question.about


def french(trial):
    return next(side for side in sheet(trial).sides if side.power == "France")


def sending(listed):
    return SUPPORTED | {"France": f"{SUPPORTED['France']}\nsend A Swiss: {listed}"}


def decided(trial):
    (event,) = trial.events(BattleDecided)
    return event.winner, event.settled


def test_the_sheet_has_the_sides_at_present_strength_and_a_late_third():
    trial = field(
        UNITS,
        "men FR-1.1: 200\nmen FR-2.3: 0\ngenerals France A Avignon: L03, L04\n"
        'modifier France: battle +1 "Good omens"\nwalls Turin: 3',
    )
    trial.run(SUPPORTED)
    side = french(trial)
    (support,) = side.supports
    assert trial.questions() == ["battle Turin"]
    assert (side.army.points, support.limit, support.force.points) == (650, 200, 200)
    assert [(g.name, g.commands) for g in side.army.generals] == [
        ("Tremoille", True),
        ("Bayard", False),
    ]
    assert (side.modifiers, support.listed_by) == ((("Good omens", 1),), "program")
    assert [each.power for each in sheet(trial).sides if each.occupant] == ["Savoy"]
    assert sheet(trial).ground[0].walls == 3


def test_the_public_learns_of_the_battle_but_not_of_the_troops():
    trial = field(UNITS)
    trial.play(SUPPORTED, "battle Turin: France wins\nloss Turin FR-1.3: 2 hits")
    public = msgspec.json.encode([event for event in trial.last.events if event.public])
    assert trial.events(BattleCalled)[0].public
    assert b"Pikes" not in public
    assert b"Pike Square" not in public
    assert trial.events(BattleFought)[0].seen_by in (("France", "Savoy"), ("Savoy", "France"))


def test_a_returns_list_replaces_the_proposal():
    trial = field(UNITS, "generals France A Swiss: L03")
    trial.run(sending("FR-2.3, FR-2.8, L03"))
    force = french(trial).supports[0].force
    assert [each.id for each in (*force.troops, *force.generals)] == ["FR-2.3", "FR-2.8", "L03"]


@pytest.mark.parametrize(
    ("listed", "reason"),
    [("FR-2.1, FR-2.2, FR-2.6", "a third of A Swiss is 233"), ("FR-1.1", "does not have FR-1.1")],
)
def test_a_list_that_cannot_go_is_refused_and_the_proposal_stands(listed, reason):
    trial = field(UNITS)
    trial.run(sending(listed))
    assert reason in trial.refusals()[f"send A Swiss: {listed}"][0]
    assert french(trial).supports[0].force.points == 200


def test_a_receipt_shows_a_list_that_cannot_go():
    trial = field(UNITS)
    sent = Return("France", "send A Swiss: FR-2.1, FR-2.2, FR-2.3")
    assert [each.status for each in receipt(trial.game, trial.state, sent)] == ["refused"]


def test_the_gm_replaces_a_list_without_reopening():
    trial = field(UNITS)
    trial.run(sending("FR-2.3"), "send A Swiss: FR-2.6")
    (support,) = french(trial).supports
    assert ([troop.id for troop in support.force.troops], support.listed_by) == (["FR-2.6"], "GM")
    with pytest.raises(InputError, match="a third of A Swiss is 233"):
        trial.run(SUPPORTED, "send A Swiss: FR-2.1, FR-2.2, FR-2.3")


def test_a_fleet_and_rebels_add_no_points_and_a_garrison_a_third():
    trial = field(
        {"France": "A Provence, F Ligurian Sea", "Savoy": "A Savoy, G Savoy"},
        "rebellion Savoy: yes",
    )
    france = "A Provence - Savoy\nF Ligurian Sea S A Provence - Savoy"
    trial.run({"France": france, "Savoy": "G Savoy S A Savoy"})
    supports = {s.force.kind: s.force.points for side in sheet(trial).sides for s in side.supports}
    assert supports == {"F": 0, "R": 0, "G": 100}


@pytest.mark.parametrize("result", ["France wins", "draw"])
def test_a_game_played_stays_open_until_its_losses_are_given(result):
    trial = field(UNITS)
    trial.run(ALONE, f"battle Turin: {result}")
    assert "needs its losses" in trial.last.questions[0].prompt
    trial.play(ALONE, f"battle Turin: {result}\nbattle Turin: {result}, no losses")
    assert unit(trial, "A Turin").power == ("Savoy" if result == "draw" else "France")


def test_every_answer_offered_settles_a_battle_of_two():
    choices = field(UNITS).run(SUPPORTED).questions[0].choices
    assert (choices[0], len(choices)) == ("dice", 9)
    for choice in choices:
        assert isinstance(field(UNITS).run(SUPPORTED, f"battle Turin: {choice}"), Sealed)


def test_who_concedes_surrenders_the_field_and_retreats():
    trial = field(UNITS)
    trial.play(ALONE, "battle Turin: Savoy concedes")
    assert (trial.units("Savoy"), decided(trial)) == (["A Saluzzo"], ("France", "concession"))
    assert trial.events(BattleFought)[0].conceded_before_play == ("Savoy",)


def test_a_concession_with_losses_came_during_the_game():
    trial = field(UNITS)
    trial.play(ALONE, "battle Turin: Savoy concedes\nloss Turin SA-1.6: 2 hits")
    assert trial.events(BattleFought)[0].conceded_before_play == ()
    assert men(trial, "A Saluzzo")["SA-1.6"] == 750


def test_the_battle_goes_on_while_two_sides_remain():
    trial = field(THREE)
    trial.run(THREE_WAYS, "battle Turin: Milan concedes")
    assert trial.last.questions[0].choices[0] == "Milan concedes, dice"
    trial.play(THREE_WAYS, "battle Turin: Milan concedes, Savoy wins, no losses")
    assert trial.units("Savoy") == ["A Turin"]


@pytest.mark.parametrize(
    ("france", "savoy", "winner"), [("3 2", 4, "France"), ("3 2", 5, "Savoy"), ("1 1", 6, "Savoy")]
)
def test_dice_are_a_d6_and_a_d4_a_support_and_the_occupant_wins_ties(france, savoy, winner):
    trial = field(UNITS, battles="dice")
    trial.play(SUPPORTED, f"roll battle Turin France: {france}\nroll battle Turin Savoy: {savoy}")
    assert decided(trial) == (winner, "dice")
    assert sorted(roll.sides for roll in trial.last.rolls) == [(6,), (6, 4)]
    assert {each.points for each in trial.state.units()} == {700}


def test_a_modifier_adds_to_the_dice_and_is_shown():
    trial = field(UNITS, 'modifier France: battle +2 "Good omens"')
    trial.play(ALONE, "battle Turin: dice\nroll battle Turin France: 3\nroll battle Turin Savoy: 4")
    assert decided(trial) == ("France", "dice")
    assert said(trial, "+2 for Good omens, making 5")


def test_tied_dice_with_no_occupant_are_a_draw():
    trial = field({"France": "A Avignon", "Milan": "A Pavia"}, battles="dice")
    returns = {"France": "A Avignon - Turin", "Milan": "A Pavia - Turin"}
    trial.play(returns, "roll battle Turin France: 3\nroll battle Turin Milan: 3")
    assert decided(trial) == (None, "dice")
    assert "Turin" not in trial.state.field_units


@pytest.mark.parametrize(("returns", "winner"), [(SUPPORTED, "France"), (ALONE, None)])
def test_strength_is_one_plus_supports_and_losses_may_still_be_entered(returns, winner):
    trial = field(UNITS)
    trial.play(returns, "battle Turin: strength\nloss Turin FR-1.3: 3 hits")
    assert decided(trial) == (winner, "strength")
    assert men(trial, "A Turin" if winner else "A Avignon")["FR-1.3"] == 750


@pytest.mark.parametrize(
    ("gm", "message"),
    [
        ("battle Turin: Milan wins, no losses", "Milan is no side"),
        ("battle Turin: Milan concedes", "Milan is no side"),
        ("battle Turin: France concedes, France wins", "cannot win"),
        ("battle Turin: France concedes, draw", "only Savoy is left"),
        ("loss Turin FR-1.1: 1 hit\nbattle Turin: draw, no losses", "loss lines above"),
    ],
)
def test_a_result_that_cannot_stand_is_an_input_error(gm, message):
    with pytest.raises(InputError, match=message) as caught:
        field(UNITS).run(ALONE, gm)
    assert str(caught.value).startswith("gm.txt, line")


RESULT = "battle Turin: France wins\nloss Turin FR-1.1: destroyed\n"


@pytest.mark.parametrize(
    ("returns", "ruling"),
    [
        (ALONE, ""),
        (SUPPORTED, "men FR-2.1: 7"),
        (SUPPORTED, "men SA-1.1: 10"),
        (SUPPORTED, "generals France A Avignon: L03"),
    ],
)
def test_a_result_and_its_losses_go_stale_when_sides_or_forces_change(returns, ruling):
    trial = field(UNITS)
    trial.run(SUPPORTED)
    trial.run(returns, RESULT + ruling)
    assert trial.questions() == ["battle Turin"]
    assert [event.stale for event in trial.events(LineNotUsed)] == [True, True]
    trial.play(returns, f"{RESULT}{ruling}\nbattle Turin: draw, no losses")
    assert unit(trial, "A Avignon").points == 700


@pytest.mark.parametrize(
    ("returns", "ruling"),
    [
        (SUPPORTED | {"Savoy": "retreat A Turin: Savoy"}, ""),
        (SUPPORTED, "walls Turin: 2\nadjust France: +1d"),
        (SUPPORTED, "send A Swiss: FR-2.6"),  # entered on club night, with the result
    ],
)
def test_a_result_stands_when_sides_and_rosters_do(returns, ruling):
    trial = field(UNITS)
    trial.run(SUPPORTED)
    trial.play(returns, RESULT + ruling)
    assert unit(trial, "A Turin").points == 600


def test_a_ruling_in_answer_to_a_battle_is_made_with_its_result():
    trial = field(UNITS)
    trial.play(ALONE, "battle Turin: Savoy concedes\nbattle Turin: adjust France: +1d")
    assert trial.florins("France") == 900
