import shutil

import pytest
from msgspec.structs import replace

from italianwars.automa.games import play_campaign
from italianwars.automa.invariants import broken
from italianwars.automa.styles import write_return
from italianwars.bundled import bundled
from italianwars.core.returns import Return
from italianwars.core.units import Piece, Troop
from italianwars.errors import InputError
from italianwars.house_rules.pillage.cities import CitiesRecovered, CityPillaged, Pillage
from italianwars.house_rules.pillage.deck import CardSpent, WeakCardStruck, reserve_cards
from italianwars.house_rules.pillage.looting import Deserted, KeptUnpaid, Looted, Unpaid
from italianwars.house_rules.pillage.state import PART
from italianwars.reading.returns import read_return
from italianwars.rules.cards import hands
from italianwars.rules.income import IncomeCollected
from italianwars.rules.movement.orders import Advance
from italianwars.views import house
from italianwars.views.forms.filling import fill
from italianwars.views.forms.situation import RehearsedSituation
from italianwars.views.knowledge import known_state
from italianwars.views.receipts import receipt, review
from italianwars.views.scenes import position_scene
from tests.kit import Trial

PIKES = Troop("", "FRA1", "Pikes", "infantry", 4, 1000, 1000, 40)
HIRED, VETERANS = replace(PIKES, source="M5"), replace(PIKES, skills=("Veteran",))


def trial(units=None, turn="1494-summer", **settings):
    settings = {"battles": "strength"} | settings
    return Trial(units, turn=turn, house_rules=("pillage",), **settings)


def enrol(t, area, *troops, **changes):
    army = t.state.field_units[area]
    roster = tuple(replace(x, id=f"{army.id}.{n}") for n, x in enumerate(troops, 1))
    t.state.put(replace(army, troops=roster, **changes))


def levels(t):
    return PART.of(t.state).levels


def men(t, area):
    return [troop.men for troop in t.state.field_units[area].troops]


@pytest.mark.parametrize(
    ("troops", "was", "level", "gain"),
    [(5, 0, 1, 100), (6, 0, 2, 200), (5, 1, 2, 100), (6, 1, 2, 100), (6, 2, 2, 0)],
)
def test_the_size_of_the_army_sets_the_level_and_the_plunder(troops, was, level, gain):
    t = trial({"France": "A Avignon"}).rule(f"pillage Turin: {was}")
    enrol(t, "Avignon", *[PIKES] * troops)
    t.play({"France": "A Avignon - Turin\npillage A Avignon"})
    assert levels(t) == {"Turin": level}
    assert t.florins("France") == 800 + gain


@pytest.mark.parametrize("line", ["A Turin pillages", "sack with A Turin", "Plunder Turin"])
def test_other_wordings(line):
    t = trial({"France": "A Turin"})
    t.play({"France": line})
    assert levels(t) == {"Turin": 2}


def test_a_garrison_keeps_its_city_safe_until_it_falls():
    t = trial({"France": "A Turin", "Savoy": "G Turin"})
    orders = {"France": "A Turin besiege\npillage A Turin"}
    t.play(orders)
    assert "France's A Turin pillaged nothing: Turin has a garrison." in t.told("France")
    assert not any("pillage" in line for line in t.told("Savoy"))
    t.play(orders)
    assert levels(t) == {"Turin": 2}


def test_a_repulsed_army_sacks_the_city_where_it_began():
    t = trial({"France": "A Avignon", "Savoy": "A Turin"})
    t.play({"France": "A Avignon - Turin\npillage A Avignon"})
    assert levels(t) == {"Avignon": 2}


def test_a_dislodged_army_sacks_nothing():
    t = trial({"France": "A Avignon, A Swiss", "Savoy": "A Turin"})
    attack = "A Avignon - Turin\nA Swiss S A Avignon - Turin"
    t.play({"France": attack, "Savoy": "pillage A Turin\nretreat A Turin: Savoy"})
    assert levels(t) == {}


def test_hopeless_orders_are_refused():
    t = trial({"France": "F Marseille, A Provence"})
    t.play({"France": "pillage F Marseille\npillage A Provence\npillage A Turin"})
    assert {order: why for order, (why, _) in t.refusals().items()} == {
        "pillage F Marseille": "only an army pillages",
        "pillage A Provence": "Provence has no city",
        "pillage A Turin": "France has no army in Turin",
    }


def test_a_receipt_does_not_count_plunder_as_money_in_hand():
    t = trial({"France": "A Turin"})
    readings = read_return("pillage A Turin", t.game, t.state, "France")
    assert review(t.game, t.state, "France", readings).florins_left == 800


def test_a_pillaged_city_pays_nothing_and_recovers_a_level_a_year():
    t = trial().rule("pillage Milan: 2")
    seen = []
    for year in (1494, 1495, 1496):
        t.state.turn = replace(t.state.turn, year=year, season=3)
        t.play()
        (income,) = [x for x in t.events(IncomeCollected) if x.power == "Milan"]
        paid = {item.kind: item.detail for item in income.items}
        assert "Milan" in paid["Provinces"]
        seen.append(("Milan" in paid["Cities"], levels(t)))
    assert seen == [(False, {"Milan": 1}), (False, {}), (True, {})]


def test_an_unpaid_army_costs_nothing_and_ruins_the_city_of_each_turn():
    t = trial({"France": "A Avignon, A Swiss"}, "1495-spring")
    t.play({"France": "unpaid A Avignon\nA Avignon - Turin"})
    assert t.florins("France") == 800 - 300
    assert "France kept 2 units." in t.told()
    assert levels(t) == {"Turin": 2}
    t.play({"France": "A Turin - Pavia"})
    assert levels(t) == {"Pavia": 2, "Turin": 2}


def test_an_army_is_kept_unpaid_from_an_empty_treasury_but_not_two_years_running():
    t = trial({"France": "A Provence"}, "1495-spring").rule("adjust France: -8d")
    t.play({"France": "keep A Provence unpaid"})
    assert t.units("France") == ["A Provence"]
    t.state.turn = replace(t.state.turn, year=1496, season=0)
    t.play({"France": "unpaid A Provence"})
    assert "went unpaid last year" in t.refusals()["unpaid A Provence"][0]
    assert t.units("France") == []


def test_pay_in_spring_ends_the_looting():
    t = trial({"France": "A Turin"}, "1495-spring").rule("unpaid France: A Turin yes")
    t.play()
    assert (t.florins("France"), levels(t), t.events(Deserted)) == (500, {}, [])


@pytest.mark.parametrize(
    ("turn", "line", "why"),
    [
        ("1495-summer", "unpaid A Turin", "only in Spring"),
        ("1494-spring", "unpaid A Turin", "from 1495"),
        ("1495-spring", "unpaid F Marseille", "Only an army"),
        ("1495-spring", "unpaid A Turin\ndisband A Turin", "disbanded"),
    ],
)
def test_a_receipt_refuses_withheld_pay(turn, line, why):
    t = trial({"France": "A Turin, F Marseille"}, turn)
    reading = receipt(t.game, t.state, Return("France", line))[0]
    assert reading.status == "refused"
    assert why in reading.note


@pytest.mark.parametrize(
    ("troops", "gm", "commander", "least"),
    [
        ([PIKES] * 3, "", "", 6),
        ([PIKES], "pillage Turin: 1", "", 5),
        ([PIKES], "pillage Turin: 2", "", 4),
        ([PIKES], "place Savoy: G Turin", "", 4),
        ([PIKES] * 4, "", "", 5),
        ([HIRED], "", "", 5),
        ([VETERANS], "", "", 7),
        ([PIKES], "", "L11", 7),  # Bayard is outstanding
        ([PIKES], "", "L1", 6),
        ([HIRED] * 4, "pillage Turin: 2", "", 2),
    ],
)
def test_the_least_face_on_which_a_troop_unit_loses_half(troops, gm, commander, least):
    left = []
    for face in (least - 1, least):
        t = trial({"France": "A Turin"}).rule(f"unpaid France: A Turin yes\n{gm}")
        enrol(t, "Turin", *troops, commander=commander, generals=(commander,) * bool(commander))
        dice = "roll looting A Turin:" + f" {face}" * len(troops)
        t.play({"France": "A Turin besiege" * ("place" in gm)}, dice)
        left.append(men(t, "Turin")[0])
    assert left == [1000, 500]


def test_each_troop_unit_rolls_a_d10_and_loses_half_its_full_strength():
    t = trial({"France": "A Provence"}).rule("unpaid France: A Provence yes")
    enrol(t, "Provence", PIKES, replace(PIKES, men=700), replace(PIKES, men=400))
    t.play(gm="roll looting A Provence: 1 10 6")
    assert men(t, "Provence") == [1000, 200]
    assert levels(t) == {}
    assert not any("Pikes" in line for line in t.told("Savoy"))
    t.play(gm="roll looting A Provence: 6 6")
    t.play(gm="roll looting A Provence: 6")
    assert t.units("France") == []
    assert "The last men of France's unpaid A Provence went home." in t.told()


def test_a_garrison_detached_from_an_unpaid_army_loots_too():
    t = trial({"France": "A Turin"}).rule("unpaid France: A Turin yes")
    t.play({"France": "A Turin detach"})
    assert [str(event.unit) for event in t.events(Looted)] == ["A Turin", "G Turin"]


def test_an_army_left_with_only_mercenaries_ends_with_their_contract():
    t = trial({"France": "A Provence"}, "1494-winter").rule("unpaid France: A Provence yes")
    enrol(t, "Provence", HIRED, replace(PIKES, men=500))
    t.state.forces.hired["M5"] = "France"
    t.play(gm="roll looting A Provence: 1 10")
    assert t.units("France") == []


def test_a_bought_army_is_a_paid_one():
    t = trial({"France": "A Turin", "Milan": "A Pavia"})
    t.rule("unpaid France: A Turin yes\nadjust Milan: +20d")
    t.play({"Milan": "bribe 18d buy A Turin"})
    assert (t.units("Milan"), levels(t)) == (["A Pavia", "A Turin"], {})


def with_cards(*cards):
    t = trial(cards=True)
    t.state.cards.hands.clear()
    return t.rule("\n".join(f"deal {card}: France" for card in cards))


def test_a_weak_card_takes_effect_when_discarded_and_another_does_not():
    t = with_cards(121, 120)  # the Sale of Offices: 4d for 1 prestige
    t.play({"France": "discard 121\ndiscard 120"})
    assert (t.florins("France"), t.state.balance("France", "prestige")) == (1200, 6)
    assert t.state.cards.hand("France") == ()
    assert not any("120" in line for line in t.told("Milan"))


def test_a_die_aims_a_discarded_weak_card():
    t = with_cards(44)
    t.play({"France": "discard 44"}, "roll target of card 44: 2")
    assert t.state.balance("Florence", "prestige") == 0  # second in the alphabet, from 1


def test_a_weak_card_lost_to_the_hand_limit_takes_effect():
    t = with_cards(121, *range(69, 77))
    t.play()
    assert t.florins("France") == 1200


def test_a_weak_card_that_could_not_be_played_does_nothing():
    t = with_cards(107)  # it ends a famine, and there is none
    t.play({"France": "discard 107"})
    assert t.events(WeakCardStruck) == []


def test_the_reserve_is_never_dealt():
    for seed in range(5):
        t = trial(cards=True, seed=seed)
        assert t.state.cards.out_of_deck().isdisjoint(reserve_cards(t.game))


def test_a_once_only_card_leaves_the_game_and_one_reserve_card_comes_in():
    t = with_cards(103)
    out = hands.out_of_deck(t.game, t.state)
    t.play({"France": "play 103"}, "roll reserve for card 103: 3")
    assert out - hands.out_of_deck(t.game, t.state) == {12}  # the third of 5, 8, 12...
    assert 103 in hands.out_of_deck(t.game, t.state)
    for power in t.state.powers:
        assert PART.of(known_state(t.game, t.state, power)).released == set()
        assert not any("Ghini" in line for line in t.told(power))


def test_a_once_only_card_that_is_discarded_goes_back_to_the_deck():
    t = with_cards(103)
    t.play({"France": "discard 103"})
    assert hands.out_of_deck(t.game, t.state) == reserve_cards(t.game)


def test_a_once_only_card_is_not_drawn_again_in_the_turn_it_is_played():
    t = with_cards(103, 127)  # the second draws two cards
    t.play({"France": "play 103\nplay 127"}, "roll card 127 draw France 1: 103")
    assert len(t.state.cards.hand("France")) == 2
    assert 103 not in t.state.cards.hand("France")
    assert any(roll.entered for roll in t.last.rolls)


def test_the_gm_rules_on_the_deck():
    t = with_cards().rule("spent 42: yes\nreserve 12: no")
    assert hands.out_of_deck(t.game, t.state) == reserve_cards(t.game) - {12} | {42}
    t.rule("spent 42: no\nreserve 12: yes")
    assert hands.out_of_deck(t.game, t.state) == reserve_cards(t.game)


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("pillage Provence: 1", "has no city"),
        ("pillage Turin: 3", "from 0 to 2"),
        ("unpaid France: F Marseille yes", "a fleet cannot"),
        ("spent 1: yes", "no once-only card"),
        ("reserve 1: no", "no reserve card"),
    ],
)
def test_unworkable_rulings(line, why):
    with pytest.raises(InputError, match=why):
        trial().rule(line)


@pytest.mark.parametrize(
    ("row", "why"),
    [
        ("999,yes,no,no", "no card 999"),
        ("1,yes,no,no", "unless it is played"),
        ("77,no,yes,no", "played in secret"),
    ],
)
def test_a_card_cannot_bear_a_mark_that_does_not_fit(tmp_path, row, why):
    data = shutil.copytree(bundled("data"), tmp_path / "data", ignore=lambda *_: ["map", "demo"])
    with (data / "house-rules" / "pillage-cards.csv").open("a", encoding="utf-8") as file:
        file.write(f"{row}\n")
    with pytest.raises(InputError, match=why):
        trial(tables=data)


def test_the_map_and_the_papers_show_only_what_their_reader_may_know():
    t = with_cards(44).rule("pillage Milan: 1\nunpaid France: A Swiss yes")
    public = known_state(t.game, t.state, None)
    marks = position_scene(t.game, public, "").marks
    assert {(mark.area, mark.glyph) for mark in marks} == {("Milan", "P1"), ("Swiss", "U")}
    rows = [list(table.rows) for table in house.listings(t.game, public, None)]
    assert rows == [[("Milan", "Milan", "1", "3d")], [("France", "A Swiss")]]
    assert not house.listings(t.game, known_state(t.game, t.state, "Milan"), "Milan")
    own = house.listings(t.game, known_state(t.game, t.state, "France"), "France")
    assert [table.rows[0][:2] for table in own] == [("A Swiss", "700"), ("44", "Pasquino Speaks")]


def test_the_forms_offer_the_city_that_the_army_is_ordered_to():
    t = trial({"France": "A Provence, F Marseille"}, "1495-spring")
    army, known = Piece("A", "Provence"), known_state(t.game, t.state, "France")
    standing = RehearsedSituation(t.game, known, "France", (), 200)
    assert fill(Pillage, standing, {}) is None
    assert str(fill(Unpaid, standing, {}).line) == "unpaid A Provence"
    filled = fill(
        Pillage, RehearsedSituation(t.game, known, "France", (Advance(army, "Savoy"),), 200), {}
    )
    assert filled.line == Pillage(army)
    assert filled.fields[0].chosen[0].label == "A Provence: Savoy, for 2d"


def test_the_forms_give_orders_to_an_army_that_no_money_keeps():
    t = trial({"France": "A Turin"}, "1495-spring").rule("adjust France: -8d")
    known = known_state(t.game, t.state, "France")
    at = RehearsedSituation(t.game, known, "France", (Unpaid(Piece("A", "Turin")),), 0)
    assert [str(unit) for unit in at.units] == ["A Turin"]


def test_pay_cannot_be_withheld_in_springs_second_return():
    t = trial({"France": "A Turin"}, "1495-spring", spring_returns=2)
    second = Return("France", "unpaid A Turin", second=True)
    (reading,) = receipt(t.game, t.state, second, first=Return("France", ""))
    assert reading.status == "refused"


def test_a_penniless_stand_in_keeps_an_army_abroad_unpaid():
    t = trial({"France": "A Turin, A Avignon"}, "1495-spring").rule("adjust France: -8d")
    lines = write_return(t.game, t.state, "France", "caretaker", t.dice).splitlines()
    assert {"unpaid A Turin", "disband A Avignon"} <= set(lines)


@pytest.mark.parametrize("style", ["automa", "random"])
def test_simulated_campaigns(style):
    seen = set()
    for seed in range(2):
        t, before = trial(seed=seed, cards=True, famine=True, plague=True, battles="dice"), None
        for sealed in play_campaign(t.game, style, t.dice, 4):
            assert broken(t.game, before, sealed) == []
            assert set(PART.of(sealed.state).levels.values()) <= {1, 2}
            before = sealed.state
            seen |= {type(event) for event in sealed.events}
    assert {CityPillaged, CitiesRecovered, CardSpent} <= seen
    assert style == "automa" or {KeptUnpaid, Deserted} <= seen
