import random
from functools import cache
from itertools import islice

import pytest

from italianwars.core.money import money
from italianwars.core.orders import Order
from italianwars.core.units import Piece
from italianwars.notation.patterns import Words
from italianwars.rules.movement.orders import Convert, UnitOrder
from italianwars.views.forms.clicks import click_choices, next_clicks
from italianwars.views.forms.filling import fill
from tests.orders.positions import FORMS, draft, position

BUSY = """build F Marseille
bid M1 desired 1d top 2d
bribe 18d buy A Turin
A Swiss - Tyrolea
"""
SEATS = [
    ("France", BUSY, "1495-spring"),
    ("Papal States", "", "1495-summer"),
    ("Venice", "", "1495-fall"),
    ("Sienna", "", "1494-spring"),
]
EXAMPLE = 'Peace "for ever" # <b>&'


def variations(form, at, given=None, depth=0):
    """Every option of every field. Later ones vary under the first and last of the earlier."""
    given = given or {}
    filled = fill(form, at, given)
    if depth == len(form.fields):
        yield filled.order
        return
    values = list(values_of(form, at, given, filled.entries[depth]))
    for index, value in enumerate(values):
        chosen = given | {form.fields[depth].name: value}
        rest = variations(form, at, chosen, depth + 1)
        yield from rest if index in (0, len(values) - 1) else [next(rest)]


def values_of(form, at, given, entry):
    field = entry.field
    match field:
        case Choice():
            yield from (option.value for option in entry.options)
        case Words():
            yield EXAMPLE
        case Amount():
            yield from entry.hint.removeprefix("from ").split(" to ")
        case Several():
            yield from [()] * field.may_be_empty
            yield from ((option.value,) for option in entry.options)
            longest, options = (), entry.options
            while options:
                longest += (options[-1].value,)
                entries = fill(form, at, given | {field.name: longest}).entries
                options = entries[form.fields.index(field)].options
            yield longest


@cache
def offered(seat):
    at = draft(*seat).situation
    formed = [x for form in FORMS.values() if fill(form, at, {}) for x in variations(form, at)]
    verbs = [each for unit in at.units for each in click_choices(at, unit.piece).values()]
    return list(dict.fromkeys([*formed, *(order for each in verbs for order in each.values())]))


@pytest.mark.parametrize("seat", SEATS, ids=lambda seat: f"{seat[0]} {seat[2]}")
def test_every_choice_offered_is_read_back_and_accepted_by_the_rules(seat):
    start, faults = draft(*seat), []
    assert {each.status for each in start.readings} <= {"read"}
    for order in offered(seat):
        reading = [x for x in start.with_order(order).readings if x.order == order][-1]
        if reading.status != "read":
            faults.append((str(order), reading.note))
    assert faults == []


def test_every_kind_of_order_is_offered_somewhere():
    def kinds(base):
        return {x for kind in base.__subclasses__() for x in (kind, *kinds(kind))}

    ours = {kind for kind in kinds(Order) if kind.__module__.startswith("italianwars.model.")}
    seen = {type(order) for seat in SEATS for order in offered(seat)}
    conqueror = draft("France", turn="1495-fall", gm="place France: G Rome")
    seen |= {type(x) for x in variations(FORMS["Lift a ban"], conqueror.situation)}
    assert ours - seen == {UnitOrder, Convert}  # §6.3.6 forbids conversion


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
    assert filled("Give", draft(), florins="999d").wanting == f"Sum: it must be from 1f to {most}."
    assert filled("Give", draft(), florins="lots").order is None
    assert filled("Give", draft(), florins="1,5 ducats").order.florins == 150


def test_the_odds_of_fortifying_are_those_of_the_die():
    # 100f buys +2, so 8, 9 or 10 will do; and next turn a 7 too: 1 - 0.7 × 0.6.
    assert (
        filled("Fortify", draft(), florins=100)
        .remarks[0]
        .startswith("30% to finish this turn; 58%")
    )


def test_the_odds_of_a_plot_count_its_cards():
    form = filled("Assassinate", draft(turn="1495-spring"), key=78, helps=(85,), power="Savoy")
    assert form.remarks[0].startswith("Killed: 30%.")  # 10 or more on 1D10 + 2


def test_an_army_list_reopens_with_its_total():
    made = draft(text="muster A Avignon: 2 Gendarmes")
    form = filled("Army list", made)
    each = form.entries[1].chosen[0].value.points
    assert str(form.order) == "muster A Avignon: 2 Gendarmes"
    assert form.remarks[0] == f"{2 * each} of 700 points."


def test_nothing_of_another_power_is_at_hand():
    at = draft("Milan", turn="1495-spring").situation
    assert list(at.known.cards.hands) == list(at.known.balances["florins"]) == ["Milan"]
    assert not any(unit.troops for unit in at.known.units("France"))
    assert 71 in [
        x.value for x in filled("Accept", draft("Milan", turn="1495-spring")).entries[0].options
    ]
