"""Every frame, against the turns that were sealed and the Returns that were written for them."""

import json
import re
import shutil
from pathlib import Path

import pandas as pd
import pytest
import shapely

from italianwars import Campaign, InputError
from italianwars.cli.studying import TABLES
from italianwars.runner.demo import sample_folder
from tests.campaign.club import Club, edit

ROOT = Path(__file__).parents[2]
PAGE = (ROOT / "docs" / "frames.md").read_text(encoding="utf-8")
BY_TURN = ["history", "moves", "events", "battles", "losses", "bids", "ledger", "dice", "faces"]


def rows(frame, columns):
    return list(frame[columns.split()].itertuples(index=False, name=None))


def saved(turn, name):
    place = sample_folder().turns / ("1494-spring/start" if turn == "start" else turn)
    return json.loads((place / name).read_text(encoding="utf-8"))


def types(frame):
    return {name: str(dtype) for name, dtype in frame.dtypes.items()}


@pytest.mark.parametrize("table", TABLES)
def test_a_table_has_the_manual_s_columns_and_the_same_types_when_empty(sample, new_club, table):
    [line] = re.findall(rf"(?m)^\| `{table}` \|[^|]+\|([^|]+)\|$", PAGE)
    columns = re.findall(r"`(\w+)`", line)
    if table in BY_TURN:
        columns = ["turn", *columns, "turn_no", "year", "season"]
    full, opening = getattr(sample, table), getattr(Campaign.open(new_club.root), table)
    assert list(full) == columns
    assert types(full) == types(opening)
    assert set(types(full).values()) <= {"int64", "bool", "str", "category", "geometry"}
    assert not full.isna().any(axis=None)
    shown = Club(sample_folder().root).table(table, "--turn", "1494-fall")
    assert len(shown) == len(getattr(sample.as_of("1494-fall"), table))


def test_show_offers_every_frame(sample):
    members = (name for name in vars(Campaign) if not name.startswith("_"))
    assert {x for x in members if isinstance(getattr(sample, x), pd.DataFrame)} == set(TABLES)


@pytest.mark.parametrize("table", BY_TURN)
def test_turns_sort_in_time_and_as_of_cuts_them_short(sample, table):
    frame, early = getattr(sample, table), getattr(sample.as_of("1494-summer"), table)
    names = ["start", *sample.turns]
    assert list(frame.turn) == [names[number] for number in frame.turn_no]
    played = frame[frame.turn_no > 0]
    assert [f"{year}-{season}" for year, season in rows(played, "year season")] == list(played.turn)
    assert frame.sort_values(["year", "season"]).turn_no.is_monotonic_increasing
    assert early.astype(str).equals(frame[frame.turn_no <= 2].astype(str))
    if table in ("ledger", "dice"):
        assert frame.turn.dtype == "str"
    else:
        assert frame.sort_values("turn").turn_no.is_monotonic_increasing


def test_history_is_the_ledger_added_up(sample):
    history, ledger = sample.history, sample.ledger
    assert len(history) == 12 * 13
    for currency in ("florins", "prestige", "influence"):
        held = history.pivot(index="turn_no", columns="power", values=currency)
        lines = ledger[ledger.currency == currency]
        moved = lines.pivot_table("amount", "turn_no", "account", aggfunc="sum", fill_value=0)
        assert moved.reindex_like(held).fillna(0).cumsum().eq(held).all(axis=None)
    net = (history.taken_in - history.paid_out).groupby(history.power).cumsum()
    assert net.equals(history.florins)
    income = ledger[ledger.kind.str.fullmatch("Provinces|Cities|Seas|(Variable|Other) income")]
    paid = income.groupby(["turn_no", "account"]).amount.sum()
    assert list(history.income) == [paid.get(x, 0) for x in rows(history, "turn_no power")]
    assert set(history[history.income > 0].season) == {"winter"}


@pytest.mark.parametrize("turn", ["start", "1494-fall", "1496-winter"])
def test_history_agrees_with_things_as_they_stood(sample, turn):
    then, state = sample.as_of(turn), saved(turn, "state.json")
    history = sample.history.query("turn == @turn").set_index("power")
    for column, sums in {
        "debt": then.loans.groupby("power").owed.sum(),
        "army_points": then.troops.groupby("power").points.sum(),
        "provinces": then.provinces.power.value_counts(),
        "victory_points": then.score.set_index("power").victory_points,
    }.items():
        assert list(history[column]) == list(sums.reindex(history.index, fill_value=0))
    assert set(history[history.eliminated].index) == set(state["eliminated"])
    assert dict(rows(then.provinces.query("power != ''"), "area power")) == state["control"]
    units = [*state["field_units"].values(), *state["garrisons"].values()]
    men = {troop["id"]: troop["men"] for unit in units for troop in unit["troops"]}
    assert dict(rows(then.troops, "id men")) == men
    hands = then.cards.query("status == 'in hand'").groupby("power").id.agg(list).to_dict()
    assert hands == {power: hand for power, hand in state["cards"]["hands"].items() if hand}
    assert len(then.cards.query("status == 'in play'")) == len(state["cards"]["in_play"])
    assert len(then.treaties) == len(state["court"]["pacts"])
    assert set(then.leaders.query("ruler").id) == set(state["court"]["rulers"].values())


def test_events_and_dice_are_those_that_were_saved(sample):
    turns = ["start", *sample.turns]
    events = [(turn, x) for turn in turns for x in saved(turn, "events.json")]
    told = [(turn, x["kind"], x["rule"], x["public"], x["sentence"]) for turn, x in events]
    assert rows(sample.events, "turn kind rule public text") == told
    rolls = [roll for turn in turns for roll in saved(turn, "dice.json")]
    assert list(sample.dice.total) == [sum(roll["faces"]) for roll in rolls]
    dice = [die for roll in rolls for die in zip(roll["sides"], roll["faces"], strict=True)]
    assert rows(sample.faces, "sides face") == dice


def test_an_event_names_its_power_and_its_area(sample):
    assert set(rows(sample.as_of("1494-fall").events, "kind power area public")) >= {
        ("WorksRolled", "Venice", "Padua", True),
        ("BattleDecided", "France", "Turin", True),
        ("LossesTaken", "France", "Turin", False),
        ("OrderResult", "France", "Avignon", True),
        ("AssassinSent", "Milan", "", False),
        ("RulerAttacked", "Venice", "", True),
    }


def test_each_unit_has_one_move_and_an_advance_that_succeeds_arrives(sample):
    before, after = sample.as_of("1494-spring").units, sample.as_of("1494-summer").units
    moves = sample.moves.query("turn == '1494-summer'")
    units = rows(before.query("power != 'Autonomous'"), "power kind area")
    assert sorted(rows(moves, "power unit")) == sorted((p, f"{k} {a}") for p, k, a in units)
    arrived = rows(moves.query("action == 'advance' and succeeded"), "power target")
    assert arrived
    assert set(arrived) <= set(rows(after, "power area"))
    assert len(sample.moves) == (sample.events.kind == "OrderResult").sum()
    spring = sample.moves.query("turn == '1494-spring'")
    assert set(rows(spring, "order action origin target aided succeeded reason")) >= {
        ("A Avignon - Turin", "advance", "Avignon", "Turin", "", True, "moved"),
        ("A Turin H", "hold", "Turin", "", "", False, "dislodged"),
    }
    support = spring.query("unit == 'A Swiss'")
    assert rows(support, "action target aided") == [("support", "Turin", "A Avignon")]


def test_battles_have_their_sides_and_results(sample):
    battles = sample.battles
    turin = battles.query("turn == '1494-spring' and battle == 'Turin'")
    assert sorted(rows(turin, "power defending supports result settled_by")) == [
        ("France", False, 1, "won", "tabletop"),
        ("Savoy", True, 0, "lost", "tabletop"),
    ]
    assert turin.set_index("power").commander["France"] == "Charles VIII"
    results = battles.groupby(["turn", "battle"]).result.agg(frozenset)
    assert set(results) == {frozenset({"won", "lost"}), frozenset({"drew"})}
    assert len(results) == (sample.events.kind == "BattleDecided").sum()
    points = dict(rows(sample.as_of("1494-spring").units.query("kind == 'A'"), "area points"))
    summer = battles.query("turn == '1494-summer'")
    assert list(summer.points) == [points[origin] for origin in summer.origin] != []


def test_losses_are_what_the_troops_lost(sample):
    # §20.3: two hits on three stands are 35%, and a unit that flees a lost field is gone.
    assert set(rows(sample.losses, "id men men_lost fate")) >= {
        ("SA-1.1", 400, 140, ""),
        ("SA-1.6", 1500, 1500, "fled"),
    }
    assert len(sample.losses) == 9  # the loss lines in data/demo
    for turn, troop, men, lost in rows(sample.losses, "turn id men men_lost"):
        left = dict(rows(sample.as_of(turn).troops, "id men"))
        assert left.get(troop, 0) == men - lost


def test_the_winning_bids_are_in_the_ledger(sample):
    # §4.5: rivals make the winner pay his Top, and a lone bidder pays his Desired.
    assert rows(sample.as_of("1494-spring").bids, "power lot desired top won paid price") == [
        ("France", "M1", 75, 150, True, 150, 150),
        ("France", "M47", 100, 125, True, 100, 100),
        ("Milan", "M1", 60, 100, False, 0, 150),
        ("Milan", "M14", 25, 50, True, 25, 25),
    ]
    hiring = sample.ledger.query("counterparty == 'Mercenaries' and amount < 0")
    paid = [(turn, power, -amount) for turn, power, amount in rows(hiring, "turn account amount")]
    assert sorted(rows(sample.bids.query("won"), "turn power paid")) == sorted(paid)
    assert set(sample.as_of("1494-spring").troops.query("hired").power) == {"France", "Milan"}


def test_a_bid_written_twice_counts_once_and_a_refused_one_is_listed(club):
    twice = "bid M1 desired 75f top 1d\nbid M1 desired 80f top 1d\nbid M1 desired 2d top 1d\n"
    club.play(france=twice, milan="bid M14 desired 2d top 1d\n")
    assert rows(Campaign.open(club.root).bids, "power desired paid result") == [
        ("France", 80, 80, "won"),
        ("Milan", 200, 0, "refused"),
    ]


def test_a_loan_and_a_treaty_stand_as_they_were_made(sample):
    fall = sample.as_of("1494-fall")
    assert rows(fall.loans, "power principal owed due") == [("Milan", 600, 900, "1496-fall")]
    assert rows(fall.treaties, "power other secret since_year") == [("France", "Milan", True, 1494)]


def test_fallen_leaders_are_lost_and_dead_and_a_ruler_too(club):
    club.send(france="A Avignon - Turin\ngenerals A Avignon: L01, L02\n")
    club.play("battle Turin: Savoy wins\nloss Turin L01: killed\nloss Turin L02: killed\n")
    campaign = Campaign.open(club.root)
    fallen = [("France", "L01", "killed"), ("France", "L02", "killed")]
    assert sorted(rows(campaign.losses, "power id fate")) == fallen
    assert list(campaign.leaders.query("status == 'dead'").id) == ["L01", "L02"]
    assert set(campaign.as_of("start").leaders.status) == {"active", "inactive"}


def test_an_eliminated_power_keeps_its_rows(club):
    club.play("eliminated Sienna: yes\n")
    sienna = Campaign.open(club.root).history.query("power == 'Sienna'")
    assert rows(sienna, "turn eliminated provinces") == [
        ("start", False, 1),
        ("1494-spring", True, 0),
    ]


def test_provinces_lie_where_their_cities_do(sample):
    provinces = sample.provinces
    assert provinces.crs.to_epsg() == 4326
    outlines = provinces.set_index("area").geometry
    assert outlines["Milan"].contains(shapely.Point(9.19, 45.46))
    assert outlines["Rome"].contains(shapely.Point(12.5, 41.9))
    shown = Club(sample_folder().root).table("provinces")
    assert shapely.from_wkt(shown[0]["geometry"]).equals_exact(outlines.iloc[0], 1e-6)


@pytest.mark.parametrize(
    ("rule", "gm", "kept"),
    [
        ("pillage", "pillage Milan: 2", ("pillage", "levels", "Milan", "", "", 2)),
        ("towns", "town Como: open", ("towns", "founded", "Como", "", "", 1)),
        ("sea-war", "raiding Genoa: 1", ("sea-war", "dealt", "Genoa", "", "", 1)),
        ("quick-game", "", None),
    ],
)
def test_every_frame_is_there_under_a_house_rule(sample, tmp_path, rule, gm, kept):
    club = Club.new(tmp_path / "club", f"house_rules={rule}", *["battles=dice"] * bool(kept))
    club.play(f"{gm}\n", france="A Avignon - Turin\nretreat A Avignon: disband\n")
    campaign = Campaign.open(club.root)
    for table in TABLES:
        assert types(getattr(campaign, table)) == types(getattr(sample, table))
    assert sorted(campaign.battles.power) == ["France", "Savoy"]
    house = rows(campaign.house, "rule part key field text number")
    assert kept in house if kept else house == []


def test_a_campaign_sealed_by_the_first_release_has_every_frame(sample, tmp_path):
    shutil.unpack_archive(ROOT / "tests" / "campaign" / "format-1.zip", tmp_path)
    campaign = Campaign.open(tmp_path)
    for table in TABLES:
        assert types(getattr(campaign, table)) == types(getattr(sample, table))
    assert list(campaign.history.query("power == 'Milan'").debt) == [0, 0, 0, 900]
    assert rows(campaign.bids.query("not won"), "power lot top") == [("Milan", "M1", 100)]
    assert ("SA-1.1", 140) in rows(campaign.losses, "id men_lost")


def test_a_campaign_follows_its_folder_and_each_table_is_a_copy(club):
    campaign = Campaign.open(club.root)
    club.play("adjust Milan: +1d\n")
    mine = campaign.history
    mine["florins"] = 0
    assert list(campaign.history.query("power == 'Milan'").florins) == [600, 700]
    club.do("undo")
    club.play("adjust Milan: +2d\n")
    assert list(campaign.history.query("power == 'Milan'").florins) == [600, 800]


def test_a_damaged_record_is_named(club):
    club.play()
    edit(club.spring / "events.json", '"reason": "held"', '"reason": 7')
    with pytest.raises(InputError, match=r"1494-spring/events\.json: this file is damaged"):
        _ = Campaign.open(club.root).moves
