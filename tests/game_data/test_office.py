"""Documents, workbooks and Outlook's mail. LibreOffice saved the samples named orders, but .msg."""

import io
import random
import struct
import zipfile
from contextlib import suppress
from pathlib import Path

import docx
import pytest
from compressed_rtf import compress

from italianwars import InputError
from italianwars.game_data.office.documents import read_document
from italianwars.game_data.office.outlook import read_msg, read_winmail
from italianwars.game_data.office.paragraphs import Paragraph
from italianwars.game_data.sheets import CellLook
from italianwars.game_data.workbooks import read_workbook

SAMPLES = Path(__file__).with_name("samples")
USUAL, STRICT = b"http://schemas.openxmlformats.org/%s/2006/", b"http://purl.oclc.org/ooxml/%s/"


def sample(name):
    return (SAMPLES / name).read_bytes()


def repacked(data, change):
    packed = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(data)) as old,
        zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as new,
    ):
        for name in old.namelist():
            new.writestr(name, change(old.read(name)))
    return packed.getvalue()


def strict(part):
    for family in (b"spreadsheetml", b"wordprocessingml", b"officeDocument"):
        part = part.replace(USUAL % family, STRICT % family)
    return part.replace(b"<workbook ", b'<workbook conformance="strict" ')


def winmail(*attributes):
    """Each attribute is a level, its type and name, and its bytes."""
    head = [(1, 0x89006, struct.pack("<I", 0x10000)), (1, 0x69007, struct.pack("<II", 1252, 0))]
    return struct.pack("<IH", 0x223E9F78, 1) + b"".join(
        struct.pack("<BII", level, name, len(data)) + data + struct.pack("<H", sum(data) % 65536)
        for level, name, data in (*head, *attributes)
    )


def rich_body(rtf):
    packed = compress(rtf)
    value = struct.pack("<IHHII", 1, 0x102, 0x1009, 1, len(packed)) + packed
    return 1, 0x69003, value + bytes(-len(packed) % 4)


def attached(name, data):
    return (2, 0x69002, bytes(14)), (2, 0x18010, name + b"\0"), (2, 0x6800F, data)


WINMAIL = winmail(
    rich_body(rb"{\rtf1 A Cremona - {\strike Bergamo}Parma}"),
    *attached("Forlì.txt".encode("cp1252"), b"A Pavia - Como"),
)


@pytest.mark.parametrize("kind", ["docx", "odt", "rtf", "strict"])
def test_a_document_keeps_apart_what_does_not_stand(kind):
    data = repacked(sample("orders.docx"), strict) if kind == "strict" else sample(f"orders.{kind}")
    read = read_document(data, "milan")
    assert [line.text.lstrip("\t") for line in read if line.text] == [
        "Power: Milan",
        "A Cremona – Parma",
        "A Pavia - Como",
        "# Forlì “già” 😀",
        "give Venice 50f",
        "Unit\tOrder\tNotes",
        "A Milan\t\trests",
        "allow France",
    ]
    assert Paragraph("A Cremona – Parma", struck="Bergamo") in read
    assert Paragraph("A Pavia - Como", deleted="Turin") in read
    assert Paragraph(struck="A Milan - Trent") in read
    assert Paragraph(struck="A Milan - Genoa") in read
    assert Paragraph(hidden="A Milan - Savoy") in read
    hidden = " ".join(line.hidden for line in read)
    assert all(words in hidden for words in ("Page heading", "A comment", "A footnote"))


def test_words_arrow_and_a_strike_turned_off():
    made, saved = docx.Document(), io.BytesIO()
    made.styles["Quote"].font.strike = True
    line = made.add_paragraph("Not this", style="Quote")
    kept = line.add_run("A Pavia \uf0e0 Como")
    kept.font.strike = False
    made.save(saved)
    assert read_document(saved.getvalue(), "x") == [Paragraph("A Pavia → Como", "Not this")]


def test_rich_text_as_wordpad_and_textedit_write_it():
    rtf = rb"{\rtf1\ansi A Pavia - \strike Turin\strike0 Como\
\v secret\plain A Forl\'ec H{\pict\bin3 }{}}\par}"
    assert read_document(rtf, "x") == [
        Paragraph("A Pavia - Como", struck="Turin"),
        Paragraph("A Forlì H", hidden="secret"),
    ]


@pytest.mark.parametrize("kind", ["xlsx", "ods", "xls", "strict"])
def test_a_workbook_says_how_its_cells_look(kind):
    data = repacked(sample("orders.xlsx"), strict) if kind == "strict" else sample(f"orders.{kind}")
    first, more = read_workbook(data, "milan")
    assert (more.name, more.rows[0].cells) == ("More", ("allow France",))
    rows = {row.number: (row.cells, row.marks) for row in first.rows}
    assert rows[2] == (("A Cremona", "-", "Bergamo Parma"), (CellLook(2, "struck", "Bergamo"),))
    assert [mark.kind for mark in rows[3][1]] == ["struck"] * 3
    assert [mark.kind for mark in rows[4][1]] == ["hidden"] * 3
    assert rows[6] == (("A Pavia", "-", "Como", "secret"), (CellLook(3, "hidden", "secret"),))
    assert rows[7] == (("", "retreat", "Forlì"), (CellLook(0, "merged", "A Pavia"),))
    assert rows[8] == (("give Venice", "50", "1.5"), ())
    assert rows[9] == (("A Milan H",), ())
    every = read_workbook(data, "milan", hidden=True)
    assert [sheet.name for sheet in every if sheet.hidden] == ["Old"]


def test_a_formula_with_no_saved_value():
    last = read_workbook(sample("unsaved.xlsx"), "milan")[0].rows[-1]
    assert (last.number, last.marks) == (9, (CellLook(0, "unsaved", '="A Milan "&"H"'),))


def test_a_msg_is_a_mail():
    mail = read_msg(sample("orders.msg"), "x")
    assert (mail["From"], mail["To"]) == ("milan@example.org", "GM <gm@example.org>")
    assert mail["Subject"] == "Milan – Spring 1494"
    assert mail["Date"].datetime.isoformat() == "2025-11-03T18:30:00+00:00"
    assert mail.get_body(("plain",)).get_content() == "A Cremona - BergamoParma\n# Forlì\n"
    rich = next(x for x in mail.walk() if x.get_content_type() == "text/rtf")
    assert read_document(rich.get_payload(decode=True), "x")[0].struck == "Bergamo"
    file, enclosed = mail.iter_attachments()
    assert (file.get_filename(), file.get_content()) == ("milan.txt", b"A Pavia - Como\r\n")
    assert enclosed.get_content()["From"] == "Venice <venice@example.org>"
    assert "A Padua – Ferrara" in enclosed.get_content().get_body(("html",)).get_content()


def test_a_winmail_gives_its_body_and_files():
    mail = read_winmail(WINMAIL, "x")
    rich = next(x for x in mail.walk() if x.get_content_type() == "text/rtf")
    assert read_document(rich.get_payload(decode=True), "x")[0].text == "A Cremona - Parma"
    (file,) = mail.iter_attachments()
    assert (file.get_filename(), file.get_content()) == ("Forlì.txt", b"A Pavia - Como")


def changed(name, old, new):
    assert repacked(sample(name), lambda part: part.replace(old, new)) != repacked(
        sample(name), bytes
    )
    return repacked(sample(name), lambda part: part.replace(old, new, 1))


PAST_A_LIMIT = {
    "8 MB unpacked": (read_document, lambda: changed("orders.docx", b"Como", b" " * 9_000_000)),
    "2 MB of text": (read_document, lambda: changed("orders.odt", b"Como", b"x" * 3_000_000)),
    "10,000 lines": (read_document, lambda: b"{\\rtf1 " + b"a\\par " * 20_000 + b"}"),
    "cells and characters": (
        read_workbook,
        lambda: changed("orders.ods", b"-row ", b'-row table:number-rows-repeated="999999999" '),
    ),
    "100 parts": (read_winmail, lambda: winmail((1, 0x69003, b"\xff" * 4))),
    "parts in a mail": (read_winmail, lambda: winmail(*attached(b"a", b"abc") * 150)),
    "damaged": (read_winmail, lambda: WINMAIL[:-6]),
    "not a document": (read_document, lambda: sample("orders.rtf")[:3000]),
    "not a workbook": (read_workbook, lambda: sample("orders.odt")),
}


@pytest.mark.parametrize("words", PAST_A_LIMIT)
def test_what_is_too_large_or_cut_short_is_refused(words):
    read, make = PAST_A_LIMIT[words]
    with pytest.raises(InputError, match=f"milan.*{words}"):
        read(make(), "milan")


def test_a_merge_of_the_whole_sheet_costs_only_the_cells_in_use():
    data = changed("orders.xlsx", b"A6:A7", b"A6:XFD1048576")
    last = read_workbook(data, "x")[0].rows[-1]
    assert last.marks == (CellLook(0, "hidden", "A Milan H"), CellLook(0, "merged", "A Pavia"))


@pytest.mark.parametrize(
    ("name", "read"),
    [("orders.xls", read_workbook), ("orders.rtf", read_document), ("orders.msg", read_msg)],
)
def test_damage_is_read_or_refused_and_never_a_traceback(name, read):
    chance, refused = random.Random(1494), 40
    for _ in range(40):
        data = bytearray(sample(name))
        for _ in range(8):
            data[chance.randrange(len(data))] = chance.choice(b"\0\xff{}\\")
        with suppress(InputError):
            read(bytes(data), name)
            refused -= 1
    assert refused
