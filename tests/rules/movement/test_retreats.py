import pytest
from msgspec.structs import replace

from italianwars import InputError
from italianwars.core.state import Rebellion
from italianwars.rules.movement.retreats import LostInRetreat
from tests.kit import Trial

ATTACK = "A Avignon - Turin\nA Swiss S A Avignon - Turin"
OPEN = ("Como", "Montferrat", "Pavia", "Provence", "Saluzzo", "Savoy", "Tyrolea")


def turin(**others):
    units = {"France": "A Avignon, A Swiss", "Savoy": "A Turin"} | others
    return Trial(units, turn="1494-summer", battles="strength")


def choices(trial, returns):
    (question,) = trial.run(returns).questions
    return question.choices


def losses(trial):
    return [(str(event.unit), event.cause) for event in trial.events(LostInRetreat)]


def test_with_no_order_the_power_is_asked():
    trial = turin()
    (question,) = trial.run({"France": ATTACK}).questions
    assert (question.name, question.asked_of) == ("retreat A Turin", "Savoy")
    assert question.choices == (*OPEN, "garrison", "disband")
    trial.play({"France": ATTACK}, "retreat A Turin: Saluzzo")
    assert trial.units("Savoy") == ["A Saluzzo"]


def test_the_first_legal_choice_of_those_ranked_is_taken():
    trial = turin()
    trial.play({"France": ATTACK, "Savoy": "retreat A Turin: Avignon, Swiss, Savoy, Saluzzo"})
    assert trial.units("Savoy") == ["A Savoy"]


def test_the_power_is_asked_if_none_of_them_is_legal():
    trial = turin()
    trial.run({"France": ATTACK, "Savoy": "retreat A Turin: Avignon"})
    assert trial.questions() == ["retreat A Turin"]


def test_an_absent_power_takes_the_first():
    trial = turin()
    trial.play({"France": ATTACK}, "absent all: hold", absent=True)
    assert trial.units("Savoy") == ["A Como"]


def test_an_illegal_answer_is_refused_with_the_choices():
    with pytest.raises(InputError, match=r"gm.txt, line 1.*Como, Montferrat"):
        turin().run({"France": ATTACK}, "retreat A Turin: Avignon")


def test_no_retreat_to_a_standoff():
    trial = turin(Milan="A Milan, A Parma")
    assert "Pavia" not in choices(
        trial, {"France": ATTACK, "Milan": "A Milan - Pavia\nA Parma - Pavia"}
    )


def test_nor_to_a_drawn_battle():
    units = {"France": "A Avignon", "Savoy": "A Turin", "Milan": "A Milan", "Genoa": "A Parma"}
    trial = Trial(units, turn="1494-summer")
    returns = {
        "France": "A Avignon - Turin",
        "Milan": "A Milan - Pavia",
        "Genoa": "A Parma - Pavia",
    }
    gm = "battle Turin: Savoy concedes\nbattle Pavia: draw, no losses"
    (question,) = trial.run(returns, gm).questions
    assert "Pavia" not in question.choices and "Como" in question.choices


def test_a_failed_convoy_makes_no_standoff_and_a_fleet_enters_no_city():
    units = {"Ottoman": "A Albania, F Lower Adriatic", "Venice": "F Upper Adriatic, F Dalmatia"}
    returns = {
        "Ottoman": "A Albania - Bari\nF Lower Adriatic C A Albania - Bari",
        "Venice": "F Upper Adriatic - Lower Adriatic\n"
        "F Dalmatia S F Upper Adriatic - Lower Adriatic",
    }
    assert "Bari" in choices(Trial(units), returns)
    trial = Trial({"Imperial": "F Bari", "Venice": "F Lower Adriatic, F Otranto"})
    attack = {"Venice": "F Lower Adriatic - Bari\nF Otranto S F Lower Adriatic - Bari"}
    assert choices(trial, attack) == ("Aquila", "disband")


def test_it_may_go_where_its_attacker_came_from_by_sea():
    units = {"Ottoman": "A Albania, F Lower Adriatic, F Ionian Sea", "Venice": "A Durazzo"}
    attack = (
        "A Albania - Durazzo\nF Lower Adriatic C A Albania - Durazzo\n"
        "F Ionian Sea S A Albania - Durazzo"
    )
    assert "Albania" in choices(Trial(units, battles="strength"), {"Ottoman": attack})


@pytest.mark.parametrize("allowed", [False, True])
def test_the_strait_is_closed_to_retreats_by_the_fleet_that_began_in_messina(allowed):
    trial = Trial({"Imperial": "F Messina, F Durazzo", "Ottoman": "F Ionian Sea"})
    attack = "F Messina - Ionian Sea\nF Durazzo S F Messina - Ionian Sea"
    ways = choices(trial, {"Imperial": attack + "\nallow Ottoman" * allowed})
    assert ("Gulf of Naples" in ways) == allowed


def test_an_army_becomes_a_garrison_of_at_most_350_points():
    trial = turin()
    trial.play({"France": ATTACK, "Savoy": "retreat A Turin: garrison"})
    assert trial.units("Savoy") == ["G Turin"]
    assert 0 < trial.state.garrisons["Turin"].points <= 350


def test_not_where_the_city_is_held():
    assert "garrison" not in choices(turin(Milan="G Turin"), {"France": ATTACK})
    trial = turin()
    trial.state.rebellions["Turin"] = Rebellion("Savoy", holds_city=True)
    assert "garrison" not in choices(trial, {"France": ATTACK})


def test_two_that_retreat_to_one_area_are_both_lost():
    trial = turin(Milan="A Milan", Imperial="A Trent, A Carinthia")
    returns = {
        "France": ATTACK,
        "Imperial": "A Trent - Milan\nA Carinthia S A Trent - Milan",
        "Savoy": "retreat A Turin: Como",
    }
    trial.play(returns, "retreat A Milan: Como")
    assert losses(trial) == [("A Milan", "collided"), ("A Turin", "collided")]
    assert "Como" not in trial.state.field_units


def test_two_armies_may_each_enter_their_own_city():
    trial = turin(Milan="A Milan", Imperial="A Trent, A Carinthia")
    returns = {"France": ATTACK, "Imperial": "A Trent - Milan\nA Carinthia S A Trent - Milan"}
    trial.play(returns, "retreat A Milan: garrison\nretreat A Turin: garrison")
    assert trial.units("Milan") + trial.units("Savoy") == ["G Milan", "G Turin"]


def test_a_unit_with_nowhere_to_go_is_lost_unasked():
    trial = Trial({"Hungary": "A Hungary", "Imperial": "A Austria, A Slavonia"}, battles="strength")
    trial.play({"Imperial": "A Austria - Hungary\nA Slavonia S A Austria - Hungary"})
    assert losses(trial) == [("A Hungary", "nowhere to go")]


def test_a_unit_may_disband():
    trial = turin()
    trial.play({"France": ATTACK}, "retreat A Turin: disband")
    assert losses(trial) == [("A Turin", "disbanded")]


def test_an_army_with_no_troops_concedes_and_makes_no_retreat():
    trial = Trial({"France": "A Avignon", "Savoy": "A Turin"}, turn="1494-summer")
    trial.state.put(replace(trial.state.field_units["Turin"], troops=()))
    trial.play({"France": "A Avignon - Turin"})
    assert losses(trial) == [("A Turin", "no troops")]
