import pytest

from italianwars.core.calendar import Turn
from italianwars.errors import InputError
from italianwars.reading.gm import read_gm
from italianwars.rules.church.bans import BanLifted
from italianwars.rules.church.causes import open_causes
from italianwars.rules.church.excommunication import ChargeFailed, Contested
from italianwars.rules.succession import diplomacy
from tests.kit import starter_tables
from tests.rules.stage import (
    ACCESS,
    BLANKS,
    FAVOUR,
    GOTT_HILF_MIR,
    POPE,
    influence,
    prestige,
    reasons,
    summer,
    with_hands,
)

ATTACKED = "cause France: attack yes\n"
BANNED = "ban France: yes\n"
INFLUENCER = "modifier Venice: pope-influencer +1\nadjust Venice: +3 influence\n"
CHARGE = {POPE: "excommunicate France for attack"}
PLOT_CHARGE = {POPE: "excommunicate France for assassination"}


def dice(pope, defence):
    return f"roll excommunicate France: {pope}\nroll defend France: {defence}\n"


def banned(trial):
    return "France" in trial.state.court.bans


@pytest.mark.parametrize(
    ("units", "orders", "is_cause"),
    [
        ({"France": "A Arezzo"}, "A Arezzo - Perugia", True),
        ({"France": "F Upper Adriatic", POPE: "F Ancona"}, "F Upper Adriatic - Ancona", True),
        ({"France": "A Bologna", POPE: "G Bologna"}, "A Bologna besiege", True),
        ({"France": "A Perugia"}, "A Perugia H", False),
        ({"France": "A Avignon"}, "A Avignon - Rome", False),
        ({"France": "A Arezzo", "Milan": "A Urbino"}, "A Arezzo S A Urbino", False),
        ({"France": "A Perugia"}, "A Perugia - Arezzo", False),
    ],
)
def test_what_counts_as_an_attack(units, orders, is_cause):
    trial = summer(units=units)
    trial.play({"France": orders, **CHARGE}, dice(10, 1))
    assert banned(trial) == is_cause
    assert len(open_causes(trial.state)) == is_cause


def test_the_siege_that_takes_a_city_is_still_an_attack_on_the_pope():
    trial = summer(units={"France": "A Bologna", POPE: "G Bologna"})
    trial.play({"France": "A Bologna besiege"})
    trial.play({"France": "A Bologna besiege", **CHARGE}, "cause France: attack no\n" + dice(10, 1))
    assert trial.state.control["Bologna"] == "France"
    assert banned(trial)


@pytest.mark.parametrize(("year", "stands"), [(1495, True), (1496, False)])
def test_a_cause_lasts_this_year_and_next(year, stands):
    trial = summer(ATTACKED)
    trial.state.turn = Turn(year, 2)
    trial.play(CHARGE, dice(10, 1))
    assert banned(trial) == stands


@pytest.mark.parametrize(("face", "exposed"), [(1, False), (5, True)])
def test_a_plot_against_the_pope_is_a_cause_exposed_or_not(face, exposed):
    trial = with_hands({"France": (ACCESS,)})
    trial.play({"France": f"assassinate {POPE} 6d"}, f"roll assassinate {POPE} by France 1: {face}")
    assert bool(open_causes(trial.state)) == exposed
    trial.play(PLOT_CHARGE, "influence France: 0\n" + dice(10, 1))
    assert banned(trial)
    assert open_causes(trial.state)


def test_a_false_charge_looks_to_the_pope_like_a_true_one_that_failed():
    seen = []
    for record, faces in (("", (10, 1)), ("cause France: assassination yes secret", (1, 10))):
        trial = summer(f"adjust France: +1 influence\nadjust {POPE}: +1 influence\n{record}")
        returns = {POPE: "excommunicate France for assassination influence 1"}
        waiting = trial.run(returns)
        before = waiting.questions, waiting.readings, trial.told(POPE)
        trial.play(returns, "influence France: 0\n" + dice(*faces))
        assert not banned(trial)
        assert influence(trial, POPE) == 0
        seen.append((before, trial.told(POPE)))
    assert seen[0] == seen[1]


@pytest.mark.parametrize(("cause", "bonus"), [("attack", 4), ("assassination", 5), ("refusal", 1)])
@pytest.mark.parametrize("margin", [0, 1])
def test_each_cause_adds_its_modifier_and_a_tie_fails(cause, bonus, margin):
    trial = summer(f"cause France: {cause} yes")
    trial.play({POPE: f"excommunicate France for {cause}"}, dice(3 + margin, 3 + bonus))
    assert banned(trial) == bool(margin)
    assert trial.events(Contested)[0].public


def test_the_effects_at_once_and_each_turn_after():
    trial = summer(ATTACKED + "adjust France: +7 influence")
    rating = diplomacy(trial.game, trial.state, "France")
    trial.play(CHARGE, "influence France: 1\n" + dice(10, 1))
    assert (prestige(trial, "France"), influence(trial, "France")) == (2, 1)
    assert diplomacy(trial.game, trial.state, "France") == rating - 1
    for left in (1, 0, -1):
        trial.play()
        assert prestige(trial, "France") == left
    trial.play({POPE: "absolve France"})
    assert prestige(trial, "France") == -1
    assert diplomacy(trial.game, trial.state, "France") == rating


@pytest.mark.parametrize(
    ("answer", "for_ban", "against"),
    [("3 for", 4, 2), ("Against the ban, 3", 1, 5), ("0", 1, 2), ("none", 1, 2)],
)
def test_the_influencer_and_the_accused_are_asked(answer, for_ban, against):
    trial = summer(
        f"{ATTACKED}{INFLUENCER}adjust France: +2 influence\nadjust {POPE}: +1 influence"
    )
    returns = {POPE: "excommunicate France for attack influence 1"}
    trial.run(returns)
    assert trial.questions() == ["influence Venice", "influence France"]
    trial.play(returns, f"influence France: 2\ninfluence Venice: {answer}\n" + dice(1, 3))
    [contest] = trial.events(Contested)
    assert (contest.pope_influence, contest.defence_influence) == (for_ban, against)
    assert banned(trial) == (1 + 4 + for_ban > 3 + against)
    assert influence(trial, "Venice") == 6 - for_ban - against


@pytest.mark.parametrize(
    ("answers", "fault"),
    [
        (("2", "0"), "must take a side"),
        (("4 for", "0"), "only 3 influence"),
        (("0", "1 for"), "cannot take that side"),
        (("0", "plenty"), "no sum of influence"),
        (("0", "-1"), "no sum of influence"),
        (("1 for, 1 against", "0"), "no sum of influence"),
    ],
)
def test_a_bad_answer_is_named_with_its_remedy(answers, fault):
    trial = summer(ATTACKED + INFLUENCER + "adjust France: +2 influence")
    with pytest.raises(InputError, match=fault):
        trial.run(CHARGE, "influence Venice: {}\ninfluence France: {}".format(*answers))


def test_several_cases_have_distinct_questions_and_share_one_purse():
    trial = summer(f"{ATTACKED}{INFLUENCER}cause Venice: refusal yes\nban Milan: yes")
    returns = {POPE: CHARGE[POPE] + "\nexcommunicate Venice for refusal", "Milan": "call council"}
    waiting = trial.run(returns)
    names = ["influence Venice on Milan", "influence Venice on France", "influence Venice"]
    assert trial.questions() == names
    with pytest.raises(InputError, match="only 1 influence"):
        trial.run(returns, f"{names[0]}: 2 for\n{names[1]}: 2 for\n{names[2]}: 0")
    trial.play(returns, "\n".join(f"{q.name}: {q.choices[0]}" for q in waiting.questions))


def test_an_absent_power_is_not_asked():
    trial = summer(ATTACKED + "adjust France: +2 influence")
    trial.play(CHARGE, "absent all: hold\n" + dice(10, 1), absent=True)
    assert banned(trial)


@pytest.mark.parametrize(
    ("gm", "power", "order", "why"),
    [
        (ATTACKED, "Milan", "excommunicate France for attack", "only the Pope"),
        ("", POPE, "excommunicate France for refusal", "no refusal by France"),
        (ATTACKED + BANNED, POPE, "excommunicate France for attack", "already under"),
        (ATTACKED, POPE, "excommunicate France for attack influence 1", "assigns 1 influence"),
        (ATTACKED + BANNED, POPE, "absolve France\n" + CHARGE[POPE], "only this turn"),
        (BANNED, "Milan", "absolve France", "only the Pope"),
        (BANNED, "Milan", "intercede for France", "only the Pope Influencer"),
        (BANNED, "France", "demand absolution", "has not taken Rome"),
        ("", "France", "call council", "not under the ban"),
    ],
)
def test_refusals(gm, power, order, why):
    trial = summer(gm)
    trial.play({power: order})
    assert why in reasons(trial)[0]


def test_a_card_in_the_answer_gives_influence_to_assign():
    trial = with_hands({"France": (FAVOUR,)}).rule(ATTACKED)
    trial.play(CHARGE, f"influence France: 2, play {FAVOUR}\n" + dice(3, 5))
    assert not banned(trial)
    assert trial.state.cards.hand("France") == ()


def test_gott_hilf_mir_in_the_answer_stops_the_charge():
    trial = with_hands({"France": (GOTT_HILF_MIR,)}).rule(ATTACKED)
    trial.play(CHARGE, f"influence France: play {GOTT_HILF_MIR}")
    assert [each.barred for each in trial.events(ChargeFailed)] == [True]


def test_reversal_by_gott_hilf_mir_bars_another_ban_that_year():
    trial = with_hands({"France": (GOTT_HILF_MIR,)}).rule(ATTACKED + BANNED)
    trial.play({"France": f"play {GOTT_HILF_MIR}"})
    trial.play(CHARGE)
    assert not banned(trial)
    assert reasons(trial) == ["no ban can touch France this year"]


@pytest.mark.parametrize("answer", ["yes", "no"])
def test_reversal_by_the_influencers_plea_needs_the_popes_word(answer):
    trial = summer(BANNED + INFLUENCER)
    returns = {"Venice": "intercede for France"}
    assert [each.asked_of for each in trial.run(returns).questions] == [POPE]
    trial.play(returns, f"intercession France: {answer}")
    assert banned(trial) == (answer == "no")


def test_reversal_of_every_ban_by_the_popes_death():
    trial = with_hands({"Venice": (ACCESS,)}).rule(BANNED + "ban Milan: yes")
    trial.play({"Venice": f"assassinate {POPE} 6d"}, f"roll assassinate {POPE} by Venice 1: 10")
    assert [each.power for each in trial.events(BanLifted)] == ["France", "Milan"]


@pytest.mark.parametrize("garrisoned", [False, True])
def test_reversal_by_taking_rome_needs_the_city(garrisoned):
    trial = summer(BANNED, {"France": "A Perugia", POPE: "G Rome" if garrisoned else "F Ancona"})
    trial.play({"France": "A Perugia - Rome\ndemand absolution"})
    assert trial.units("France") == ["A Rome"]
    assert banned(trial) == garrisoned


@pytest.mark.parametrize(("face", "lifted"), [(4, False), (5, True)])
def test_reversal_by_a_council_costs_the_hand_and_the_turn(face, lifted):
    trial = with_hands({"France": BLANKS[:2]}).rule(BANNED)
    returns = {"France": "call council\nA Avignon - Provence"}
    trial.play(returns, f"influence {POPE}: 0\nroll council France: {face}")
    assert banned(trial) != lifted
    assert trial.state.cards.hand("France") == ()
    assert "A Avignon" in trial.units("France")


@pytest.mark.parametrize(("face", "lifted"), [(3, False), (4, True)])
def test_all_three_parties_sway_a_council(face, lifted):
    trial = summer(f"{BANNED}{INFLUENCER}adjust France: +2 influence\nadjust {POPE}: +4 influence")
    gm = f"influence {POPE}: 4\ninfluence Venice: 3 against\nroll council France: {face}"
    trial.play({"France": "call council influence 2"}, gm)
    assert banned(trial) != lifted
    assert [influence(trial, each) for each in ("France", "Venice", POPE)] == [0, 0, 0]


@pytest.mark.parametrize("power", [x for x in starter_tables().start if x != "Autonomous"])
def test_every_question_and_roll_can_be_typed_for_every_power(power):
    trial = summer()
    names = [f"influence {power}", f"influence Venice on {power}", f"intercession {power}"]
    rolls = ("excommunicate", "defend", "council")
    names += [f"roll {name} {power}" for name in rolls]
    names += [f"roll assassinate {power} by {power} 2", f"roll spy {power} by {power} 1 picks"]
    for name in names:
        for typed in (name, name.lower()):
            [line] = read_gm(f"{typed}: 2", trial.game, trial.state)
            assert line.entry.name == name


def test_a_bad_answer_is_named_before_the_others_are_in():
    trial = summer(ATTACKED + INFLUENCER + "adjust France: +2 influence")
    with pytest.raises(InputError, match="must take a side"):
        trial.run(CHARGE, "influence Venice: 2")


@pytest.mark.parametrize(("gm", "spent"), [("", 2), ("influence France: 1\n", 1)])
def test_a_standing_defence_spends_what_there_is_unless_the_gm_has_a_later_answer(gm, spent):
    trial = summer(f"{ATTACKED}adjust France: +2 influence")
    returns = {POPE: "excommunicate France for attack", "France": "if accused, spend 5 influence"}
    trial.play(returns, gm + dice(1, 3))
    assert trial.events(Contested)[0].defence_influence == spent
