"""A worked example for each clause of the house rule `towns`."""

import pytest

from italianwars.automa.games import play_turn
from italianwars.automa.invariants import broken
from italianwars.core.dice import Dice
from italianwars.core.returns import Return
from italianwars.errors import InputError
from italianwars.house_rules.towns.conclave import ConclaveHeld
from italianwars.house_rules.towns.roads import CrossingAsked, PassageAsked
from italianwars.house_rules.towns.townsmen import strength
from italianwars.papers.return_template import return_template_for
from italianwars.rules.battles.events import BattleDecided
from italianwars.rules.church.influence import influencers
from italianwars.rules.income import fixed_income
from italianwars.rules.movement.orders import advance_choices
from italianwars.rules.victory import victory_points
from italianwars.views.receipts import receipt
from italianwars.views.scene import Mark
from italianwars.views.scenes import position_scene
from tests.kit import Trial


def towns(units=None, **how):
    return Trial(units, house_rules=("towns",), **how)


def townsmen(trial, area):
    return strength(trial.game, trial.state, area)


def defenders(trial):
    (question,) = trial.last.questions
    return next(side for side in question.about.sides if side.occupant)


@pytest.mark.parametrize(
    ("power", "area", "origin", "points"),
    [
        ("Milan", "Milan", "Como", 300),
        ("Papal States", "Rome", "Capua", 300),
        ("Milan", "Pavia", "Como", 200),
        ("France", "Swiss", "Turin", 150),
        ("Milan", "Como", "Turin", 0),
    ],
)
def test_townsmen_join_their_controller(power, area, origin, points):
    trial = towns({power: f"A {area}", "Ottoman": f"A {origin}"})
    trial.run({"Ottoman": f"A {origin} - {area}"})
    assert defenders(trial).points == 700 + points
    assert [str(x) for x in defenders(trial).forces[1:]] == [f"townsmen of {area}"] * bool(points)


def test_townsmen_help_their_controller_to_retake_the_province_and_nobody_else():
    trial = towns({"France": "A Pavia", "Milan": "A Milan", "Savoy": "A Turin"})
    trial.run({"Milan": "A Milan - Pavia"})
    assert {x.power: x.points for x in trial.last.questions[0].about.sides} == {
        "France": 700,
        "Milan": 900,
    }
    trial.run({"Savoy": "A Turin - Pavia"})
    assert [side.points for side in trial.last.questions[0].about.sides] == [700, 700]


def test_townsmen_stay_out_of_a_border_battle_and_of_a_rebellion():
    trial = towns({"France": "A Como", "Milan": "A Milan"})
    trial.run({"France": "A Como - Milan", "Milan": "A Milan - Como"})
    assert [side.points for side in trial.last.questions[0].about.sides] == [700, 700]
    trial.run({"France": "A Como - Milan"}, "rebellion Milan: yes")
    assert defenders(trial).points == 700


@pytest.mark.parametrize(
    ("power", "area", "room"),
    [("Milan", "Milan", 500), ("Milan", "Pavia", 300), ("France", "Swiss", 100)],
)
def test_townsmen_cost_a_florin_a_point_up_to_their_limit(power, area, room):
    trial = towns()
    held, own = trial.florins(power), townsmen(trial, area)
    trial.play({power: f"townsmen {area} +{room}\nraise 1 townsmen in {area}"})
    assert (townsmen(trial, area), trial.florins(power)) == (own + room, held - room)
    assert own + room == {"Milan": 800, "Pavia": 500, "Swiss": 250}[area]
    assert "room for 0" in trial.refusals()[f"townsmen {area} +1"][0]


@pytest.mark.parametrize(
    ("turn", "order", "reason"),
    [
        ("1494-summer", "townsmen Milan +50", "only in Spring"),
        ("1494-spring", "townsmen Turin +50", "does not control"),
        ("1494-spring", "townsmen Como +50", "no city"),
        ("1494-spring", "townsmen Milan +0", "at least one"),
        ("1494-fall", "found town Como", "only in Spring"),
        ("1494-spring", "found town Verona", "does not control"),
        ("1494-spring", "found town Pavia", "a city already"),
        ("1494-spring", "wall town Pavia", "no unfortified city"),
        ("1494-spring", "wall town Como", "no unfortified city"),
    ],
)
def test_a_refused_order_costs_nothing(turn, order, reason):
    trial = towns(turn=turn)
    trial.play({"Milan": order})
    assert reason in trial.refusals()[order][0]
    assert trial.florins("Milan") == 600


def test_by_dice_townsmen_are_a_support_and_those_raised_add_to_the_roll():
    trial = towns({"France": "A Como", "Milan": "A Milan"}, battles="dice")
    rolls = "roll battle Milan Milan: 1 2\nroll battle Milan France: 5"
    trial.play({"France": "A Como - Milan", "Milan": "townsmen Milan +320"}, rolls)
    (decided,) = trial.events(BattleDecided)
    assert {x.power: x.total for x in decided.scores} == {"Milan": 1 + 2 + 2, "France": 5}
    assert decided.winner == "Milan"


def test_losses_come_off_the_townsmen_raised_and_never_off_the_citys_own():
    trial = towns({"France": "A Como", "Milan": "A Milan"}).rule("townsmen Milan: 400")
    attack, won = {"France": "A Como - Milan"}, "battle Milan: Milan wins\n"
    trial.play(attack, won + "loss Milan TM-0.1: 4 hits")
    assert townsmen(trial, "Milan") == 375
    trial.play(attack, won + "loss Milan TM-0.1: destroyed\nloss Milan TM-0.2: destroyed")
    assert townsmen(trial, "Milan") == 300


def test_those_raised_go_home_when_the_city_changes_hands():
    trial = towns().rule("townsmen Pavia: 500")
    trial.play(gm="control Pavia: France")
    assert townsmen(trial.rule("control Pavia: Milan"), "Pavia") == 200


@pytest.mark.parametrize(("die", "founded"), [(3, False), (4, True)])
def test_a_town_is_founded_for_six_ducats_on_four_or_more(die, founded):
    trial = towns()
    at = trial.game, trial.state
    income, points = (
        sum(x.florins for x in fixed_income(*at, "Milan")),
        victory_points(*at)["Milan"],
    )
    trial.play({"Milan": "found a town in Como"}, f"roll town Como: {die}")
    at = trial.game, trial.state
    assert trial.florins("Milan") == 0
    assert sum(x.florins for x in fixed_income(*at, "Milan")) == income + 100 * founded
    assert victory_points(*at)["Milan"] == points + founded
    assert ("Como" in position_scene(*at, "").cities) == founded
    assert townsmen(trial, "Como") == 150 * founded
    assert "Como" not in trial.state.walls


def test_a_province_has_one_try_a_year():
    trial = towns().rule("adjust Milan: +20d")
    trial.play({"Milan": "found town Como\nfound Como\nwall town Como"}, "roll town Como: 6")
    assert trial.florins("Milan") == 2000
    assert set(trial.refusals()) == {"found town Como", "wall town Como"}


def test_a_walled_town_is_a_fortified_city_like_any_other():
    trial = towns()
    trial.play({"France": "wall town Swiss"}, "roll town Swiss: 4")
    assert (trial.state.walls["Swiss"], townsmen(trial, "Swiss")) == (1, 200)
    trial.play({"France": "A Swiss detach"})
    assert "G Swiss" in trial.units("France")
    with pytest.raises(InputError, match="garrison"):
        trial.rule("town Swiss: open")


def test_a_founded_town_of_the_home_country_can_build():
    trial = towns(turn="1495-spring").rule("town Como: walled\nadjust Milan: +20d")
    trial.play({"Milan": "build G Como"})
    assert "G Como" in trial.units("Milan")


ROAD = {"Venice": "A Verona"}
BEYOND = "control Cremona: Venice\ncontrol Bergamo: Milan"  # so that the way lies through Mantua


@pytest.mark.parametrize(("die", "ends"), [(3, "A Verona"), (4, "A Cremona")])
def test_a_march_passes_nobodys_city_on_four_or_more(die, ends):
    trial = towns(ROAD | {"Autonomous": "G Mantua"}).rule(BEYOND)
    trial.play({"Venice": "strategic A Verona - Cremona"}, f"roll passage Mantua by Venice: {die}")
    assert (trial.units("Venice"), trial.refusals()) == ([ends], {})


@pytest.mark.parametrize(("die", "ends"), [(1, "A Verona"), (2, "A Cremona")])
def test_it_prefers_open_country_which_it_passes_on_two_or_more(die, ends):
    trial = towns(ROAD).rule("control Cremona: Venice\ncontrol Bergamo: nobody")
    trial.play({"Venice": "strategic A Verona - Cremona"}, f"roll passage Bergamo by Venice: {die}")
    assert trial.units("Venice") == [ends]
    assert [x.area for x in trial.events(PassageAsked)] == ["Bergamo"]


def test_a_way_of_its_own_needs_no_roll_and_anothers_unit_closes_the_road():
    trial = towns(ROAD).rule("control Cremona: Venice")
    trial.play({"Venice": "strategic A Verona - Cremona"})
    assert (trial.units("Venice"), trial.events(PassageAsked)) == (["A Cremona"], [])
    trial = towns(ROAD | {"Milan": "G Mantua"}).rule(BEYOND)
    trial.play({"Venice": "strategic A Verona - Cremona"})
    assert "no open way" in trial.refusals()["strategic A Verona - Cremona"][0]


def test_the_po_is_crossed_at_ones_own_fortress_and_not_at_anothers():
    trial = towns({"Milan": "A Cremona", "Venice": "A Padua, A Verona"})
    trial.play(
        {"Milan": "A Cremona - Parma", "Venice": "A Padua - Ferrara\nA Verona S A Padua - Ferrara"}
    )
    assert (trial.units("Milan"), trial.units("Venice")) == (["A Parma"], ["A Padua", "A Verona"])
    assert sum("only at Ferrara" in line for line in trial.told()) == 2
    assert "Ferrara" not in advance_choices(
        trial.game, trial.state, trial.state.field_units["Padua"]
    )


def test_a_fleet_needs_no_bridge():
    trial = towns({"Venice": "F Padua"})
    trial.play({"Venice": "F Padua - Ferrara"})
    assert trial.units("Venice") == ["F Ferrara"]


@pytest.mark.parametrize(("die", "ends"), [(3, "A Parma"), (4, "A Mantua")])
def test_a_neutral_fortress_grants_passage_on_four_or_more_once_for_all(die, ends):
    trial = towns({"Milan": "A Parma, A Modena"})
    orders = "A Parma - Mantua\nA Modena S A Parma - Mantua"
    assert {x.status for x in receipt(trial.game, trial.state, Return("Milan", orders))} == {"read"}
    trial.play({"Milan": orders}, f"roll crossing Mantua by Milan: {die}")
    assert ends in trial.units("Milan")
    assert len(trial.events(CrossingAsked)) == 1


def test_neither_a_retreat_nor_a_march_crosses_at_anothers_fortress():
    trial = towns({"Venice": "A Verona", "Imperial": "A Trent"}, battles="dice")
    trial.run({"Imperial": "A Trent - Verona"}, "battle Verona: Imperial wins, no losses")
    (retreat,) = trial.last.questions
    assert "Padua" in retreat.choices and "Ferrara" not in retreat.choices
    trial = towns({"Venice": "A Padua"}).rule("control Bologna: Venice\ncontrol Mantua: Milan")
    trial.play({"Venice": "strategic A Padua - Bologna", "Ferrara & Modena": "allow Venice"})
    assert trial.units("Venice") == ["A Padua"]


DEATH = "ruler Papal States: dies\n"


def conclave(backers, others="abstain", gm=""):
    """The start's cardinals: Imperial 8, Papal States 6, Venice 4, Milan 3, France 2; 7 free."""
    trial = towns()
    trial.run(gm=gm + DEATH)
    votes = {
        name: backers.get(name.removeprefix("conclave "), others) for name in trial.questions()
    }
    trial.play(gm=gm + DEATH + "\n".join(f"{name}: {vote}" for name, vote in votes.items()))
    return trial


def test_a_majority_from_four_powers_makes_the_pope_influencer():
    backers = dict.fromkeys(["Imperial", "Florence", "Genoa", "Ottoman"], "the Empire")
    trial = conclave(backers, gm="modifier France: pope-influencer +1\n")
    assert trial.events(ConclaveHeld)[0].votes[0][:2] == ("Imperial", 8 + 1 + 1 + 2 + 7)
    assert influencers(trial.state) == ["Imperial"]


@pytest.mark.parametrize(
    "powers",
    [
        ["Imperial", "Papal States", "Venice"],  # 25 of 36 votes, from three powers
        ["Imperial", "Florence", "Genoa", "Savoy"],  # 18 of 36, from four
    ],
)
def test_less_makes_nobody(powers):
    assert influencers(conclave(dict.fromkeys(powers, "Imperial")).state) == []


def test_the_influencer_goes_with_his_pope_and_the_absent_back_themselves():
    trial = conclave({}, others="Milan")
    assert influencers(trial.state) == ["Milan"]
    trial.play(gm=DEATH + "absent all: hold", absent=True)
    assert influencers(trial.state) == []


def test_no_other_death_calls_a_conclave_and_a_wrong_vote_is_refused():
    towns().play(gm="ruler France: dies")
    with pytest.raises(InputError, match="no vote"):
        towns().run(gm=DEATH + "conclave France: Papal States")


def test_the_map_and_the_return_form_show_it():
    trial = towns().rule("townsmen Milan: 400")
    marks = position_scene(trial.game, trial.state, "").marks
    assert {Mark("townsmen raised", "Milan"), Mark("Po crossing", "Mantua", "Po")} <= set(marks)
    offered = return_template_for(trial.game, trial.state, "Milan").offers[-1]
    assert {"found town Como", "townsmen Milan +400"} <= set(offered.choices)


def test_random_marches_over_a_half_empty_map_break_nothing():
    trial, rolled = towns(battles="dice"), []
    for area in sorted(trial.state.control)[::2]:
        del trial.state.control[area]
    for seed in range(12):
        sealed = play_turn(trial.game, trial.state, "random", Dice(seed.to_bytes(32)))
        assert broken(trial.game, trial.state, sealed) == []
        rolled += [x.succeeded for x in sealed.events if isinstance(x, PassageAsked)]
    assert set(rolled) == {True, False}
