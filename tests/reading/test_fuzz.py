"""No text breaks a reader's promises. `benchmarks/fuzz_notation.py` runs for longer."""

from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from italianwars.core.orders import Order
from italianwars.reading.orders import order_grammar
from italianwars.rules.rulebook import order_kinds, syntax_of
from tests.reading.promises import check_all
from tests.reading.reading import start, statuses
from tests.reading.samples import NOISE, Sampler, classes, damaged

WORDS = [
    *sorted(order_grammar(syntax_of(order_kinds())).words),
    *NOISE,
    *["A", "Swiss", "Turin", "Milan", "5d", "44"] * 20,
]
QUICK = settings(max_examples=250, deadline=None, derandomize=True, database=None)

FOUND = ["transferǅ0 to Ottoman; generals"]


@QUICK
@given(st.text(max_size=80))
def test_any_characters(text):
    check_all(text)


@QUICK
@given(st.lists(st.sampled_from(WORDS), max_size=10).map(" ".join))
def test_any_run_of_the_notations_words(text):
    check_all(text)


@pytest.mark.parametrize("word", ["not", "don't", "never", "if", "unless", "maybe", "scratch"])
def test_no_order_survives_a_word_that_takes_it_back(word):
    sampler = Sampler(start().game.tables, Random(word))
    for kind in classes(Order) * 2:
        words = str(sampler.make(kind)).partition(' "')[0].split()
        words.insert(sampler.random.randint(0, len(words)), word)
        assert statuses(" ".join(words)) == ["question"], words


@pytest.mark.parametrize("line", ["never send A Swiss: nothing", "F Marseille detach don't"])
def test_nor_is_it_passed_over_or_taken_for_a_name(line):
    assert statuses(line) == ["question"]


def test_damaged_lines():
    sampler = Sampler(start().game.tables, Random(1))
    for _ in range(400):
        check_all(damaged(sampler))


@pytest.mark.parametrize("text", FOUND, ids=ascii)
def test_what_fuzzing_has_found(text):
    check_all(text)
