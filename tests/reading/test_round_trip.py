"""Every form prints and reads back unchanged."""

from random import Random

import pytest

from italianwars.core.gm import Answer, Ruling
from italianwars.core.orders import Order
from italianwars.notation.lexicon import pieces
from italianwars.reading.orders import read_unit_order
from italianwars.reading.printed import printed_about_unit
from italianwars.rules.rulebook import answer_syntax, order_syntax, ruling_syntax
from tests.kit import Trial
from tests.reading.reading import entries, read, start
from tests.reading.samples import Sampler, classes

TRIES = 60


@pytest.fixture
def sampler():
    return Sampler(start().game.tables, Random(1494))


@pytest.fixture(scope="module")
def empty_board():
    """With no unit on the board, no kind is mended."""
    return Trial({})


@pytest.mark.parametrize("kind", classes(Order), ids=lambda kind: kind.__name__)
def test_orders(kind, sampler, empty_board):
    for _ in range(TRIES):
        order = sampler.make(kind)
        readings = read(str(order), trial=empty_board)
        assert [(each.status, each.order) for each in readings] == [("read", order)], str(order)


@pytest.mark.parametrize("kind", classes(Answer), ids=lambda kind: kind.__name__)
def test_answers(kind, sampler):
    for _ in range(3 * TRIES):
        answer = sampler.answer(kind)
        assert entries(str(answer)) == [answer]


@pytest.mark.parametrize("kind", classes(Ruling), ids=lambda kind: kind.__name__)
def test_rulings(kind, sampler):
    for _ in range(TRIES):
        ruling = sampler.make(kind)
        assert entries(str(ruling)) == [ruling]


def test_the_quick_way_and_the_forms_agree(sampler, empty_board):
    board, quick = start().game.tables.board, 0
    for kind in classes(Order) * 20:
        order = sampler.make(kind)
        if found := printed_about_unit(str(order), board, pieces(board)):
            quick += 1
            assert found == order == read(str(order).upper(), trial=empty_board)[0].order
    assert quick >= 8 * 20


def test_the_sandbox_reads_every_order_to_a_unit(sampler):
    board = start().game.tables.board
    for kind in classes(Order) * 10:
        if kind.__module__.endswith(".movement"):
            order = sampler.make(kind)
            assert read_unit_order(str(order), board, sampler.powers) == order


@pytest.mark.parametrize("example", sorted({form.example for form in order_syntax(Trial().game)}))
def test_examples_of_orders(example):
    assert [each.status for each in read(example, "Milan")] in (["read"], ["warning"])


@pytest.mark.parametrize(
    "form",
    [*answer_syntax(Trial().game), *ruling_syntax(Trial().game)],
    ids=lambda form: form.example,
)
def test_examples_for_the_gm(form):
    assert [str(entry) for entry in entries(form.example)] == [form.example]
