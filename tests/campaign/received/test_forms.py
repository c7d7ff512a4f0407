"""Returns in spreadsheets."""

import pytest

from tests.campaign.received.post import READ
from tests.game_data.desk import workbook

FORM = [
    ["Power:", "Milan"],
    ["Turn:", "Spring 1494"],
    [],
    ["Unit", "Order", "Target", "To", "Notes"],
    ["A Milan", "advance", "Como", "", "give Genoa 9d"],
    ["A Pavia", "support", "A Milan", "Como"],
    ["# Other orders, such as:", "give Genoa 8d"],
    ["give Venice 50f", "", "", "", "give Genoa 7d", "give Genoa 6d"],
]


def test_the_form_is_read_with_its_rows_numbers_and_nothing_else(post):
    sheets = {"Lists": [["give Genoa 5d"]], "Return": FORM, "Help": [["One order a row"]]}
    assert post.drop("Book1.xlsx", workbook(sheets, hidden=["Lists"])).orders() == READ
    assert [x.line for x in post.readings() if x.order] == [5, 6, 8]


@pytest.mark.parametrize("padded", [True, False])
@pytest.mark.parametrize("separator", ",;\t")
def test_the_form_as_csv(post, separator, padded):
    rows = [(row + [""] * 6)[:6] if padded else row for row in FORM]
    text = "\r\n".join(separator.join(f'"{x}"' if "," in x else x for x in row) for row in rows)
    assert post.drop("return.csv", text.encode("utf-16")).orders() == READ


def test_the_form_saved_as_unicode_text(post):
    rows = [*FORM, ['"muster A Milan: 3 Elmeti, M14"', ""]]
    post.drop("return.txt", "\r\n".join(map("\t".join, rows)).encode("utf-16"))
    assert post.orders() == [*READ, "muster A Milan: 3 Elmeti, M14"]


def test_columns_in_another_order(post):
    rows = [["Notes", "TO", "Order", "Unit", "Target"], ["x", "Como", "S", "A Pavia", "A Milan"]]
    rows += [["give Genoa 1d", "", "", "give Venice 50f"]]
    assert post.drop("milan.xlsx", workbook({"a": rows})).orders() == READ[1:]


@pytest.mark.parametrize(
    ("row", "orders"),
    [
        (["A Cremona", "Hold"], ["A Cremona H"]),
        (["A Cremona", "advance", "", "Parma"], ["A Cremona - Parma"]),
        (["A Cremona", "support", "A Milan"], ["A Cremona S A Milan"]),
        (["A Cremona", "besiege"], ["A Cremona besiege"]),
        (["A Cremona", "detach"], ["A Cremona detach"]),
        (["A Cremona", "retreat", "Parma", "garrison"], ["retreat A Cremona: Parma, garrison"]),
        (["A Cremona", "strategic", "Como"], ["strategic A Cremona - Como"]),
        (["A Cremona", "to Parma"], ["A Cremona - Parma"]),
        (["", "give Venice 50f"], ["give Venice 50f"]),
        (["give", "Venice", "50f"], ["give Venice 50f"]),
        (["play", "31"], ["play 31"]),
        (["muster A Milan:", "3 Elmeti", "M14"], ["muster A Milan: 3 Elmeti, M14"]),
        (["A Milan H # safe\nA Pavia H"], ["A Milan H", "A Pavia H"]),
        (['treaty with Genoa "Clause #one" secret'], ['treaty with Genoa "Clause #one" secret']),
    ],
)
def test_rows(post, row, orders):
    assert post.drop("milan.xlsx", workbook({"a": [*FORM[:4], row]})).orders() == orders


def test_a_unit_left_without_an_order_asks_no_question(post):
    post.drop("milan.xlsx", workbook({"a": [*FORM[:4], ["A Cremona"]]}))
    assert set(post.orders()) <= {"A Cremona H"}


@pytest.mark.parametrize(
    "row",
    [["A Milan", "hold", "Como"], ["A Milan", "advance"], ["A Milan", "advance", "Como", "Parma"]],
)
def test_a_row_at_odds_with_itself_is_a_question(post, row):
    post.drop("milan.xlsx", workbook({"a": [*FORM[:4], row]}))
    assert post.readings()[-1].status == "question"


@pytest.mark.parametrize(
    "text",
    [
        "A Milan H\ngive Venice 1,5d\nmuster A Milan: 3 Elmeti, M14\n",
        "A Milan H,\ngive Venice 1,5d\nmuster A Milan: 3 Elmeti, M14\n",
        "Unit,Order,Target,To,Notes\nA Milan,hold\ngive Venice 1,5d\nmuster A Milan: 3 Elmeti,M14",
    ],
)
def test_lines_typed_into_a_csv_keep_their_commas(post, text):
    orders = post.drop("milan.csv", text).orders()
    assert orders == ["A Milan H", "give Venice 1d 50f", "muster A Milan: 3 Elmeti, M14"]


def test_a_csv_of_no_bytes_is_a_failed_save_and_not_all_hold(post):
    assert "saving has failed" in post.drop("milan.csv", "").refusal()


def test_two_forms_in_one_workbook(post):
    assert "hide all but one" in post.drop("milan.xlsx", workbook({"a": FORM, "b": FORM})).refusal()
