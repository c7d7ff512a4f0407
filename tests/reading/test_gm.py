"""gm.txt: names are spelt as the questions spell them, and any doubt is an error."""

import pytest

from italianwars.errors import InputError
from italianwars.reading.gm import read_gm
from italianwars.rules.adjustments import Adjust
from tests.reading.reading import cases, entries, start

READ = """
Battle pavia/MILANO: draw, no losses | battle Milan/Pavia: draw, no losses
battle Torino approach: the Turks win | battle Turin approach: Ottoman wins
loss pav/mil fr-2.3: 2 hits shaken twice | loss Milan/Pavia FR-2.3: 2 hits, shaken twice
retreat Turin: Sal | retreat A Turin: Saluzzo
ROLL INCOME VENEZIA: 3 and 5 | roll income Venice: 3 5
roll battle Torino Austria: 3, 4 | roll battle Turin Imperial: 3 4
roll fortify Austria: 7 | roll fortify Austria: 7
roll assassinate milan by the french 1: 7 | roll assassinate Milan by France 1: 7
absent everyone second: Automa | absent all second: automa
line firenze second 3: A Flo - Pisa # why | line Florence second 3: A Flo - Pisa
line Florence 3: Ignore | line Florence 3: ignore
influence venezia on the pope: 2 | influence Venice on Papal States: 2
After control turin: none | after control Turin: nobody
adjust France: –1,5 ducats secret “fine: #1” | adjust France: -1d 50f "fine: #1" secret
place neutral: garrison in Pisa | place Autonomous: G Pisa
"""

WRONG = """
adjst France: +2d | Did you mean “adjust”
adjust Frnace: +2d | adjust France: +2d
adjust France: 2 | ducats or florins
adjust France: +2000000d | No sum may be over
control Brescia: France | no area called “Brescia”
control Pis: France | control Pisa: France or control Pistoia: France
battle Turin: France | battle Turin: France wins
battle Turin: France does not win | battle Turin: France wins
after battle Turin: draw | Only a ruling
card 44: adjust France: lots | “lots”
roll income Venice: three | roll income Venice: 3 5
absent Milan: sulk | absent Milan: hold
line Florence: ignore | line Florence 3
influence France | a colon
hello: world | Put #
A Milan - Pavia | Put #
"""


@pytest.mark.parametrize(("typed", "printed"), cases(READ))
def test_lines_are_put_in_their_printed_form(typed, printed):
    assert [str(entry) for entry in entries(typed)] == [printed]


@pytest.mark.parametrize(("typed", "help_"), cases(WRONG))
def test_a_wrong_line_is_an_error_with_its_remedy(typed, help_):
    with pytest.raises(InputError) as caught:
        entries(f"# notes\n{typed}")
    [problem] = caught.value.problems
    assert problem.place == "gm.txt, line 2"
    assert help_ in str(problem)


def test_every_wrong_line_is_reported_at_once():
    with pytest.raises(InputError) as caught:
        entries("wals Lucca: 3\nwalls Lucca: 3\n\nwalls Lucca: high")
    assert [each.place for each in caught.value.problems] == ["gm.txt, line 1", "gm.txt, line 4"]


def test_a_ruling_may_answer_a_question():
    text = '\r\nbattle pavia/milan: adjust France: +1 prestige "valour"'
    [line] = read_gm(text, start().game, start().state)
    assert line.number == 2
    assert line.entry == Adjust("France", 1, "prestige", when="battle Milan/Pavia", reason="valour")


def test_a_settled_line_is_never_taken_for_a_ruling():
    [entry] = entries("line France 2: adjust France: +2d")
    assert (entry.name, entry.text) == ("line France 2", "adjust France: +2d")


@pytest.mark.parametrize("text", ["reopen\n" * 3_000, "reopen " * 100_000], ids=["lines", "words"])
def test_past_the_limits_it_is_refused(text):
    with pytest.raises(InputError, match="more than"):
        entries(text)
