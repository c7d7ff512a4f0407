import shutil

import pytest

from italianwars.automa.games import play_campaign
from italianwars.automa.invariants import broken
from italianwars.automa.styles import write_return
from italianwars.bundled import bundled
from italianwars.core.returns import Return
from italianwars.errors import InputError
from italianwars.house_rules.sea_war.convoys import ConvoyHome, ConvoySailed
from italianwars.house_rules.sea_war.figures import limit_of
from italianwars.house_rules.sea_war.fleets import FleetDamaged
from italianwars.house_rules.sea_war.raiders import CorsairRolled, KnightsSent
from italianwars.house_rules.sea_war.state import PART, Cruise, Seas
from italianwars.house_rules.sea_war.tasks import LayInWait
from italianwars.rules.movement.events import OrderResult, Reason
from italianwars.rules.movement.supports import support_choices
from italianwars.views import house
from italianwars.views.forms.filling import fill
from italianwars.views.forms.situation import RehearsedSituation
from italianwars.views.knowledge import known_state
from italianwars.views.receipts import receipt
from italianwars.views.scenes import turn_scene
from tests.kit import Trial

CALM = "roll corsair Tunis: 1\nroll corsair Durazzo: 1\n"
BOTH_SAIL = "roll corsair Tunis: 4\nroll corsair Durazzo: 4\n"
DIRECT = "roll route Venice: 1\nroll route Genoa: 1\n"


def trial(units=None, turn="1494-summer", **settings):
    """Florence is lowest in prestige, and Ferrara & Modena next."""
    t = Trial(units, turn=turn, house_rules=("sea-war",), **{"battles": "strength"} | settings)
    return t.rule("adjust Florence: -1 prestige")


def seas(t):
    return PART.of(t.state)


def damage(t, area):
    return seas(t).damage.get(t.state.field_units[area].id, 0)


def prestige(t, power):
    return t.state.balance(power, "prestige")


def reasons(t):
    return {order: why for order, (why, _) in t.refusals().items()}


@pytest.mark.parametrize(
    ("power", "had", "face", "left"),
    [("France", 3, 6, 9), ("France", 4, 6, None), ("Imperial", 9, 4, 13), ("Imperial", 9, 5, None)],
)
def test_a_dislodged_fleet_takes_a_die_of_damage_and_sinks_at_its_limit(power, had, face, left):
    t = trial({power: "F Ligurian Sea", "Florence": "F Pisa, F Piombino"})
    t.rule(f"damage {power}: F Ligurian Sea {had}")
    orders = {"Florence": "F Pisa - Ligurian Sea\nF Piombino S F Pisa - Ligurian Sea"}
    orders[power] = "retreat F Ligurian Sea: Corsica" if left else ""
    t.play(orders, f"roll damage F Ligurian Sea: {face}")
    assert t.units(power) == ["F Corsica"] * bool(left)
    assert list(seas(t).damage.values()) == [left] * bool(left)


@pytest.mark.parametrize(("turn", "seasons"), [("1494-winter", 4), ("1494-fall", 3)])
def test_a_winter_at_sea_costs_one_and_may_sink_a_fleet(turn, seasons):
    units = {"Venice": "F Venice, F Upper Adriatic, F Ionian Sea, F Istria"}
    t = trial(units, turn, seasons=seasons).rule("damage Venice: F Ionian Sea 9")
    t.play()
    assert t.units("Venice") == ["F Istria", "F Upper Adriatic", "F Venice"]
    assert [damage(t, area) for area in ("Istria", "Upper Adriatic", "Venice")] == [0, 1, 0]


def test_other_seasons_at_sea_cost_nothing():
    t = trial({"Venice": "F Upper Adriatic"}, "1494-fall")
    t.play()
    assert damage(t, "Upper Adriatic") == 0


@pytest.mark.parametrize(
    ("power", "had", "fit"),
    [("France", 6, True), ("France", 7, False), ("Imperial", 9, True), ("Imperial", 10, False)],
)
def test_from_two_thirds_a_fleet_gives_no_support(power, had, fit):
    t = trial({power: "F Ligurian Sea, F Corsica"}).rule(f"damage {power}: F Corsica {had}")
    assert bool(support_choices(t.game, t.state, t.state.field_units["Corsica"])) == fit
    t.play({power: "F Corsica S F Ligurian Sea"})
    (result,) = [x for x in t.events(OrderResult) if x.order.unit.area == "Corsica"]
    assert result.reason is (Reason.SUPPORTED if fit else Reason.IMPOSSIBLE)


@pytest.mark.parametrize(
    ("area", "orders", "left"),
    [
        ("Marseille", {}, 3),
        ("Marseille", {"France": "F Marseille - Provence"}, 8),
        ("Provence", {}, 8),  # its own, but no port
        ("Piombino", {}, 7),  # nobody's
        ("Pisa", {}, 8),
        ("Pisa", {"Florence": "allow France"}, 7),
        ("Tunis", {"Ottoman": "allow France"}, 8),  # a corsair's base
    ],
)
def test_repairs(area, orders, left):
    t = trial({"France": f"F {area}"}).rule(f"damage France: F {area} 8")
    t.play(orders, f"roll repair F {area}: 5")
    assert list(seas(t).damage.values()) == [left]


def test_a_fleet_is_repaired_once_a_quarter_until_it_is_sound():
    t = trial({"France": "F Marseille"}, "1494-spring").rule("damage France: F Marseille 9")
    left = []
    for _ in range(3):
        t.play(gm="roll repair F Marseille: 4")
        left.append(damage(t, "Marseille"))
    assert left == [5, 1, 0]


def test_a_raiding_fleet_is_not_repaired():
    t = trial({"France": "F Marseille"}, "1494-spring").rule("damage France: F Marseille 5")
    t.play({"France": "raid Gulf of Lyons with F Marseille"})
    assert damage(t, "Marseille") == 5


@pytest.mark.parametrize(("had", "has"), [(6, 6), (12, 9)])
def test_a_bought_fleet_keeps_its_damage_and_stays_afloat(had, has):
    t = trial({"Imperial": "F Gulf of Lyons"})
    t.rule(f"damage Imperial: F Gulf of Lyons {had}\nadjust France: +20d")
    t.play({"France": "bribe 18d buy F Gulf of Lyons"})
    assert (t.units("France"), list(seas(t).damage.values())) == (["F Gulf of Lyons"], [has])


def test_convoys_go_out_in_spring_and_bring_three_ducats_home_in_fall():
    t = trial(turn="1494-spring")
    sailings, money = [], []
    for _ in range(3):
        t.play(gm=CALM)
        sailings.append([(x.port, x.homeward) for x in t.events(ConvoySailed)])
        money.append((t.florins("Venice"), t.florins("Genoa")))
    out, home = ([("Venice", back), ("Genoa", back)] for back in (False, True))
    assert sailings == [out, [], home]
    assert money == [(900, 400), (900, 400), (1200, 700)]
    assert seas(t) == Seas()


@pytest.mark.parametrize(("route", "taken"), [(1, 5), (2, 5), (3, 0)])
def test_a_raider_strikes_only_on_the_route_that_the_die_picks(route, taken):
    t = trial({"Ottoman": "F Albania"}, "1494-spring")
    dice = f"roll route Venice: {route}\nroll raid Venice with F Albania: 5"
    t.play({"Ottoman": "F Albania raids Lower Adriatic"}, dice)
    assert seas(t).convoys == {"Genoa": 0, "Venice": taken}
    assert {x.route[-1] for x in t.events(ConvoySailed)} == {"Ionian Sea"}


def test_the_owners_fleet_in_that_sea_keeps_a_raider_off():
    t = trial({"Imperial": "F Palermo", "Venice": "F Durazzo"}, "1494-spring")
    orders = {"Imperial": "raid Ionian Sea with F Palermo", "Venice": "F Durazzo - Ionian Sea"}
    t.play(orders, "roll raid Genoa with F Palermo: 2")
    assert seas(t).convoys == {"Genoa": 2, "Venice": 0}


@pytest.mark.parametrize(("had", "brings"), [(0, 225), (8, 25), (9, 0), (40, 0)])
def test_a_convoy_is_never_sunk_and_loses_25_florins_a_point(had, brings):
    t = trial({"Ottoman": "F Lower Adriatic"}, "1494-fall").rule(f"convoy Venice: {had}")
    dice = CALM + DIRECT + "roll raid Venice with F Lower Adriatic: 3"
    t.play({"Ottoman": "F Lower Adriatic raids"}, dice)
    assert [x.damage for x in t.events(ConvoyHome)] == [had + 3]
    assert t.florins("Venice") == 900 + brings


@pytest.mark.parametrize(("had", "gain", "left"), [(0, 0, 7), (1, 1, 0), (5, 1, 4), (9, 2, 0)])
def test_a_point_of_prestige_for_each_eight_damage(had, gain, left):
    t = trial({"Imperial": "F Ionian Sea"}, "1494-spring").rule(f"raiding Imperial: {had}")
    dice = "roll raid Venice with F Ionian Sea: 3\nroll raid Genoa with F Ionian Sea: 4"
    t.play({"Imperial": "raid with F Ionian Sea"}, dice)
    assert (prestige(t, "Imperial"), seas(t).dealt.get("Imperial", 0)) == (16 + gain, left)


def test_a_convoy_sails_for_whoever_controls_its_port():
    t = trial(turn="1494-fall").rule("convoy Genoa: 0\ncontrol Genoa: France")
    t.play(gm=CALM)
    assert (t.florins("France"), t.florins("Genoa")) == (1100, 400)
    t = trial(turn="1494-spring", minor_powers=())
    t.play()
    assert seas(t).convoys == {"Venice": 0}


@pytest.mark.parametrize(
    ("turn", "rolls"), [("spring", 0), ("summer", 2), ("fall", 2), ("winter", 0)]
)
def test_corsairs_sail_only_in_summer_and_fall(turn, rolls):
    t = trial(turn=f"1494-{turn}")
    t.play()
    assert len(t.events(CorsairRolled)) == rolls


WISHES = {"Florence": "corsair to Ionian Sea", "Ferrara & Modena": "send corsair to Upper Adriatic"}


def test_the_lowest_in_prestige_sends_the_first_corsair_and_the_next_lowest_the_second():
    t = trial()
    t.play(WISHES | {"Genoa": "corsair to Gulf of Lyons"}, BOTH_SAIL)
    assert seas(t).corsairs == {
        "Tunis": Cruise("Ionian Sea", "Florence"),
        "Durazzo": Cruise("Upper Adriatic", "Ferrara & Modena"),
    }
    assert "lowest in prestige" in reasons(t)["corsair to Gulf of Lyons"]


def test_a_corsair_stays_home_on_a_three_and_a_lone_one_is_the_lowest_powers():
    t = trial()
    t.play(WISHES, "roll corsair Tunis: 3\nroll corsair Durazzo: 4")
    assert seas(t).corsairs == {"Durazzo": Cruise("Ionian Sea", "Florence")}


def test_a_die_breaks_a_tie_and_an_unsent_corsair_keeps_to_his_own_waters():
    t = trial().rule("adjust Florence: +1 prestige")
    t.play({"Florence": WISHES["Florence"]}, BOTH_SAIL + "roll sender of corsair Tunis: 1")
    assert seas(t).corsairs == {
        "Tunis": Cruise("Central Mediterranean"),
        "Durazzo": Cruise("Ionian Sea", "Florence"),
    }


def test_a_summer_corsair_raids_in_fall_for_his_sender_and_then_goes_home():
    t = trial().rule("convoy Venice: 0")
    t.play(WISHES, "roll corsair Tunis: 4\nroll corsair Durazzo: 1")
    t.play(gm="roll corsair Durazzo: 1\nroll raid Venice with corsair Tunis: 6")
    assert t.florins("Venice") == 900 + 150
    assert seas(t) == Seas(dealt={"Florence": 6})


def test_a_fleet_that_ends_its_move_there_sends_one_corsair_home():
    t = trial({"Venice": "F Durazzo"})
    t.rule("corsair Tunis: Ionian Sea\ncorsair Durazzo: Ionian Sea for Florence")
    t.play({"Venice": "F Durazzo - Ionian Sea"})
    assert list(seas(t).corsairs) == ["Tunis"]


def test_a_fleet_spares_its_own_powers_corsair():
    t = trial({"Florence": "F Ionian Sea"}).rule("corsair Tunis: Ionian Sea for Florence")
    t.play(gm=CALM)
    assert list(seas(t).corsairs) == ["Tunis"]


@pytest.mark.parametrize(("face", "ended"), [(3, False), (4, True)])
def test_a_show_of_force_ends_a_corsair_for_the_year(face, ended):
    t = trial({"Imperial": "F Western Mediterranean"}).rule("corsair Tunis: Ionian Sea")
    order = "show of force at Tunis with F Western Mediterranean"
    t.play({"Imperial": order}, f"{CALM}roll show of force F Western Mediterranean: {face}")
    assert (list(seas(t).corsairs), seas(t).cowed) == (
        ([], {"Tunis"}) if ended else (["Tunis"], set())
    )
    t.play(gm=CALM)
    assert [x.base for x in t.events(CorsairRolled)] == ["Durazzo"]
    t.state.turn = type(t.state.turn)(1495, 1)
    t.play(gm=CALM)
    assert [x.base for x in t.events(CorsairRolled)] == ["Tunis", "Durazzo"]


def test_the_knights_raid_for_a_year_at_one_prestige():
    t = trial(turn="1494-spring")
    t.play({"France": "knights to Ligurian Sea"}, "roll raid Genoa with knights: 2")
    assert (prestige(t, "France"), seas(t).convoys["Genoa"]) == (6, 2)
    t.play({"France": "Knights of Malta to Ionian Sea", "Milan": "knights to Upper Adriatic"}, CALM)
    assert reasons(t) == {
        "knights to Upper Adriatic": "the Knights of Malta raid for France this year"
    }
    t.play(gm=CALM + "roll raid Genoa with knights: 1\nroll raid Venice with knights: 4")
    assert (t.florins("Genoa"), t.florins("Venice")) == (400 + 225, 900 + 200)
    assert (prestige(t, "France"), seas(t)) == (6, Seas(dealt={"France": 7}))


def test_the_knights_serve_the_lowest_christian_and_spare_its_convoy():
    t = trial(turn="1494-spring")
    t.play(dict.fromkeys(("Ottoman", "Venice", "France"), "knights to Upper Adriatic"), DIRECT)
    assert [prestige(t, power) for power in ("Ottoman", "Venice", "France")] == [2, 3, 7]
    assert seas(t).convoys["Venice"] == 0


@pytest.mark.parametrize(
    ("turn", "text", "why"),
    [
        ("summer", "raid Ionian Sea with F Palermo", "only in Spring and Fall"),
        ("spring", "raid Ligurian Sea with F Palermo", "nor next to it"),
        ("spring", "F Palermo raids", "not an open sea"),
        ("spring", "raid Ionian Sea with A Messina", "task for a fleet"),
        ("spring", "raid Ionian Sea with F Palermo\nF Palermo - Gulf of Naples", "must hold"),
        ("spring", "raid Ionian Sea with F Durazzo\nF Durazzo show of force Durazzo", "later"),
        ("spring", "show of force at Naples with F Naples", "no corsair's base"),
        ("spring", "corsair to Ionian Sea", "only in Summer and Fall"),
        ("winter", "knights to Ionian Sea", "convoys are home"),
        ("spring", "knights to Venice", "not an open sea"),
    ],
)
def test_a_receipt_says_why_an_order_would_be_refused(turn, text, why):
    t = trial({"Imperial": "F Palermo, F Naples, F Durazzo, A Messina"}, f"1494-{turn}")
    reading = receipt(t.game, t.state, Return("Imperial", text))[0]
    assert reading.status == "refused"
    assert why in reading.note


def test_the_gm_can_set_and_clear_all_of_it():
    t = trial().rule(
        "damage France: F Marseille 4\nconvoy Venice: 3\ncorsair Tunis: ended\n"
        "corsair Durazzo: Ionian Sea for Florence\nknights: Upper Adriatic for France"
    )
    assert seas(t) == Seas(
        damage={t.state.field_units["Marseille"].id: 4},
        convoys={"Venice": 3},
        corsairs={"Durazzo": Cruise("Ionian Sea", "Florence")},
        cowed={"Tunis"},
        knights=Cruise("Upper Adriatic", "France"),
    )
    t.rule(
        "damage France: F Marseille 0\nconvoy Venice: none\ncorsair Tunis: home\n"
        "corsair Durazzo: home\nknights: home"
    )
    assert seas(t) == Seas()


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("damage France: F Marseille 10", "sinks at 10"),
        ("damage France: A Swiss 1", "only a fleet"),
        ("convoy Pisa: 1", "Venice, Genoa"),
        ("corsair Pisa: home", "Tunis, Durazzo"),
        ("knights: Rome for France", "not an open sea"),
    ],
)
def test_unworkable_rulings(line, why):
    with pytest.raises(InputError, match=why):
        trial().rule(line)


@pytest.mark.parametrize(
    ("table", "row", "why"),
    [
        ("routes", "Pisa,1,Ionian Sea", "No ship can pass from Pisa to Ionian Sea"),
        ("routes", "Pisa,1,Atlantis", "Atlantis"),
        ("corsairs", "Ragusa,Rome", "not an open sea"),
    ],
)
def test_bad_tables_are_refused(tmp_path, table, row, why):
    data = shutil.copytree(bundled("data"), tmp_path / "data", ignore=lambda *_: ["map", "demo"])
    with (data / "house-rules" / f"sea-war-{table}.csv").open("a", encoding="utf-8") as file:
        file.write(f"{row}\n")
    with pytest.raises(InputError, match=why):
        trial(tables=data)


def test_the_map_and_the_papers():
    t = trial(turn="1494-spring").rule("damage Venice: F Dalmatia 7\ncorsair Tunis: Gulf of Lyons")
    scene = turn_scene(t.game, t.play({"Venice": "knights to Upper Adriatic"}, DIRECT))
    marks = {(mark.area, mark.glyph) for mark in scene.marks}
    assert marks == {("Dalmatia", "7"), ("Gulf of Lyons", "C"), ("Upper Adriatic", "K")}
    assert scene.arrows[0].path == ("Venice", "Upper Adriatic", "Lower Adriatic", "Ionian Sea")
    fleets, convoys, raiders = house.listings(t.game, known_state(t.game, t.state, None), None)
    assert fleets.rows == [("Venice", "F Dalmatia", "7 of 10", "Gives no support")]
    assert [row[-1] for row in convoys.rows] == ["3d", "3d"]
    assert raiders.note == "A corsair may be sent by Florence."


def test_every_order_that_the_forms_offer_is_accepted():
    t = trial({"Florence": "F Ionian Sea"}, "1494-fall")
    at = RehearsedSituation(t.game, known_state(t.game, t.state, "Florence"), "Florence", (), 600)
    offered = [fill(form, at, {}).fields[0].options for form in t.game.rules[0].orders]
    assert list(map(len, offered)) == [4, 1, 9, 9]
    for option in (option for options in offered for option in options):
        (reading,) = receipt(t.game, t.state, Return("Florence", str(option.value)))
        assert (reading.status, reading.order) == ("read", option.value)


@pytest.mark.parametrize(
    ("area", "order"),
    [("Marseille", "H"), ("Gulf of Lyons", "- Marseille"), ("Tyrrhenian Sea", "- Gulf of Lyons")],
)
def test_the_automa_takes_a_crippled_fleet_to_port(area, order):
    t = trial({"France": f"F {area}"}).rule(f"damage France: F {area} 8")
    assert f"F {area} {order}\n" in write_return(t.game, t.state, "France", "automa", t.dice)


@pytest.mark.parametrize("style", ["automa", "random"])
def test_simulated_campaigns(style):
    seen = set()
    for seed in range(2):
        t = Trial(seed=seed, house_rules=("sea-war",), cards=True, plague=True, battles="dice")
        before = None
        for sealed in play_campaign(t.game, style, t.dice, 4):
            assert broken(t.game, before, sealed) == []
            before = sealed.state
            limits = {x.id: limit_of(t.game, x.power) for x in before.units() if x.kind == "F"}
            assert all(x < limits.get(id_, 99) for id_, x in PART.of(before).damage.items())
            seen |= {type(event) for event in sealed.events}
    assert {LayInWait, KnightsSent, FleetDamaged, ConvoyHome} <= seen
