"""Every order that is offered, in every phase and under every house rule, is accepted."""

from functools import cache
from random import Random

import pytest

from italianwars.core.money import DUCAT
from italianwars.core.orders import Order, Phase
from italianwars.house_rules.sea_war.raiders import SendCorsair
from italianwars.papers.return_template import return_template_for, return_text
from italianwars.rules.church.absolution import DemandAbsolution
from italianwars.rules.movement.orders import Convert
from italianwars.rules.rulebook import order_kinds
from italianwars.views.forms.clicks import click_choices
from italianwars.views.forms.draft import Draft, DraftContext
from italianwars.views.forms.filling import order_tabs
from italianwars.views.forms.order_book import order_book
from tests.kit import Trial
from tests.season.released import CAMPAIGNS, turns
from tests.views.positions import draft, variations

BUSY = "build F Marseille\nbid M1 desired 1d top 2d\nbribe 18d buy A Turin\nA Swiss - Tyrolea\n"
SEATS = [
    ("France", BUSY, "1495-spring"),
    ("Papal States", "", "1495-summer"),
    ("Venice", "", "1495-fall"),
    ("Sienna", "", "1494-spring"),
]
SAMPLE = 3  # of the orders of each kind, at each place in a campaign


def by_forms(start):
    at = start.situation
    tabs = order_tabs(at.game).values()
    formed = [x for tab in tabs for kind in tab for x in variations(kind, at)]
    verbs = [each for unit in at.units for each in click_choices(at, unit.piece).values()]
    return list(dict.fromkeys([*formed, *(order for each in verbs for order in each.values())]))


def refused(start, orders):
    readings = ([x for x in start.with_order(y).readings if x.order == y][-1] for y in orders)
    return [(str(x.order), x.note) for x in readings if x.status == "refused"]


def sampled(orders, random):
    kinds = {type(order): [x for x in orders if type(x) is type(order)] for order in orders}
    return [x for alike in kinds.values() for x in random.sample(alike, min(SAMPLE, len(alike)))]


@cache
def offered(seat):
    return by_forms(draft(*seat))


@pytest.mark.parametrize("seat", SEATS, ids=lambda seat: f"{seat[0]} {seat[2]}")
def test_every_choice_in_a_rich_position_is_read_back_without_a_remark(seat):
    start = draft(*seat)
    readings = (
        [x for x in start.with_order(y).readings if x.order == y][-1] for y in offered(seat)
    )
    assert [(str(x.order), x.note) for x in readings if x.status != "read"] == []


def test_every_kind_of_order_is_offered_somewhere():
    seen = {type(order) for seat in SEATS for order in offered(seat)}
    conqueror = draft("France", turn="1495-fall", gm="place France: G Rome")
    seen |= {type(x) for x in variations(DemandAbsolution, conqueror.situation)}
    assert set(order_kinds()) - seen == {Convert}  # §6.3.6 forbids conversion


@pytest.mark.parametrize("name", CAMPAIGNS)
def test_what_the_forms_and_the_return_offer_through_a_campaign_is_accepted(name):
    random, tried = Random(name), set()
    played = list(turns(name))[:9]
    seats = [(game, sealed, None) for game, _, sealed in played]
    if "sea-war" in played[0][0].settings.house_rules:  # its fleet lies at a corsair's base
        seats.append((played[0][0], played[0][2], "Ottoman"))
    for game, sealed, seat in seats:
        state = sealed.state.draft()
        power = seat or random.choice(state.powers)
        state.balances["florins"][power] += (
            50 * DUCAT
        )  # the Return form lists what a loan would buy
        for second in {False, game.settings.has_two_returns(state.turn)} if not state.over else ():
            start = Draft(DraftContext(game, state, power, second=second))
            template = return_template_for(game, start.context.known, power, second=second)
            printed = [x for each in template.offers for x in each.entries if isinstance(x, Order)]
            orders = [*sampled(by_forms(start), random), *sampled(printed, random)]
            assert refused(start, orders) == [], (power, state.turn, second)
            tried |= set(map(type, orders))
    assert tried >= {kind for rule in game.rules for kind in rule.orders} - {SendCorsair}


def test_the_second_return_offers_nothing_that_belongs_in_the_first():
    trial = Trial(turn="1495-spring", house_rules=("pillage",), spring_returns=2).rule(
        "ban France: yes"
    )
    forms = (
        return_template_for(trial.game, trial.state, "France", second=x) for x in (False, True)
    )
    first, second = (return_text(form).decode() for form in forms)
    assert ("unpaid A Avignon" in first, "call council" in first) == (True, True)
    assert ("unpaid" in second, "call council" in second) == (False, False)


def test_a_page_opens_on_playing_a_card_and_shows_no_total_that_it_cannot_keep_up():
    at = draft("France", "", "1495-spring").situation
    book = order_book(at.game, at.known, "France", list(Phase))
    tabs = {tab["title"]: {x["title"]: x["form"] for x in tab["forms"]} for tab in book["tabs"]}
    assert next(iter(tabs["Cards"])) == "Play"
    lists = [option["next"]["next"] for option in tabs["Forces"]["Army list"]["options"]]
    assert {remark for each in lists for remark in each["remarks"] if " of " in remark} == set()
