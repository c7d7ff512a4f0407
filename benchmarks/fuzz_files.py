"""Damage tables and Returns at random: each must be read or refused, and never crash.

python benchmarks/fuzz_files.py [INPUTS] [SEED]

INPUTS are of each kind; the slower kinds, tables and workbooks, get a tenth as many.
"""

import csv
import io
import random
import shutil
import sys
import tempfile
import time
import zipfile
from collections import Counter
from collections.abc import Callable
from email.message import EmailMessage
from functools import cache
from pathlib import Path

import openpyxl

from italianwars.bundled import bundled
from italianwars.campaign.config import Config
from italianwars.campaign.received.background import Background
from italianwars.campaign.received.inbox import read_inbox
from italianwars.core.dice import Dice
from italianwars.core.settings import Settings
from italianwars.errors import InputError
from italianwars.game_data import load_tables
from italianwars.game_data.load import load_game
from italianwars.season import set_up

KINDS = ("txt", "csv", "xlsx", "html", "eml", "table csv", "table xlsx")
FORM = """Power:,Milan
Turn:,Spring 1494
Unit,Order,Target,To,Notes
A Milan,advance,Como,,Forlì next
A Pavia,support,A Milan,Como,
# other orders
"muster A Milan: 3 Elmeti, M14",,,,
give Venice 50f,,,,
"""
PAGE = (
    "<style>p{}</style><div>A Milan -&gt; Como<br><table><tr><td>Unit<td>Order<tr><td>A Pavia"
    "<td><p>hold</p></table><pre>give Venice 50f</pre><blockquote><s>A Milan H</s></blockquote>"
)
SCRAPS = (
    *(bytes([byte]) for byte in b"\x00\r\n\t\",;|#:-<>&=*'\x81\xff"),
    *b"\xff\xfe \xef\xbb\xbf \xed\xa0\x80 -1 0 1e999 1,000 NaN #REF! sep=".split(),
    *b"<![ <!-- &#x110000; &#".split(),
    *b"&#xD800; =?x?b?=?= =?utf-8?q?=FF?= *0*=x''%FF utf-16 idna hex undefined Unit Order".split(),
    *b"message/rfc822 multipart/mixed x-uuencode Autonomous Venice France sea yes".split(),
    *(b"9" * 5000, b"\nFrom: (\n", b"\nContent-Type: ", b'; charset="', b"\n\n", b"A "),
    *(each.encode() for each in "²٣½İß\u2028\u00a0"),
)


def damaged(data: bytes, dice: random.Random) -> bytes:
    for _ in range(dice.choice((1, 1, 2, 4, 10))):
        at = dice.randrange(len(data) + 1)
        other = dice.randrange(len(data) + 1)
        scrap = dice.choice((dice.choice(SCRAPS),) * 4 + (b"", data[other : other + 40]))
        data = data[:at] + scrap + data[at + dice.choice((0, 0, 1, 1, 5, 30)) :]
    return data[: dice.randrange(len(data) + 1)] if dice.random() < 0.05 else data


def damaged_cells(data: bytes, dice: random.Random) -> bytes:
    """Still good CSV, so that the damage reaches the checks behind the reader."""
    rows = list(csv.reader(io.StringIO(data.decode())))
    for _ in range(dice.choice((1, 2, 5))):
        row, other = dice.choice(rows), dice.choice(rows)
        at = dice.randrange(len(row))
        scrap = dice.choice(SCRAPS).decode(errors="ignore").replace("\x00", "")
        row[at] = dice.choice((scrap, "", other[at], dice.choice(other), row[at] + scrap))
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue().encode()


def damaged_workbook(data: bytes, dice: random.Random) -> bytes:
    if dice.random() < 0.2:
        return damaged(data, dice)
    packed = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(packed, "w") as new:
        victim = dice.choice([name for name in old.namelist() if name.startswith("xl/")])
        for name in old.namelist():
            new.writestr(name, damaged(old.read(name), dice) if name == victim else old.read(name))
    return packed.getvalue()


def as_workbook(text: str) -> bytes:
    book, saved = openpyxl.Workbook(), io.BytesIO()
    for row in csv.reader(io.StringIO(text)):
        book.worksheets[0].append([int(cell) if cell.isdigit() else cell for cell in row])
    book.save(saved)
    return saved.getvalue()


def mails() -> list[bytes]:
    made = []
    for page, attached in ((False, False), (True, False), (True, True)):
        mail = EmailMessage()
        mail["From"], mail["Subject"] = "Milan <m@club.example>", "Fwd: Forlì"
        mail["Date"] = "Sun, 01 Mar 2026 10:00:00 +0100"
        text = "From: m@club.example\nTo: GM\n\nA Milan – Como\n> A Milan H\n"
        mail.set_content(text, cte="quoted-printable", params={"format": "flowed"})
        if page:
            mail.add_alternative(PAGE, subtype="html")
            mail.set_boundary("inner")
        if attached:
            mail.add_attachment(FORM, subtype="csv", filename="milàn.csv")
            mail.set_boundary("outer")
        made.append(mail.as_bytes())
    return made


def maker(kind: str, dice: random.Random) -> Callable[[], tuple[str, bytes]]:
    """A function that gives a damaged file's name and content."""
    if kind == "table csv":
        tables = [(path.name, path.read_bytes()) for path in sorted(bundled("data").glob("*.csv"))]

        def table() -> tuple[str, bytes]:
            name, data = dice.choice(tables)
            return name, dice.choice((damaged, damaged_cells))(data, dice)

        return table
    if kind.endswith("xlsx"):
        start = bundled("data", "start-1494.csv").read_text(encoding="utf-8")
        name, text = ("milan.xlsx", FORM) if kind == "xlsx" else ("start-1494.xlsx", start)
        book = as_workbook(text)
        return lambda: (name, damaged_workbook(book, dice))
    samples = {
        "txt": [FORM.replace(",", "\t").encode(each) for each in ("utf-8", "utf-16", "cp1252")],
        "csv": [FORM.encode(), FORM.replace(",", ";").encode("cp1252")],
        "html": [PAGE.encode()],
        "eml": mails(),
    }[kind]
    return lambda: (f"milan.{kind}", damaged(dice.choice(samples), dice))


@cache
def background() -> Background:
    game = load_game(bundled("data"), Settings())
    state = set_up(game, Dice(bytes(32))).state
    return Background(game=game, state=state, powers=tuple(state.powers), config=Config())


def fuzz(kind: str, inputs: int, seed: int, folder: Path) -> Counter[str]:
    """How many were read and refused. Any other error is raised, with its file left in `folder`."""
    make, counts = maker(kind, random.Random(f"{kind} {seed}")), Counter[str]()
    for path in bundled("data").glob("*.csv") if "table" in kind else ():
        shutil.copyfile(path, folder / path.name)
    for _ in range(inputs):
        name, data = make()
        (folder / name).write_bytes(data)
        try:
            found = load_tables(folder) if "table" in kind else read_inbox(folder, background())
            said = [sent.text + sent.source for sent in getattr(found, "returns", ())]
            counts["read"] += 1
        except InputError as refusal:
            said = [str(refusal)]
            counts["refused"] += 1
        "".join(said).encode()  # whatever comes out can be written to a file
        if kind == "table csv":
            shutil.copyfile(bundled("data", name), folder / name)
    return counts


def main(inputs: int = 1000, seed: int = 1) -> None:
    total = 0
    for kind in KINDS:
        folder, began = Path(tempfile.mkdtemp()), time.process_time()
        many = inputs // 10 if "table" in kind or "xlsx" in kind else inputs
        counts = fuzz(kind, many, seed, folder)
        shutil.rmtree(folder)
        total += many
        seconds = time.process_time() - began
        print(f"{kind:11} {counts['read']:6} read {counts['refused']:6} refused {seconds:6.1f} s")
    print(f"{total} inputs, no crash")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
