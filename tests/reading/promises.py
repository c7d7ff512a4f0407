"""What the readers promise of any text at all."""

from contextlib import suppress

from italianwars.errors import InputError
from italianwars.notation.headings import heading, power_named, read_turn
from italianwars.notation.lexicon import area_names
from italianwars.notation.sums import read_money
from italianwars.notation.words import lines_of, uncommented, without_invisibles
from italianwars.reading.orders import read_unit_order
from tests.reading.reading import entries, read, start


def check_return(text):
    """No line is dropped, what is obeyed reads back, and every choice settles its question."""
    readings = read(text)
    for number, line in enumerate(lines_of(text), 1):
        if bare := uncommented(without_invisibles(line)):
            # A line that is joined to the next is listed with it.
            below = (each.typed for each in readings if each.line > number)
            assert any(each.line == number for each in readings) or bare in next(below)
    for each in readings:
        assert (each.order is not None) == (each.status in ("read", "warning", "replaced"))
        assert each.status == "read" or each.note
        if each.order:
            assert [type(again.order) for again in read(str(each.order))] == [type(each.order)]
        for choice in each.choices[:2]:
            assert "question" not in [again.status for again in read(choice)], choice


def check_gm(text):
    """It is read, and then reads back from its printed form; or each fault has its place."""
    try:
        found = entries(text)
    except InputError as error:
        assert all(each.place.startswith("gm.txt") and each.remedy for each in error.problems)
    else:
        assert entries("\n".join(map(str, found))) == found


def check_small_readers(text):
    board, powers = start().game.tables.board, start().state.powers
    assert heading(text, powers).power in (None, *powers)
    assert power_named(text, powers) in (None, *powers)
    assert area_names(board).named(text) in (None, *board.areas)
    with suppress(InputError):
        assert str(read_unit_order(text, board, powers))
    for reader in (read_money, read_turn):
        try:
            reader(text)
        except ValueError as error:
            assert str(error).endswith(".")


def check_all(text):
    check_return(text)
    check_gm(text)
    check_small_readers(text)
