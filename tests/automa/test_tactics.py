"""What the automa and the caretaker do in positions where one thing is plainly right."""

import pytest

from italianwars.automa import write_return
from italianwars.automa.games import play_turn
from italianwars.core.calendar import Turn
from italianwars.core.returns import Return
from italianwars.core.state import Loan, Rebellion
from italianwars.errors import InputError
from italianwars.rules.returns import Absent
from tests.kit import Trial


def position(units, turn="1494-winter", florins=0, **settings):
    trial = Trial(units, **{"battles": "dice"} | settings)
    trial.state.turn = Turn.from_slug(turn)
    trial.state.balances["florins"] = dict.fromkeys(trial.state.powers, florins)
    return trial


def lines(trial, power, style="automa", **how):
    """The Return, but for its degradations, which no position here is about."""
    text = write_return(trial.game, trial.state, power, style, trial.dice, **how)
    return [line for line in text.splitlines() if not line.startswith("degrade")]


def play(trial, power, style="automa", others=None):
    styles = dict.fromkeys(trial.state.powers, "hold") | {power: style} | (others or {})
    trial.last = play_turn(trial.game, trial.state, styles, trial.dice)
    trial.state = trial.last.state
    return trial.state


def own(trial, power, *areas):
    trial.state.control |= dict.fromkeys(areas, power)


def test_it_stands_on_its_prize_when_control_is_settled():
    trial = position({"France": "A Milan"})
    assert play(trial, "France").control["Milan"] == "France"


def test_it_marches_in_time_to_a_prize_two_steps_away():
    trial = position({"Imperial": "A Naples"}, "1494-fall")
    play(trial, "Imperial")
    assert play(trial, "Imperial").control["Rome"] == "Imperial"


def test_it_attacks_with_support():
    trial = position({"France": "A Como, A Cremona", "Milan": "A Milan"}, battles="strength")
    own(trial, "France", "Como", "Cremona", "Pavia", "Parma", "Swiss", "Tyrolea", "Trent")
    assert sorted(line.count(" S ") for line in lines(trial, "France")) == [0, 1]
    assert play(trial, "France").field_units["Milan"].power == "France"


@pytest.mark.parametrize("style", ["automa", "caretaker"])
def test_it_guards_its_only_city(style):
    trial = position({"Sienna": "A Sienna", "Florence": "A Florence"})
    assert lines(trial, "Sienna", style) == ["A Sienna H"]


@pytest.mark.parametrize("style", ["automa", "caretaker"])
def test_it_turns_on_an_invader(style):
    trial = position({"Florence": "A Arezzo", "Sienna": "A Florence"})
    assert lines(trial, "Florence", style) == ["A Arezzo - Florence"]


def test_it_garrisons_its_only_city_if_it_can_pay_for_both():
    trial = position({"Genoa": "A Genoa", "Sienna": "A Sienna"}, "1494-spring")
    assert lines(trial, "Genoa") == ["A Genoa detach"]
    assert "A Sienna detach" not in lines(trial, "Sienna")


def test_it_carries_a_siege_through():
    trial = position({"France": "A Florence", "Autonomous": "G Florence"}, "1494-summer")
    assert lines(trial, "France") == ["A Florence besiege"]
    play(trial, "France")
    assert play(trial, "France").control["Florence"] == "France"


def test_it_ships_an_army_off_an_island():
    trial = position({"Imperial": "A Corsica, F Ligurian Sea"}, "1494-summer")
    assert "F Ligurian Sea C A Corsica - " in "".join(lines(trial, "Imperial"))
    assert "Corsica" not in play(trial, "Imperial").field_units


def test_a_fleet_takes_a_coast():
    trial = position({"France": "F Ligurian Sea"})
    assert lines(trial, "France") == ["F Ligurian Sea - Genoa"]


def test_it_leaves_a_famine_and_feeds_a_garrison_that_cannot():
    trial = position({"Milan": "A Milan, G Pavia"}, "1495-spring", 900)
    trial.state.famine = {"Milan", "Pavia"}
    assert "relieve Pavia" in lines(trial, "Milan")
    assert len(play(trial, "Milan").units("Milan")) >= 2


def test_a_caretaker_puts_down_a_rebellion():
    trial = position({"Milan": "A Como"}, "1494-summer")
    trial.state.rebellions["Como"] = Rebellion("Milan", holds_city=False)
    assert not play(trial, "Milan", "caretaker").rebellions


def test_a_caretaker_takes_nothing_from_its_neighbours():
    trial = position({"France": "A Swiss, A Avignon, F Marseille"}, "1494-spring", 2000)
    for _ in range(8):
        state = play(trial, "France", "caretaker")
    assert state.provinces("France") == ["Avignon", "Marseille", "Provence", "Swiss"]
    assert len(state.units("France")) == 3


def test_it_builds_with_what_upkeep_leaves():
    trial = position({"Venice": "A Verona"}, "1495-spring", 900)
    assert len(play(trial, "Venice").units("Venice")) >= 3


def test_a_caretaker_disbands_what_it_cannot_pay_and_does_not_borrow():
    trial = position({"Milan": "A Milan, A Pavia, A Como"}, "1495-spring", 650)
    assert sum(line.startswith("disband") for line in lines(trial, "Milan", "caretaker")) == 1
    assert not play(trial, "Milan", "caretaker").loans


@pytest.mark.parametrize("style", ["automa", "caretaker"])
def test_it_borrows_sooner_than_default(style):
    trial = position({"Milan": "A Milan"}, "1495-summer", 100)
    trial.state.loans = [Loan("Milan", 500, 100, 600, Turn(1495, 1))]
    assert "borrow 5d for 1 year" in lines(trial, "Milan", style)
    assert not play(trial, "Milan", style).defaulters


def test_it_bribes_for_a_province_as_the_year_ends():
    trial = position({"Autonomous": "G Lucca"}, florins=900)
    assert play(trial, "Florence").control["Lucca"] == "Florence"


def test_it_bids_for_help_with_a_siege():
    trial = position({"France": "A Provence", "Autonomous": "G Saluzzo"}, "1494-spring", 800)
    hired = play(trial, "France").forces.hired
    assert [trial.game.tables.lots[lot].arm for lot in hired] in (["engineer"], ["siege train"])


def test_it_plays_a_good_card_at_the_leader_and_keeps_one_it_cannot_afford():
    trial = position({}, "1494-spring", cards=True)
    trial.state.cards.hands = {"Milan": (44, 46)}
    assert lines(trial, "Milan") == ["play 44 on Imperial"]


def test_it_awards_itself_an_order_that_it_lacks():
    trial = position({})
    trial.state.court.knights["OD"] = ()
    assert "award Dragon to Hungary" in lines(trial, "Hungary")


def test_it_is_asked_where_to_retreat_and_picks_the_richest_refuge():
    trial = position({"France": "A Pavia", "Milan": "A Milan, A Como"}, battles="strength")
    returns = {"Milan": "A Milan - Pavia\nA Como S A Milan - Pavia", "France": ""}
    sent = [Return(power, text, stand_in="automa") for power, text in returns.items()]
    styles = dict.fromkeys(trial.state.powers, "hold") | {"France": "automa"}
    sealed = play_turn(trial.game, trial.state, styles, trial.dice, sent)
    (army,) = sealed.state.units("France")
    areas = trial.game.tables.board.areas
    open_ways = set(trial.game.tables.board.reach["A"]["Pavia"]) - {"Milan", "Como"}
    assert areas[army.area].city == max(areas[name].city for name in open_ways) > 0


def test_the_two_spring_returns_part_builds_from_orders():
    trial = position({"Venice": "A Verona"}, "1495-spring", 900, spring_returns=2)
    first, second = lines(trial, "Venice"), lines(trial, "Venice", second=True)
    assert any(line.startswith("build") for line in first)
    assert not any(line[1] == " " for line in first)
    assert second
    assert all(line[:2] in ("A ", "F ", "G ") for line in second)
    play(trial, "Venice")
    assert [x.stand_in for x in trial.events(Absent) if x.power == "Venice"] == ["automa"]


def test_an_unknown_style_is_refused():
    with pytest.raises(InputError, match="caretaker"):
        lines(position({}), "Milan", "bold")
