"""Sums, turns, areas and powers alone, and orders on another board."""

import pytest

from italianwars.core.board import Area, Board, Border
from italianwars.core.calendar import Turn
from italianwars.errors import InputError
from italianwars.notation import gazetteer
from italianwars.notation.headings import power_named, read_turn
from italianwars.notation.lexicon import area_names
from italianwars.notation.sums import read_money
from italianwars.reading.orders import read_unit_order
from tests.reading.reading import cases, start

SUMS = "1d 50f|1d50f|1.5d|1,5 ducats|150 florins|150fl|1½ d|1 ducat and fifty florins|1.50 Ducati"
SMALL = Board(
    [Area("North Sea", "sea"), Area("St Ives", "coast"), Area("Hold", "land")],
    [Border("St Ives", "Hold", army=True, fleet=False)],
)


@pytest.mark.parametrize("typed", SUMS.split("|"))
def test_spellings_of_150_florins(typed):
    assert read_money(typed) == 150


@pytest.mark.parametrize("typed", ["1,500f", "1.500 florins", "1'500f", "15,00d"])
def test_a_mark_that_can_mean_only_one_thing(typed):
    assert read_money(typed) == 1500


@pytest.mark.parametrize(
    ("typed", "why"),
    cases("""
    150 | ducats or florins
    1,500d | thousands or decimals
    0.5f | smaller than a florin
    1000001d | over
    -3d | not a sum
    3d each | not a sum
    """),
)
def test_sums_that_are_not_read(typed, why):
    with pytest.raises(ValueError, match=why):
        read_money(typed)


@pytest.mark.parametrize("typed", ["Fall 1501", "1501-fall", "autumn of 1501", "AUTUNNO 1501"])
def test_turns(typed):
    assert read_turn(typed) == Turn(1501, 2)


@pytest.mark.parametrize("typed", ["Fall", "1501", "Fall 1501 or so", ""])
def test_what_is_no_turn(typed):
    with pytest.raises(ValueError, match="Spring 1494"):
        read_turn(typed)


def test_every_name_of_an_area_means_that_area():
    board = start().game.tables.board
    assert gazetteer.AREAS.keys() <= board.areas.keys()
    for name, area in board.areas.items():
        for other in filter(None, [*area.aliases, *gazetteer.AREAS.get(name, "").split(", ")]):
            assert area_names(board).named(other.upper()) == name


@pytest.mark.parametrize("typed", ["Pis", "Brescia", "Turni", "Turin Milan", ""])
def test_an_area_is_not_guessed(typed):
    assert area_names(start().game.tables.board).named(typed) is None


@pytest.mark.parametrize(
    ("typed", "power"),
    cases("""
    papal-states | Papal States
    papal_states | Papal States
    ferrara-modena | Ferrara & Modena
    Ferrara and Modena orders (2) | Ferrara & Modena
    the Turks | Ottoman
    Austria | Imperial
    venezia-1494-spring | Venice
    siena | Sienna
    france-milan | None
    letter to milan | None
    gm | None
    """),
)
def test_powers_and_file_names(typed, power):
    assert str(power_named(typed, start().state.powers)) == power


@pytest.mark.parametrize(
    ("typed", "printed"),
    cases("""
    A Hold H | A Hold H
    f north sea supports red into st ives | F North Sea supports Red into St Ives
    """),
)
def test_the_sandbox_takes_any_board_and_powers(typed, printed):
    assert str(read_unit_order(typed, SMALL, ["Red"])) == printed


@pytest.mark.parametrize("typed", ["A Hold - Rome", "A Hold H; F North Sea H", "St Ives H", ""])
def test_the_sandbox_raises_for_anything_but_one_clear_order(typed):
    with pytest.raises(InputError, match="Write one order"):
        read_unit_order(typed, SMALL, ["Red"])
