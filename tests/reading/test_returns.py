"""Whole Returns: line numbers, headings, quoted mail, and lines that bear on each other."""

import pytest

from italianwars.core.calendar import Turn
from italianwars.core.game import Game
from italianwars.core.orders import Order
from italianwars.core.rule import HouseRule
from italianwars.core.settings import Settings
from italianwars.core.written import Syntax
from italianwars.notation.headings import ReturnHeading, heading
from italianwars.reading.returns import read_return
from tests.kit import Trial
from tests.reading.reading import obeyed, read, start, statuses

NEW, OLD = "A Swiss - Turin", "A Swiss H\nA Avignon - Provence"


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_line_numbers_are_the_texts_own(end):
    text = end.join(["\ufeffHello", "", "# a note", "A Swiss H", "   ", "A Avi H; F Mar H"])
    assert [each.line for each in read(text)] == [1, 4, 6, 6]


def test_an_empty_return_has_no_readings():
    assert read(" \n# nothing\n") == ()


def test_the_later_of_two_orders_stands():
    text = "A Swiss H\nretreat A Swiss: Como\nSwiss to Turin"
    assert statuses(text) == ["replaced", "read", "warning"]
    assert obeyed(text) == ["retreat A Swiss: Como", NEW]


@pytest.mark.parametrize(
    ("power", "text", "expected"),
    [
        ("France", "Provence - Savoy\nbuild F Provence", "F Provence - Savoy"),
        ("Venice", "F Venice - UA\nbuild F Venice", "F Venice - Upper Adriatic"),
        ("Papal States", "G Ancona H\nplay 134 on Ancona", "G Ancona H"),
        ("Venice", "F Venice H\nbuild F Venice", "F Venice H"),
        ("Florence", "A Pisa H\ndisband F Pisa\nbuild A Pisa", "A Pisa H"),
        ("France", "F Turin - Pavia\nbribe 18d buy A Turin", "A Turin - Pavia"),
    ],
)
def test_a_return_may_order_what_it_builds_buys_or_raises(power, text, expected):
    assert obeyed(text, power)[0] == expected


def test_equal_lines_give_orders_that_can_be_told_apart():
    first, second = read("give Genoa 4d\ngive Genoa 4d")
    assert first.order == second.order
    assert first.order is not second.order


def test_the_gm_settles_a_line():
    text = "A Flo - Pis\nA Arezzo - Brescia\nF Pisa H"
    settled = {1: "A Florence - Pistoia", 2: "ignore"}
    assert statuses(text, "Florence", settled) == ["read", "not read", "read"]
    assert obeyed(text, "Florence", settled) == ["A Florence - Pistoia", "F Pisa H"]


@pytest.mark.parametrize(
    "quote",
    [
        "> " + OLD.replace("\n", "\n> "),
        f"On Mon, 3 May 2027, the GM <gm@example.org> wrote:\n{OLD}",
        f"On Mon, 3 May 2027 at 10:15, the GM\n<gm@example.org> wrote:\n{OLD}",
        f"Il giorno 3 mag 2027 Carlo ha scritto:\n{OLD}",
        f"-----Original Message-----\n{OLD}",
        f"________\nFrom: The GM\nSent: 3 May\nSubject: Winter 1493\n\nMilan, Fall 1494\n{OLD}",
        f"Last turn's orders, for reference:\n{OLD}",
    ],
)
def test_quoted_orders_are_listed_and_not_read(quote):
    readings = read(f"{NEW}\n\nCheers\n{quote}")
    assert [each.status for each in readings] == ["read"] + ["not read"] * (len(readings) - 1)
    assert readings[-1].typed.endswith("A Avignon - Provence")


@pytest.mark.parametrize(
    "above",
    [
        "On Monday the GM wrote:\n> A Swiss H",
        f"Last turn:\n{OLD}\nThis turn:",
        "From: charles@example.org\nTo: the GM\nSubject: A Swiss H\n",
        "See below\n---------- Forwarded message ---------\nFrom: Charles\nDate: 3 May\n",
    ],
)
def test_the_writers_orders_may_come_below(above):
    assert obeyed(f"{above}\n{NEW}") == [NEW]


@pytest.mark.parametrize(
    "line",
    [
        "Orders for Milan",
        "France, Summer 1494",
        "Turn: Fall",
        "Turks",
        "Hi Bob, here are my orders for Fall 1494",
    ],
)
def test_a_wrong_heading_is_a_question_and_holds_back_what_follows(line):
    text = f"A Swiss H\n{line}\ngive Venice 1d"
    assert statuses(text) == ["read", "question", "not read"]
    go_on, stop = read(text)[1].choices
    assert obeyed(text, settled={2: go_on}) == ["A Swiss H", "give Venice 1d"]
    assert statuses(text, settled={2: stop}) == ["read", "not read", "not read"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Power: France\nTurn: Spring 1494\n# Milan", ReturnHeading("France", Turn(1494))),
        ("Turn: Spring 1495, second Return", ReturnHeading(None, Turn(1495), second=True)),
        ("Hi\nFerrara & Modena – autumn '95", ReturnHeading("Ferrara & Modena", Turn(1495, 2))),
        ("Orders for the Papacy:\nA Rome H", ReturnHeading("Papal States")),
        ("A Milan H\nMilan - Venice\ngive Venice 1d\nDear Venice", ReturnHeading()),
        ("A Rome H\n> Power: France", ReturnHeading()),
    ],
)
def test_headings(text, expected):
    assert heading(text, start().state.powers) == expected


def test_a_label_keeps_a_retreat_from_being_an_advance():
    text = "Builds:\nA Provence\nRetreats:\n- A Swiss - Como\n\nA Swiss - Turin"
    assert obeyed(text) == ["build A Provence", "retreat A Swiss: Como", NEW]


@pytest.mark.parametrize(
    "order",
    ["A Swiss S A Avignon\n- Turin", "A Swiss -\nTurin", "muster A Swiss: M1,\n2 Gendarmes"],
)
def test_an_order_broken_by_a_mail_program_is_joined(order):
    assert [(each.status, str(each.order)) for each in read(order)] == [
        ("warning", order.replace("\n", " "))
    ]


@pytest.mark.parametrize("text", [f"{NEW}\nbut only if he agrees", f"If he agrees:\n{NEW}"])
def test_a_condition_on_a_line_of_its_own_is_a_question(text):
    assert "question" in statuses(text)


def test_all_hold_covers_the_units_with_no_other_order():
    assert obeyed(f"The rest hold.\n{NEW}") == ["A Avignon H", "F Marseille H", NEW]


def test_a_unit_named_alone_holds_but_replaces_nothing():
    assert obeyed(f"{NEW}\nA Swiss\nA Avignon") == [NEW, "A Avignon H"]


def test_no_reading_depends_on_another_powers_secrets():
    title = start().game.tables.cards[31].title
    text = f"play {title}\ndiscard 31\nbribe 9 buy Lucca\ngive Milan 5d"
    other = Trial()
    other.state.cards.hands["Milan"] = (31,)
    other.state.balances["florins"]["Milan"] = 1
    assert read(text, trial=other) == read(text)


class Pray(Order, frozen=True):
    SYNTAX = Syntax("pray~ [at | in] <area>", example="pray Rome")

    area: str


def test_a_house_rule_can_add_an_order():
    rule = HouseRule(name="piety", orders=[Pray])
    game = Game(start().game.tables, Settings(house_rules=("piety",)), (rule,))
    [reading] = read_return("Prays at Roma", game, start().state, "France")
    assert reading.order == Pray("Rome")
    assert read("Prays at Roma")[0].order is None


@pytest.mark.parametrize(
    "text",
    [
        "A Swiss - " * 100_000,
        "A Swiss H\n" * 3_000,
        "Tre, Car, Sal, " * 45 + "holdz\n" + ("retreat Tre: " + "Car, Sal, " * 70 + "?\n") * 99,
    ],
    ids=["a long line", "many lines", "many readings"],
)
def test_past_the_limits_the_gm_is_asked(text):
    last = read(text)[-1]
    assert last.status == "question"
    assert "characters" in last.note
