import pytest

from italianwars.core.units import Piece
from italianwars.errors import InputError
from italianwars.rules.gifts import Give
from italianwars.rules.movement.orders import Advance
from tests.views.positions import draft

MOVE = Advance(Piece("A", "Avignon"), "Turin")


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("", "A Avignon - Turin\n"),
        ("Dear GM,\nA Swiss H\nRegards", "Dear GM,\nA Swiss H\nA Avignon - Turin\nRegards\n"),
        ("a avi holds  # for now\nA Swiss H", "A Avignon - Turin  # for now\nA Swiss H\n"),
        ("A Swiss H; A Avi H", "A Swiss H\nA Avignon - Turin\n"),
        ("A Avignon H\nA Avignon - Provence", "A Avignon - Turin\n"),
        ("all hold", "all hold\nA Avignon - Turin\n"),
        ("A Avignon -\nProvence", "A Avignon - Turin\n"),
        ("Retreats:\nA Swiss - Tyrolea", "Retreats:\nA Swiss - Tyrolea\n\nA Avignon - Turin\n"),
        ("Last turn:\nA Avignon H", "A Avignon - Turin\nLast turn:\nA Avignon H\n"),
        ("A Avignon - Turin", "A Avignon - Turin\n"),
    ],
)
def test_an_order_goes_in_and_the_rest_stays_as_typed(before, after):
    assert draft(text=before).with_order(MOVE).text == after


def test_a_second_gift_is_added_to_the_first():
    assert draft(text="give Milan 1d").with_order(Give("Milan", 100)).text == "give Milan 1d\n" * 2


@pytest.mark.parametrize(
    ("before", "index", "after"),
    [
        ("Hello\nA Avignon H\nA Swiss H", 1, "Hello\nA Swiss H\n"),
        ("A Avignon H # why", 0, "# why\n"),
        ("A Avignon H; A Swiss H", 1, "A Avignon H\n"),
        ("A Swiss H\nA Avi - Brescia", 1, "A Swiss H\n# A Avi - Brescia\n"),
    ],
)
def test_removal_takes_one_order_and_never_loses_an_unread_line(before, index, after):
    assert draft(text=before).without(index).text == after


@pytest.mark.parametrize("text", ["A Flo - Pis", "give Milan 1d; A Flo - Pis"])
def test_an_unclear_line_is_settled_by_one_of_its_choices(text):
    made = draft("Florence", text)
    index = len(made.readings) - 1
    choice = next(x for x in made.readings[index].choices if "Pisa" in x)
    after = made.settled(index, choice)
    assert [x.status for x in after.readings] == ["read"] * (index + 1)
    assert str(after.readings[index].order) == "A Florence - Pisa"
    assert after.text.endswith(f"# was: {text}\n")


def test_a_line_that_the_gm_has_settled_keeps_its_number():
    text = "give Milan 1d\nA Flo - Pis\ngive Savoy 1d"
    made = draft("Florence", text, gm="line Florence 2: A Florence - Pisa")
    assert made.without(0).text == "\nA Flo - Pis\ngive Savoy 1d\n"
    moved = made.with_order(Advance(Piece("A", "Florence"), "Pistoia"))
    assert str(moved.readings[1].order) == "A Florence - Pistoia"


def test_an_order_that_would_not_be_read_as_written_is_not_added():
    with pytest.raises(InputError, match="would not be read as written"):
        draft().with_order(Give("Atlantis", 100))


def test_arrows_follow_the_orders_and_a_refused_one_is_crossed():
    arrows = draft(text="A Avignon - Turin\nA Swiss - Rome").scene().arrows
    assert [(x.path, x.succeeded) for x in arrows] == [
        (("Avignon", "Turin"), True),
        (("Swiss", "Rome"), False),
    ]
