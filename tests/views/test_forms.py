import random
from itertools import islice

import pytest

from italianwars.core.money import money
from italianwars.core.units import Piece
from italianwars.views.forms.clicks import click_choices, next_clicks
from italianwars.views.forms.filling import fill
from tests.views.positions import FORMS, draft, position, variations

BUSY = """build F Marseille
bid M1 desired 1d top 2d
bribe 18d buy A Turin
A Swiss - Tyrolea
"""


@pytest.mark.parametrize("seed", range(2))
def test_a_return_of_many_forms_is_played_as_written(seed):
    dice, made = random.Random(seed), draft(turn="1495-spring")
    for title in ["Build", "Bid", "Army list", "Generals", "Fortify", "Spy", "Borrow", "Give"]:
        orders = list(islice(variations(FORMS[title], made.situation), 2))
        made = made.with_order(dice.choice(orders))
    trial = position.__wrapped__("1495-spring")
    trial.run({"France": made.text})
    assert len(made.readings) == 8
    assert trial.refusals() == {}


def filled(title, made, **given):
    return fill(FORMS[title], made.situation, given)


def test_units_being_built_or_bought_can_be_ordered_and_disbanded_ones_cannot():
    at = draft(text=BUSY + "disband A Avignon", turn="1495-spring").situation
    pieces = {str(unit) for unit in at.units}
    assert {"F Marseille", "A Turin"} <= pieces
    assert "A Avignon" not in pieces


def test_support_takes_two_clicks():
    supports = click_choices(draft().situation, Piece("A", "Swiss"))["Support"]
    assert "Avignon" in next_clicks(supports, ())
    assert "Turin" in next_clicks(supports, ("Avignon",))
    assert str(supports["Avignon", "Turin"]) == "A Swiss S A Avignon - Turin"
    assert str(supports["Turin", "Turin"]) == "A Swiss S A Turin"


def test_a_refused_line_takes_no_choice_away():
    at = draft(text="call council").situation  # France is under no ban
    assert "Advance" in click_choices(at, Piece("A", "Swiss"))


def test_a_unit_that_cannot_be_paid_for_is_named():
    made = draft("Savoy", turn="1495-spring")
    made = draft("Savoy", f"give Milan {made.context.treasury}f", "1495-spring")
    assert Piece("A", "Turin") in made.situation.unpaid


@pytest.mark.parametrize("turn", ["1495-spring", "1495-summer"])
def test_other_powers_units_are_on_the_map_with_their_troops_hidden(turn):
    at = draft(turn=turn).situation
    assert [str(x) for x in at.ready.units()] == [str(x) for x in position(turn).state.units()]
    assert not any(unit.troops for unit in at.ready.units() if unit.power != "France")


def test_a_power_about_to_default_is_offered_only_holds():
    at = draft("Savoy", turn="1495-fall", gm="debt Savoy: 20d due Fall 1495").situation
    assert list(click_choices(at, Piece("A", "Turin"))) == ["Hold"]


def test_the_balance_runs():
    start = draft().situation.purse
    assert draft(text="give Milan 50f\nborrow 2d for 1 year").situation.purse == start + 150


def test_a_sum_out_of_bounds_or_unreadable_gives_no_order():
    most = money(draft().situation.purse)
    assert filled("Give", draft(), Sum="999d").wanting == f"Sum: it must be from 1f to {most}."
    assert filled("Give", draft(), Sum="lots").line is None
    assert filled("Give", draft(), Sum="1,5 ducats").line.florins == 150


def test_the_odds_of_fortifying_are_those_of_the_die():
    # 100f buys +2, so 8, 9 or 10 will do; and next turn a 7 too: 1 - 0.7 × 0.6.
    assert (
        filled("Fortify", draft(), Spend=100).remarks[0].startswith("30% to finish this turn; 58%")
    )


def test_the_odds_of_a_plot_count_its_cards():
    form = filled(
        "Assassinate",
        draft(turn="1495-spring"),
        Card=78,
        Power="Savoy",
        **{"Cards that help": [85]},
    )
    assert form.remarks[0].startswith("Killed: 30%.")  # 10 or more on 1D10 + 2


def test_an_army_list_reopens_with_its_total():
    made = draft(text="muster A Avignon: 2 Gendarmes")
    form = filled("Army list", made)
    each = form.fields[1].chosen[0].value.points
    assert str(form.line) == "muster A Avignon: 2 Gendarmes"
    assert form.remarks[0] == f"{2 * each} of 700 points."


def test_nothing_of_another_power_is_at_hand():
    at = draft("Milan", turn="1495-spring").situation
    assert list(at.known.cards.hands) == list(at.known.balances["florins"]) == ["Milan"]
    assert not any(unit.troops for unit in at.known.units("France"))
    assert 71 in [
        x.value for x in filled("Accept", draft("Milan", turn="1495-spring")).fields[0].options
    ]
