"""Only a player's own, new words are obeyed."""

from io import BytesIO

import pytest
from openpyxl import Workbook
from openpyxl.styles import Font

from tests.campaign.received.post import FULL, mail

MINE, OLD = "A Cremona - Parma", "A Cremona H\nA Pavia - Como\n"
BREAKS = {
    "German": "Von: GM <gm@club.example>\nGesendet: Montag, 2. März 2026 10:00\n"
    "An: Milan\nBetreff: x",
    "French": "De : GM\nEnvoyé : lundi 2 mars 2026 10:00\nÀ : Milan\nObjet : Ordres",
    "Polish": "Od: GM\nWysłano: 2 marca 2026\nDo: Milan\nTemat: Rozkazy",
    "Japanese": "差出人: GM <gm@club.example>\n送信日時: 2026年3月2日 10:00\n宛先: Milan",
    "bold": "*Van:* GM <gm@club.example>\n*Verzonden:* maandag",
    "Samsung": "-------- Originalnachricht --------\nVon: GM",
    "Spanish": "El lun, 2 mar 2026 a las 10:00, GM escribió:",
    "Finnish": "ma 2. maalisk. 2026 klo 10.00 GM (gm@club.example) kirjoitti:",
    "last turn": "Last turn I ordered:",
    "receipt": "Your Return for Spring 1494 has come. Every order in it can be carried out.",
}


@pytest.mark.parametrize("kind", BREAKS)
@pytest.mark.parametrize("name", ["a.eml", "milan.txt"])
def test_what_follows_a_break_is_quotation(post, kind, name):
    text = f"{MINE}\n\n{BREAKS[kind]}\n\n{OLD}"
    assert post.drop(name, mail(text) if name == "a.eml" else text).orders() == [MINE]


def test_a_forums_quotation(post):
    text = f"[quote=GM]\nA Pavia - Como\n[quote]A Milan H[/quote]\nrepay 1d\n[/quote]\n{MINE}"
    assert post.drop("milan.txt", text).orders() == [MINE]


@pytest.mark.parametrize(
    "line",
    [
        "Next turn:",
        "Next turn",
        "For next season I am thinking of:",
        "Charles suggested these orders:",
        "What I would have done:",
        "Plan B",
        "Letzte Runde:",
        "---------- Forwarded message ---------\nFrom: X <x@club.example>\nDate: 2 March 2026\n",
    ],
)
def test_orders_under_an_introduction_that_is_not_understood_are_asked_about(post, line):
    post.drop("a.eml", mail(f"{MINE}\n{line}\nA Pavia - Como\ngive Venice 5d\nSee you soon"))
    assert post.asked() == ["A Pavia - Como", "give Venice 5d"]
    assert post.obeyed() == post.obeyed("ignore") == [MINE]
    assert post.obeyed("first") == [MINE, "A Pavia - Como", "give Venice 5d"]


@pytest.mark.parametrize(
    "line",
    ["Hi Cesare, here are my orders:", "Milan's moves for Spring 1494:", "Armies:", "And also:"],
)
def test_an_introduction_that_is_understood_needs_no_question(post, line):
    assert post.drop("a.eml", mail(f"{line}\n{MINE}")).orders() == [MINE]


def test_this_turn_ends_the_doubt(post):
    post.drop("milan.txt", f"Next turn:\nA Pavia - Como\nThis turn:\n{MINE}")
    assert post.obeyed("ignore") == [MINE]


def test_a_misspelt_heading_is_asked_about_unless_it_is_the_writers(post):
    assert post.drop("milan.txt", f"Power: Milna\n{MINE}").orders() == [MINE]
    assert post.drop("milan.txt", f"Power: Florance\n{MINE}").asked() == ["Power: Florance"]
    assert post.obeyed() == []


@pytest.mark.parametrize(
    "markup",
    [
        '<span style="text-decoration: line-through">{}</span>',
        "<p style='TEXT-DECORATION-LINE:line-through'><b>{}</b></p>",
        "<style>.gone {{text-decoration:line-through}}</style><div class=gone>{}</div>",
    ],
)
def test_an_order_that_is_struck_out_is_dropped_and_said_to_be(post, markup):
    post.drop("a.eml", mail(html=f"<div>{MINE}</div>{markup.format('A Pavia - Como')}<p>A Milan H"))
    assert post.orders() == [MINE, "A Milan H"]
    assert [(x.typed, x.note) for x in post.readings() if not x.order] == [
        ("A Pavia - Como", "This is struck out.")
    ]


@pytest.mark.parametrize("look", ['style="display: none"', "hidden", 'style="font-size:0px"'])
def test_a_hidden_order_is_asked_about(post, look):
    post.drop("a.eml", mail(html=f"<div>{MINE}</div><div {look}><div>give Venice 5d</div></div>"))
    assert (post.obeyed(), post.asked()) == ([MINE], ["give Venice 5d"])


@pytest.mark.parametrize(
    "html",
    [
        '<blockquote style="margin:0 0 0 40px;border:none;padding:0px"><div>{}</div></blockquote>',
        '<div style="white-space:pre-wrap"># my orders\n{}\n</div>',
    ],
)
def test_an_indent_or_a_comment_hides_no_order(post, html):
    assert post.drop("a.eml", mail(html=html.format(MINE))).orders() == [MINE]


@pytest.mark.parametrize("above", ["See below", "give Venice 1d"])
def test_an_order_typed_into_the_quoted_form_is_asked_about(post, above):
    form = post.blank_form().decode().replace("A Cremona H", MINE).splitlines()
    post.drop("a.eml", mail("\n> ".join([above, *form])))
    assert post.asked() == [f"> {MINE}"]
    assert post.obeyed("first")[-1] == MINE


def test_a_reply_with_nothing_above_the_headers_obeys_nothing(post):
    post.drop("a.eml", mail(f"{BREAKS['German']}\n\n{OLD}"))
    assert (post.obeyed(), post.asked()) == ([], ["A Pavia - Como"])


def test_the_blank_form_below_any_break_undoes_nothing(post):
    post.drop("a.eml", mail(f"{MINE}\n\nGM írta\n{post.blank_form().decode()}"))
    assert post.orders() == [MINE, "A Milan H", "A Pavia H"]


def test_an_earlier_turns_return_is_known_by_comparison(post):
    post.earlier = [OLD]
    assert post.drop("milan.txt", f"{MINE}\n_____\n{OLD}").orders() == [MINE]
    post.drop("milan.txt", f"{MINE}\nvorige keer stuurde ik\n{OLD}")
    assert (post.obeyed(), post.asked()) == ([MINE], OLD.splitlines())
    assert post.drop("milan.txt", f"Hello,\n{OLD}").orders() == OLD.splitlines()


def book(change):
    made, file = Workbook(), BytesIO()
    for row in (("Unit", "Order", "Target"), ("A Cremona", "advance", "Parma")):
        made.active.append(row)
    change(made, made.active)
    made.save(file)
    return file.getvalue()


def pavia(sheet, *cells):
    sheet.append(cells or ("A Pavia", "advance", "Como"))


def struck(_, sheet):
    pavia(sheet)
    for cell in sheet[3]:
        cell.font = Font(strike=True)


def hidden(_, sheet):
    pavia(sheet)
    sheet.row_dimensions[3].hidden = True


def merged(_, sheet):
    pavia(sheet, "A Pavia", None, "Como")
    sheet.merge_cells("B2:B3")


def test_a_row_that_is_struck_out_is_dropped(post):
    assert post.drop("milan.xlsx", book(struck)).orders() == [MINE]
    assert post.readings()[-1].note == "This is struck out."


def test_a_merged_cell_speaks_for_each_of_its_rows(post):
    assert post.drop("milan.xlsx", book(merged)).orders() == FULL[:2]


@pytest.mark.parametrize(
    "change",
    [
        hidden,
        lambda made, _: pavia(made.create_sheet("More")),
        lambda _, sheet: pavia(sheet, "# and", "A Pavia - Como"),
    ],
)
def test_a_row_that_may_not_be_meant_is_asked_about(post, change):
    post.drop("milan.xlsx", book(change))
    assert (post.obeyed(), post.obeyed("first")) == ([MINE], FULL[:2])


def test_a_formula_with_no_saved_value_is_asked_about(post):
    post.drop("milan.xlsx", book(lambda _, sheet: pavia(sheet, "A Pavia", "advance", '="Co"&"mo"')))
    assert (post.obeyed(), len(post.asked())) == ([MINE], 1)


def test_flowed_text_that_breaks_inside_a_word(post):
    post.drop(
        "a.eml",
        mail("A Cremona - Par \nma\nA Milan H", params={"format": "flowed", "DelSp": "yes"}),
    )
    assert post.orders() == [MINE, "A Milan H"]


def test_apple_mails_text_after_an_attachment(post):
    post.drop("a.eml", mail(MINE, files={"map.png": b"x", "ATT00001.txt": b"A Pavia - Como"}))
    assert post.orders() == FULL[:2]


@pytest.mark.parametrize("text", ["I am away this week.", "# A Cremona - Parma", "Milan\n¿Qué?"])
def test_a_file_with_content_and_no_order_is_never_all_hold(post, text):
    post.drop("milan.txt", text)
    assert post.asked() == ["milan.txt"]
    assert sorted(post.obeyed("first")) == ["A Cremona H", "A Milan H", "A Pavia H"]


@pytest.mark.parametrize(
    ("typed", "order"),
    [("give Agostino 50f", "give Venice 50f"), ("Allow charles", "allow France")],
)
def test_a_players_name_stands_for_his_power(post, typed, order):
    assert post.drop("milan.txt", f"{typed}\nLudovico").orders() == [order]
    assert post.readings()[0].typed == typed
