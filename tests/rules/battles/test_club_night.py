"""A battle's scenario, the battles that may follow, auto, postponing, and prisoners."""

import random
from fractions import Fraction
from itertools import combinations

import pytest

from italianwars.errors import InputError
from italianwars.papers.return_template import return_template_for, return_text
from italianwars.rules.armies.leaders import cannot_serve
from italianwars.rules.armies.sieges import form_orders
from italianwars.rules.battles.auto import BattleTold, chances
from italianwars.rules.battles.events import BattleDecided
from italianwars.rules.battles.losses import LOSS_TABLE, LossesTaken
from italianwars.views.programme import order_of_play
from tests.kit import Trial

ATTACK = {"France": "A Avignon - Turin\nA Swiss S A Avignon - Turin"}
# Ferrara meets Milan at Pavia only if Milan fails to take Turin.
CHAIN = {"Milan": "A Pavia - Turin", "Ferrara & Modena": "A Montferrat - Pavia"}


def ready(gm="", returns=ATTACK, trial=None):
    return (trial or Trial()).run(returns, gm).ready_battles


def test_each_side_comes_from_its_own_quarter_and_a_support_is_late():
    [battle] = ready(returns={"Milan": "A Pavia - Turin\nA Milan S A Pavia - Turin"})
    entries = {str(x.force): (x.role, x.edge, x.arrives) for x in battle.scenario.entries}
    assert (entries["A Pavia"], entries["A Turin"]) == (("main", "east", 0), ("main", "west", 0))
    assert ready() == ready()
    [support] = [x for x in ready()[0].scenario.entries if x.role == "support"]
    assert support.arrives >= 2  # §7.2


@pytest.mark.parametrize("seed", range(12))
def test_with_up_to_four_sides_the_zones_lie_apart_on_the_table(seed):
    comers = {
        "France": "A Avignon - Turin",
        "Milan": "A Pavia - Turin",
        "Ferrara & Modena": "A Montferrat - Turin",
    }
    returns = dict(random.Random(seed).sample(list(comers.items()), 1 + seed % 3))
    [battle] = ready("", returns, Trial(seed=seed))
    field, zones = battle.scenario.field, battle.scenario.zones
    assert len({zone.edge for zone in zones}) == len(returns) + 1
    boxes = [zone.box(field) for zone in zones]
    assert all(0 <= a < c <= field.width and 0 <= b < d <= field.depth for a, b, c, d in boxes)
    for one, other in combinations(boxes, 2):
        gaps = (one[0] - other[2], other[0] - one[2], one[1] - other[3], other[1] - one[3])
        assert max(gaps) >= 12
    assert len({piece.square for piece in field.scenery}) == len(field.scenery)


def test_the_gm_sets_any_part_or_redraws():
    gm = (
        "field Turin: weather snow, table 6x4, France south\nfield Turin: tower B2; A Swiss "
        "arrives 7"
    )
    scenario = ready(gm)[0].scenario
    assert (scenario.weather, scenario.field.width, scenario.field.depth) == ("snow", 72, 48)
    assert {(str(x.force), x.edge) for x in scenario.entries} >= {
        ("A Avignon", "south"),
        ("A Turin", "north"),
    }
    assert [x.arrives for x in scenario.entries if x.role == "support"] == [7]
    assert ("tower", "B2") in [(x.feature, str(x.square)) for x in scenario.field.scenery]
    assert ready("field Turin: redraw")[0].scenario.field != ready()[0].scenario.field


@pytest.mark.parametrize(
    ("part", "fault"),
    [
        ("weather frogs", "no weather"),
        ("wood Z9", "off the table"),
        ("Venice west", "not at this battle"),
    ],
)
def test_a_part_that_cannot_stand_is_refused_with_its_line(part, fault):
    with pytest.raises(InputError, match=f"gm.txt, line 1.*{fault}"):
        ready(f"field Turin: {part}")


def test_what_is_at_stake():
    stakes = {x.winner: {y.power: y for y in x.prospects} for x in ready()[0].stakes}
    assert (stakes["France"]["France"].fate, stakes["France"]["Savoy"].fate) == (
        "advances",
        "retreats",
    )
    assert "Saluzzo" in stakes["France"]["Savoy"].refuges
    assert "Avignon" not in stakes["France"]["Savoy"].refuges  # whence the attack came
    assert {x.fate for winner in ("Savoy", None) for x in stakes[winner].values()} == {"stays"}


def test_a_battle_that_hangs_on_another_is_foreseen_and_can_be_entered_with_it():
    first, sequel = ready("", CHAIN)
    assert (first.sheet.name, first.only_if) == ("Turin", ())
    assert (sequel.sheet.name, sequel.only_if) == ("Pavia", ({"Turin": ("Savoy", None)},))
    rounds = order_of_play([first, sequel], {}, tables=2)
    assert [[x.sheet.name for table in each for x in table] for each in rounds] == [
        ["Turin"],
        ["Pavia"],
    ]
    [called] = ready("battle Turin: draw, no losses", CHAIN)
    assert called.scenario == sequel.scenario
    trial = Trial()
    trial.play(CHAIN, "battle Pavia: Milan wins, no losses\nbattle Turin: draw, no losses")
    assert [x.winner for x in trial.events(BattleDecided)] == [None, "Milan"]


@pytest.mark.parametrize(
    ("players", "tables", "rounds"),
    [({}, 2, 1), ({}, 1, 2), ({"Savoy": "Carlo", "Hungary": "carlo"}, 2, 2)],
)
def test_nobody_is_needed_twice_at_once(players, tables, rounds):
    both = ready("place Hungary: A Verona", ATTACK | {"Venice": "A Padua - Verona"})
    assert len(order_of_play(both, players, tables)) == rounds


def test_autos_odds_add_up_and_rise_with_strength():
    figures = Trial().game.tables.tabletop.auto
    odds = [chances(figures, {"one": points, "other": 700}) for points in (350, 700, 900, 1400)]
    assert {sum(each.values()) for each in odds} == {1}
    assert odds[1]["one"] == odds[1]["other"]
    assert [x["one"] for x in odds] == sorted({x["one"] for x in odds})
    assert odds[-1]["one"] > Fraction(9, 10)


@pytest.mark.parametrize(
    ("gm", "settings"), [("battle Turin: auto\n", {}), ("", {"battles": "auto"})]
)
def test_auto_settles_a_battle_and_takes_losses_by_the_table(gm, settings):
    trial = Trial(**settings)
    dice = "roll battle Turin France: 6 6 6\nroll battle Turin Savoy: 1 1 1\n"
    trial.play(ATTACK | {"Savoy": "retreat A Turin: Saluzzo"}, gm + dice)
    assert [(x.winner, x.settled) for x in trial.events(BattleDecided)] == [("France", "auto")]
    hurt = [
        each for taken in trial.events(LossesTaken) for each in taken.casualties if not each.fate
    ]
    assert hurt
    for each in (x for x in hurt if x.troop.arm != "artillery"):
        percent = LOSS_TABLE[each.troop.stands][each.hits - 1]
        assert each.men_lost == (each.troop.men * percent + 50) // 100
    [told] = trial.events(BattleTold)
    assert told.public
    assert "Savoy broke" in told.words


def test_a_postponed_battle_is_a_stand_off_that_is_offered_again_on_the_same_field():
    trial = Trial()
    field = ready(trial=trial)[0].scenario.field
    trial.play(ATTACK, "battle Turin: postponed")
    assert trial.state.field_units["Turin"].power == "Savoy"
    assert not trial.events(LossesTaken)
    form = return_text(return_template_for(trial.game, trial.state, "France")).decode()
    assert all(f"\n{line}\r" in form for line in ATTACK["France"].splitlines())
    assert ready(returns={"France": form}, trial=trial)[0].scenario.field == field
    trial.play({}, "")
    assert "A Avignon H" in map(str, form_orders(trial.game, trial.state, "France"))


def test_a_wounded_leader_returns_at_the_muster_and_a_prisoner_for_his_ransom():
    trial = Trial()
    sheet = ready(trial=trial)[0].sheet
    wounded, taken = (
        next(x for x in sheet.sides if x.power == p).army.generals[0].id
        for p in ("Savoy", "France")
    )
    trial.play(
        ATTACK,
        f"battle Turin: Savoy wins\nloss Turin {wounded}: wounded\nloss Turin {taken}: captured",
    )
    assert not {wounded, taken} & {x for unit in trial.state.units() for x in unit.generals}
    assert cannot_serve(trial.game, trial.state, "Savoy", wounded) is None
    assert "prisoner of Savoy" in cannot_serve(trial.game, trial.state, "France", taken)
    before = trial.florins("France"), trial.florins("Savoy")
    trial.play({}, f"free {taken} for 2d")
    assert (trial.florins("France"), trial.florins("Savoy")) == (before[0] - 200, before[1] + 200)
    assert cannot_serve(trial.game, trial.state, "France", taken) is None
    with pytest.raises(InputError, match="nobody's prisoner"):
        trial.run({}, f"free {taken}")
