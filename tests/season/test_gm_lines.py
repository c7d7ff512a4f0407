import pytest

from italianwars.errors import InputError
from italianwars.rules.rulings import LineNotUsed
from tests.kit import Trial

ATTACK = {"France": "A Avignon - Turin", "Savoy": "retreat A Turin: Saluzzo"}
WIN = "battle Turin: France wins, no losses\n"


def test_a_turn_waits_for_every_return_until_the_gm_calls_the_power_absent():
    trial = Trial()
    everyone_else = {power: "" for power in trial.state.powers if power not in ("Milan", "Genoa")}
    trial.run(everyone_else, "absent Genoa: hold", absent=True)
    assert trial.questions() == ["absent Milan"]
    trial.play(everyone_else, "absent all: hold", absent=True)
    assert "Milan sent no Return, and its units held." in trial.told()


def test_an_unclear_line_is_a_question_that_the_gm_settles():
    trial = Trial()
    returns = {"Florence": "Dear GM,\n\nA Flo - Pis"}
    trial.run(returns)
    assert trial.questions() == ["line Florence 3"]
    trial.play(returns, "line Florence 3: A Florence - Pistoia")
    assert "A Pistoia" in trial.units("Florence")


def test_a_settled_line_that_the_player_has_since_rewritten_is_left_alone():
    trial = Trial()
    trial.run({"Florence": "A Flo - Pis"})
    trial.play({"Florence": "A Florence - Urbino"}, "line Florence 1: A Florence - Pistoia")
    assert "A Urbino" in trial.units("Florence")
    assert [event.stale for event in trial.events(LineNotUsed)] == [True]


def test_a_stale_answer_is_reported_and_not_used_until_it_is_given_again():
    trial = Trial()
    trial.run(ATTACK)
    supported = ATTACK | {"France": "A Avignon - Turin\nA Swiss S A Avignon - Turin"}
    for _ in range(2):
        trial.run(supported, WIN)
        assert trial.questions() == ["battle Turin"]
        assert [(e.place, e.stale) for e in trial.events(LineNotUsed)] == [("gm.txt, line 1", True)]
    trial.play(supported, WIN + WIN)
    assert "A Turin" in trial.units("France")


def test_an_answer_survives_a_change_that_does_not_touch_its_question():
    trial = Trial()
    trial.run(ATTACK)
    trial.play(ATTACK | {"Hungary": "A Hungary - Slavonia"}, WIN)
    assert "A Turin" in trial.units("France")


def test_a_later_answer_replaces_an_earlier_one():
    trial = Trial()
    trial.play(ATTACK, WIN + "battle Turin: Savoy wins, no losses")
    assert trial.units("Savoy") == ["A Turin"]


def test_an_answer_to_nothing_is_reported():
    trial = Trial()
    trial.play(gm=WIN)
    assert [event.stale for event in trial.events(LineNotUsed)] == [False]


def test_rulings_add_up_in_order_before_the_returns_or_after_play():
    trial = Trial()
    gm = """
        remove Savoy: A Turin
        place France: A Turin
        control Turin: France
        walls Lucca: 3
        adjust France: +2d "indemnity"
        adjust France: -50f
        adjust France: +1 prestige
        after shift France: A Como - Parma
    """
    trial.play({"France": "A Turin - Como"}, gm)
    state = trial.state
    assert ("A Parma" in trial.units("France"), trial.units("Savoy")) == (True, [])
    assert (state.control["Turin"], state.walls["Lucca"]) == ("France", 3)
    assert (trial.florins("France"), state.balance("France", "prestige")) == (950, 8)


def test_a_secret_ruling_is_told_only_to_the_power_concerned():
    trial = Trial()
    trial.play(gm='adjust France: +2d "a bribe" secret')
    assert [p for p in trial.state.powers if "a bribe" in " ".join(trial.told(p))] == ["France"]


@pytest.mark.parametrize(
    ("line", "remedy"),
    [
        ("place France: A Turin", "remove Savoy: A Turin"),
        ("place France: F Como", "another area"),
        ("remove France: A Turin", "A Avignon, A Swiss, F Marseille"),
        ("walls Como: 2", "no fortified city"),
        ("walls Lucca: 6", "from 1 to 5"),
        ("control Ionian Sea: France", "Name a province"),
        ("adjust Savoy: -3d", "has only 2d"),
        ("roll income France: 7", "D6"),
        ("roll income Venice: 3", "D6, D6"),
        ("absent Milan: sulk", "hold"),
        ("modifier France: upkep -50", "upkeep"),
    ],
)
def test_a_line_that_cannot_stand_is_refused_with_its_place_and_the_remedy(line, remedy):
    trial = Trial(turn="1494-winter")
    with pytest.raises(InputError, match=r"gm\.txt, line 2") as refusal:
        trial.run(gm=f"absent all: hold\n{line}", absent=True)
    assert remedy in str(refusal.value)


def test_an_eliminated_power_can_be_brought_back():
    trial = Trial()
    trial.play(gm="eliminated Sienna: yes")
    assert "Sienna" not in trial.state.powers
    gm = "eliminated Sienna: no\ncontrol Sienna: Sienna\nplace Sienna: A Sienna"
    trial.play({"Sienna": "A Sienna - Patrimony"}, gm)
    assert trial.units("Sienna") == ["A Patrimony"]


def test_a_ruling_in_answer_to_any_question_is_made_once():
    trial = Trial()
    gm = """
        retreat A Turin: Savoy
        retreat A Turin: adjust Savoy: +2d
        battle Turin: adjust France: +1d
    """
    trial.play({"France": "A Avignon - Turin"}, WIN + gm)
    assert (trial.florins("Savoy"), trial.florins("France")) == (400, 900)


@pytest.mark.parametrize(
    ("line", "remedy"),
    [
        ("battle Turin: remove Savoy: A Turin", "after remove Savoy: A Turin"),
        ("battle Turin: eliminated Savoy: yes", "after eliminated"),
        ("loss Pavia FR-1.2: destroyed", "Name one of Turin"),
    ],
)
def test_a_line_that_does_not_fit_the_battle_stops_the_run(line, remedy):
    with pytest.raises(InputError, match=remedy):
        Trial().run(ATTACK, WIN + line)


def test_a_concession_holds_when_the_other_sides_fight_on():
    trial = Trial()
    returns = ATTACK | {"Milan": "A Pavia - Turin"}
    trial.play(returns, "battle Turin: Savoy concedes\nbattle Turin: draw, no losses")
    assert trial.units("Savoy") == ["A Saluzzo"]


def test_an_unclear_answer_to_a_line_is_not_quoted_as_the_players():
    trial = Trial()
    trial.run({"Florence": "A Florence - Xanadu"})
    assert trial.last.questions[0].prompt.startswith("Florence wrote 'A Florence - Xanadu'")
    trial.run({"Florence": "A Florence - Xanadu"}, "line Florence 1: A Florence - Narnia")
    assert trial.last.questions[0].prompt.startswith("Your answer was 'A Florence - Narnia'")
