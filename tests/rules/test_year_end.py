import pytest

from italianwars.rules.victory import FinalScores, prestige_award, victory_points
from tests.kit import Trial


def winter(units, gm="", **settings):
    return Trial(units, turn="1494-winter", **settings).rule(gm)


def handed(trial, power, *countries):
    homes = (area for country in countries for area in trial.game.tables.start[country].home)
    return trial.rule("\n".join(f"control {area}: {power}" for area in homes))


def test_control_waits_for_the_year_s_end():
    trial = Trial({"France": "A Como"}, turn="1494-fall")
    trial.play()
    assert trial.state.control["Como"] == "Milan"
    trial.play()
    assert trial.state.control["Como"] == "France"


def test_who_controls_what():
    units = {"France": "A Pavia, A Lucca, G Cremona", "Milan": "G Pavia", "Autonomous": "G Lucca"}
    trial = winter(units)
    trial.play()
    owners = [trial.state.control.get(area) for area in ("Pavia", "Lucca", "Cremona", "Parma")]
    assert owners == [None, None, "France", "Milan"]


def test_a_power_without_a_home_city_is_eliminated_and_its_lands_are_nobody_s():
    trial = winter({"Florence": "A Sienna", "Sienna": "A Patrimony"})
    trial.play()
    assert trial.state.eliminated == ["Sienna"]
    assert (trial.units("Sienna"), trial.state.control.get("Patrimony")) == ([], None)
    assert victory_points(trial.game, trial.state)["Sienna"] == 0
    assert trial.play().turn.year == 1495


def test_a_garrison_in_a_home_city_saves_a_power():
    trial = winter({"Florence": "A Sienna", "Sienna": "G Sienna"})
    trial.play()
    assert "Sienna" in trial.state.powers


def test_a_conqueror_builds_there_but_gains_no_treasury():
    trial = winter({"Hungary": "A Sienna"})
    trial.play()
    assert trial.state.conquests == {"Sienna": "Hungary"}
    assert trial.florins("Hungary") == 200 + 700 + 200
    trial.play({"Hungary": "build G Sienna"})
    assert "G Sienna" in trial.units("Hungary")


def test_a_conquest_lasts_while_any_of_it_is_held():
    trial = winter({"Milan": "A Turin"}, "control Savoy: France\nconquest Savoy: France")
    trial.play()
    assert trial.state.conquests == {"Savoy": "France"}
    trial = winter({"Milan": "A Turin", "Genoa": "A Savoy"}, "conquest Savoy: France")
    trial.play()
    assert trial.state.conquests == {}


def test_powers_tied_in_prestige_share_the_award_and_the_next_place_is_skipped():
    trial = Trial().rule("adjust Papal States: +8 prestige")
    awards = {p: prestige_award(trial.state, p) for p in trial.state.powers}
    won = {power: award for power, award in awards.items() if award}
    assert won == {"Imperial": 10, "Papal States": 10, "France": 3, "Savoy": 3}


@pytest.mark.parametrize(
    ("rule", "countries", "over"),
    [
        ("all", ["Milan", "Florence"], False),
        ("all", ["Milan", "Florence", "Papal States"], True),
        ("any", ["Milan"], True),
        ("any", ["Savoy"], False),
    ],
)
def test_the_game_ends_on_conquest(rule, countries, over):
    trial = handed(winter({}, ends_on_conquest=rule), "Venice", *countries)
    trial.play()
    assert trial.state.over == over


def test_the_last_year_ends_with_final_scores_and_no_income():
    trial = winter(None, last_year=1494)
    trial.play()
    [final] = trial.events(FinalScores)
    assert final.scores[:2] == (("Imperial", 34), ("Papal States", 17))
    assert trial.florins("France") == 800


def test_the_gm_may_end_the_game():
    trial = Trial()
    trial.play(gm="end game")
    assert trial.state.over
    assert any(told.startswith("Imperial wins") for told in trial.told())
