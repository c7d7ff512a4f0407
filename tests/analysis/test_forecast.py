import pytest
from msgspec.structs import replace

from italianwars import Campaign
from italianwars.analysis.forecast import NOW, Change, Forecast, forecast
from italianwars.analysis.future import Future, Position, TrialDice, play_future
from italianwars.analysis.maps import risk_scene
from italianwars.analysis.outlook import DRAW, Outlook
from italianwars.campaign.folder import Folder
from italianwars.campaign.open_turn import OpenTurn
from italianwars.core.calendar import FIRST_TURN, Turn
from italianwars.core.returns import Return
from italianwars.errors import InputError
from italianwars.plots.fans import fan_chart
from tests.campaign.club import ALL_HOLD, snapshot
from tests.kit import Trial

ATTACK = "A Avignon - Turin\n"
TURIN = ("Turin", ("France", "Savoy"))
WINTER = Turn(1494, 3)


def outlook_of(club):
    return Outlook.of(OpenTurn(Folder.open(club.root)))


def last_turn(gm="", **settings):
    """France attacks Savoy in Turin, which has no garrison, as the year ends. All else holds."""
    trial = Trial({"France": "A Avignon", "Savoy": "A Turin"}, turn="1494-winter", **settings)
    return Outlook(trial.game, trial.state, (Return("France", ATTACK),), ALL_HOLD + gm)


def chance_of_turin(outlook, runs):
    changes = forecast(outlook, runs, 1, workers=1).changes(WINTER)
    return sum(x.chance for x in changes if (x.area, x.taker) == ("Turin", "France"))


def test_the_chance_of_a_province_is_that_of_its_battle():
    # One D6 beats another in 15 of 36 falls; 0.1 is three standard errors.
    assert chance_of_turin(last_turn(), 220) == pytest.approx(15 / 36, abs=0.1)


@pytest.mark.parametrize("battles", ["tabletop", "dice", "strength"])
@pytest.mark.parametrize(("winner", "chance"), [("France", 1), ("Savoy", 0), (DRAW, 0)])
def test_the_gm_sets_a_battles_odds(battles, winner, chance):
    odds = {TURIN: {"France": 0, "Savoy": 0, DRAW: 0} | {winner: 100}}
    assert chance_of_turin(replace(last_turn(battles=battles), odds=odds), 6) == chance


def test_odds_are_weights():
    outlook = replace(last_turn(), odds={TURIN: {"France": 9, "Savoy": 1}})
    assert chance_of_turin(outlook, 80) == pytest.approx(0.9, abs=0.1)


def test_a_campaign_of_board_strength_is_forecast_by_strength():
    assert chance_of_turin(last_turn(battles="strength"), 8) == 0


@pytest.mark.parametrize("result", ["France wins, no losses", "France wins", "Savoy concedes"])
def test_a_result_entered_stands_whatever_the_odds(result):
    outlook = replace(last_turn(f"battle Turin: {result}"), odds={TURIN: {"Savoy": 1}})
    assert chance_of_turin(outlook, 6) == 1


def test_a_line_that_does_not_fit_is_left_out_and_named():
    made = forecast(last_turn("battle Turin: Venice wins, no losses\n"), 3, 1, workers=1)
    assert made.misfits() == {"battle Turin: Venice wins, no losses": 3}
    assert made.battles()[TURIN].total() == 3


def test_it_changes_nothing_and_owes_nothing_to_the_seed(new_club):
    made = []
    for seed in (1, 2):
        club = new_club(seed=seed).send(france=ATTACK, gm="absent Milan: automa\n")
        before = snapshot(club.root)
        made.append(forecast(outlook_of(club), 3, 1, workers=1).futures)
        assert snapshot(club.root) == before
    assert made[0] == made[1]
    assert made[0][0] != made[0][1]


def test_workers_make_no_difference():
    alone, shared = (forecast(last_turn(), 3, 2, workers).futures for workers in (1, 2))
    assert alone == shared


def test_a_waiting_turn_keeps_the_rolls_it_made_but_none_to_come(new_club):
    club = new_club().send(france=ATTACK, venice="fortify Padua 1d\n", gm=ALL_HOLD)
    assert outlook_of(club).rolled == ()
    club.run(expect=3)
    club.rule("battle Turin: dice\n")
    outlook = outlook_of(club)
    (works,) = outlook.rolled
    assert works.name == "fortify Padua"
    trials = [TrialDice(outlook, run) for run in range(12)]
    assert {x.faces(FIRST_TURN, works.name, works.sides) for x in trials} == {works.faces}
    assert len({x.faces(FIRST_TURN, "battle Turin France", (6,)) for x in trials}) > 1


def test_a_reopened_turn_keeps_no_roll(new_club):
    club = new_club().send(france=ATTACK, gm=ALL_HOLD)
    club.run(expect=3)
    club.send(venice="fortify Padua 1d\n").rule("reopen\n")
    assert outlook_of(club).rolled == ()


def test_stand_ins_play_only_those_whom_the_gm_has_not_told_to_hold():
    trial = Trial(turn="1494-winter")

    def taken(gm):
        (end,) = play_future(Outlook(trial.game, trial.state, gm=gm), 1494, 0).positions
        return end.control.items() - trial.state.control.items()

    assert taken("") - taken(ALL_HOLD)


def test_it_stops_at_the_campaigns_last_year():
    assert forecast(last_turn(last_year=1494), 1, 5).turns == [WINTER]


def test_a_game_that_ends_early_stays_as_it_ended():
    outlook = last_turn()
    control, figures = outlook.state.control, dict.fromkeys(outlook.state.powers, 0)
    lost = Position(control | {"Turin": "France"}, figures | {"France": 700}, figures)
    kept = Position(control, figures | {"France": 300}, figures)
    futures = [Future({}, [lost], []), Future({}, [kept, kept], [])]
    made = Forecast(outlook, [WINTER, Turn(1495)], futures)
    assert made.changes(Turn(1495)) == [Change("Turin", "Savoy", 0.5, "France")]
    assert made.scene(Turn(1495)).shading.values == {"Turin": 0.5}
    assert list(made.by_run()["turn"].unique()) == [NOW, "1494-winter", "1495-spring"]
    france = fan_chart(made.by_run(), "florins", "Treasuries", "Ducats", 100).axes[1]
    assert list(france.lines[0].get_ydata()) == [outlook.state.balance("France") / 100, 5, 5]


def test_the_risk_map_counts_a_row_and_a_column_together_once():
    trial = Trial()
    risk = risk_scene(trial.game, trial.state, "famine").shading.values
    assert 4 / 72 - 0.005 < risk["Perugia"] < 4 / 72


def test_those_tied_at_the_top_share_a_win():
    outlook = last_turn()
    none = dict.fromkeys(outlook.state.powers, 0)
    ends = ({"France": 9}, {"France": 9}, {"France": 5, "Savoy": 5}, {"Savoy": 1})
    futures = [Future({}, [Position({}, none, none | points)], []) for points in ends]
    table = Forecast(outlook, [WINTER], futures).by_power().set_index("power")
    assert table["win"][table["win"] > 0].to_dict() == {"France": 2.5 / 4, "Savoy": 1.5 / 4}
    assert table.loc["France", "victory_points"] == 23 / 4


def test_a_forecast_is_a_frame(new_club):
    campaign = Campaign.open(new_club().send(gm=ALL_HOLD).root)
    assert campaign.forecast(2, 1)["win"].sum() == pytest.approx(1)
    assert campaign.forecast(1, 1, by="battle").empty
    fought = campaign.forecast(2, 1, by="battle", orders={"france": ATTACK})
    assert list(fought["winner"]) == ["France", "Savoy", DRAW]
    assert (fought["chance"].sum(), set(fought["fought"])) == (1, {1})
    assert campaign.forecast(1, 1, by="run")["turn"].max() == "1494-winter"
    assert campaign.forecast(1, 1, by="province")["chance"].eq(1).all()


@pytest.mark.parametrize(
    ("slip", "said"),
    [
        ({"runs": 0}, "runs cannot be 0"),
        ({"years": "two"}, "years cannot be 'two'"),
        ({"by": "provinces"}, "Did you mean province"),
        ({"orders": {"Atlantis": ATTACK}}, "no power 'Atlantis'"),
        ({"orders": {"France": "A Avignon - Rome"}}, "France, 'A Avignon - Rome'"),
    ],
)
def test_a_slip_in_the_call_is_refused(new_club, slip, said):
    with pytest.raises(InputError, match=said):
        Campaign.open(new_club().root).forecast(**slip)
