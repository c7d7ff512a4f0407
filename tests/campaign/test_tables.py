"""The tables, from Python and from `show`."""

import pytest

import italianwars
from italianwars import Campaign, InputError
from italianwars.campaign.files import from_csv, to_csv
from italianwars.campaign.folder import Folder
from italianwars.campaign.history import history
from tests.campaign.club import child

COLUMNS = {
    "units": "power kind area points",
    "control": "area power walls",
    "treasury": "power florins",
    "score": "power prestige influence victory_points",
    "ledger": "turn account currency amount reason",
    "questions": "name",
    "orders": "power typed order status",
    "dice": "turn name sides faces entered",
}
WHOLE = {"points", "walls", "florins", "prestige", "influence", "victory_points", "amount"}


def test_the_package_offers_four_names():
    assert dir(italianwars) == ["Board", "Campaign", "InputError", "adjudicate"]
    assert all(callable(getattr(italianwars, name)) for name in dir(italianwars))
    assert not hasattr(italianwars, "Folder")


@pytest.mark.parametrize("table", COLUMNS)
def test_each_table_has_its_columns_and_no_floats_or_gaps(new_club, played_club, table):
    for club in (new_club, played_club):
        frame = getattr(Campaign.open(club.root), table)
        assert set(COLUMNS[table].split()) <= set(frame)
        assert all(frame[name].dtype == "int64" for name in WHOLE & set(frame))
        assert not frame.isna().any(axis=None)
    assert len(played_club.table(table)) == len(frame)
    assert played_club.do("show", table.upper()).split()[: frame.shape[1]] == list(frame)


def test_the_opening_is_the_start_table(new_club):
    campaign = Campaign.open(new_club.root)
    points = campaign.score.set_index("power").victory_points
    assert (points["Imperial"], points["Papal States"], points["Sienna"]) == (34, 17, 2)
    assert set(campaign.ledger.turn) == {"start"}
    assert {"Autonomous", "France"} <= set(campaign.units.power)
    control = campaign.control.set_index("area")
    assert tuple(control.loc["Milan"]) == ("Milan", 1)
    assert "" in set(control.power)


def test_the_ledger_balances_and_gives_the_state_s_treasuries(played_club):
    campaign = Campaign.open(played_club.root)
    assert campaign.turns == ["1494-spring", "1494-summer"]
    assert not campaign.ledger.groupby(["turn", "entry", "currency"]).amount.sum().any()
    state = history(Folder.open(played_club.root))[-1].state()
    assert dict(campaign.treasury.itertuples(index=False)) == state.balances["florins"]


def test_a_table_as_of_an_earlier_turn(played_club):
    at = {turn: ("--turn", turn) for turn in ("start", "1494-spring", "1494-fall")}
    start, spring, now = (played_club.florins("Milan", *words) for words in at.values())
    assert (spring - start, now - spring) == (0, 200)
    assert played_club.florins("Venice") - played_club.florins("Venice", *at["start"]) == 50
    assert played_club.table("orders", *at["1494-spring"])[0]["order"] == "A Avignon - Turin"
    with pytest.raises(InputError, match="not sealed"):
        Campaign.open(played_club.root).as_of("1500-spring")


@pytest.mark.parametrize("last", [1, 2, 3, 24])
def test_recent_turns_with_balances_brought_forward_add_up_the_same(played_club, last):
    whole = Campaign.open(played_club.root)
    recent = whole.last(last)
    assert recent.treasury.equals(whole.treasury)
    assert recent.score.equals(whole.score)
    assert recent.ledger.turn.nunique() == recent.history.turn.nunique() == min(last + 1, 3)
    assert list(recent.moves.turn.unique()) == recent.turns == whole.turns[-last:]


def test_history_keeps_sentences_and_maps(played_club):
    spring = history(Folder.open(played_club.root))[1]
    assert any("Turin" in notice.sentence for notice in spring.events() if notice.public)
    assert ("Avignon", "Turin") in [arrow.path for arrow in spring.scene().arrows]


def test_text_is_never_a_formula_and_reads_back():
    rows = [["=1+1", " @x", "-2d", "'a", 'a "b",\nc', "Forlì"]]
    assert to_csv(rows).startswith("'=1+1,' @x,'-2d,''a,")
    assert from_csv(to_csv(rows)) == rows
    assert to_csv([[-5]]) == "-5\n"


def test_show_prints_utf_8_and_no_formula_under_any_locale(club):
    club.send(france="=SUM(A1) Forlì č\n")
    shown = child("show", club.root, "orders", "--csv", LC_ALL="C", PYTHONIOENCODING="ascii")
    assert "'=SUM(A1) Forlì č" in shown.stdout.decode()
