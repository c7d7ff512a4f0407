"""Wordings from other games, from prose and from mail programs. All are model-written."""

import pytest

from tests.kit import Trial
from tests.reading.reading import cases, entries, obeyed, statuses

READ = """
France | The fleet stays where it is | F Marseille H
France | Fleet - Provence | F Marseille - Provence
France | 1st Army: Avignon to Turin | A Avignon - Turin
France | Army 2 (Swiss): moves east to Tyrol | A Swiss - Tyrolea
France | Avignon to Turin (Swiss supports) | A Avignon - Turin; A Swiss S A Avignon - Turin
France | A Avi - Tur, A Swi S A Pav - Tur | A Avignon - Turin; A Swiss S A Pavia - Turin
France | A Avignon - Turin (sorry Dave!) | A Avignon - Turin
France | Swiss - Como, retreat to Tyrol if beaten | A Swiss - Como; retreat A Swiss: Tyrolea
France | Make the Duke of Savoy a knight of St. Michael | award St Michael to Savoy
France | Put Bayard in charge of A Swiss | generals A Swiss: L11
France | A Avignon: 3 Gendarmes, 1 Culverins | muster A Avignon: 3 Gendarmes, Culverins
Milan | Milan and Pavia support each other | A Milan S A Pavia; A Pavia S A Milan
Milan | Pavia and Cremona both hold | A Pavia H; A Cremona H
Milan | I play "The Mitre Lock" | play 63
Milan | Spend 1 ducat on the walls of Cremona | fortify Cremona 1d
Milan | Bid M7 - 1d, will go to 2d | bid M7 desired 1d top 2d
Venice | Remove F Dal | disband F Dalmatia
Venice | Take out a 10 ducat loan for two years | borrow 10d for 2 years
Venice | Send the Turks 1 1/2 ducats | give Ottoman 1d 50f
Venice | Give Milan and Florence 1d each | give Milan 1d; give Florence 1d
Venice | Buy G Man (9d) | bribe 9d buy G Mantua
"""

ASKED = """
Army to Turin
Fleet Toulon - Provence
A Avignon - Turin (only joking, sorry)
A Avignon - Turin (sorry, Provence)
A Avignon - Turin (provisional)
Actually make that Provence
Give Milan and Florence 2d
Loan 3d to Milan
Give the Golden Spur to Dave
"""

GM = """
Milan absent: all hold | absent Milan: hold
absent everyone else - automa | absent all: automa
Florence line 3: ignore | line Florence 3: ignore
roll fortify Padua = 7 | roll fortify Padua: 7
adjust France: prestige -1 | adjust France: -1 prestige
move France: A Swiss - Como | shift France: A Swiss - Como
loss Turin FR-2.1, FR-2.2: fled | loss Turin FR-2.1: fled; loss Turin FR-2.2: fled
"""


@pytest.mark.parametrize(("power", "typed", "meant"), cases(READ))
def test_one_meaning_is_followed(power, typed, meant):
    assert "; ".join(obeyed(typed, power)) == meant


@pytest.mark.parametrize("typed", cases(ASKED))
def test_a_doubt_is_asked(typed):
    assert statuses(typed) == ["question"]


@pytest.mark.parametrize(("typed", "meant"), cases(GM))
def test_the_gms_other_wordings(typed, meant):
    assert entries(typed) == entries(meant.replace("; ", "\n"))


def test_an_army_list_written_downwards():
    text = "Milan army:\n3 Elmeti\n2 Crossbowmen\nM14\nA Pavia H"
    assert obeyed(text, "Milan") == ["muster A Milan: 3 Elmeti, 2 Crossbowmen, M14", "A Pavia H"]


def test_a_wrapped_paragraph():
    text = (
        "Right, the Avignon army is going to march on Turin, and the Swiss army will\n"
        "support it. The fleet can go to the Gulf of Lyons. I'd also like to borrow 5\n"
        "ducats for 2 years."
    )
    assert obeyed(text) == [
        "A Avignon - Turin",
        "A Swiss S A Avignon - Turin",
        "F Marseille - Gulf of Lyons",
        "borrow 5d for 2 years",
    ]


def test_press_is_not_asked_about_but_a_broken_order_below_it_is():
    text = "PRESS\nFrance to Milan: keep out of Turin or else.\nA Swiss - Brescia\n\nAvi - Lodi"
    assert statuses(text) == ["not read", "not read", "question", "question"]


@pytest.mark.parametrize("typed", ["keep A Milan", "Maintain Milan and Pavia", "pay for A Milan"])
def test_keeping_a_unit_never_replaces_its_order(typed):
    text = f"A Milan - Como\n{typed}"
    assert (obeyed(text, "Milan"), statuses(text, "Milan")) == (
        ["A Milan - Como"],
        ["read", "not read"],
    )


@pytest.mark.parametrize("typed", ["hold 63", "keep card 63", "card 63: held", "Keep Mitre Lock"])
def test_a_card_is_held(typed):
    trial = Trial()
    trial.state.cards.hands["Milan"] = (63,)
    assert obeyed(typed, "Milan", trial=trial) == ["hold 63"]
