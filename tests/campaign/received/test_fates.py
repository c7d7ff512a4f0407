"""Every kind of file is read, and every file and line is obeyed, asked about or passed over."""

import random

import pytest

from tests.campaign.received.post import Post, mail
from tests.campaign.received.test_own_words import BREAKS
from tests.game_data.desk import workbook
from tests.game_data.test_office import WINMAIL, repacked, sample, strict


@pytest.mark.parametrize("kind", ["docx", "odt", "rtf", "xlsx", "xls", "ods", "strict.xlsx"])
def test_a_document_reads_alike_alone_and_attached(post, kind):
    data = repacked(sample("orders.xlsx"), strict) if "." in kind else sample(f"orders.{kind}")
    alone = post.drop(f"milan.{kind}", data).readings()
    assert "A Cremona - Parma" in post.obeyed()
    assert not any("Bergamo" in order for order in post.obeyed())
    (post.folder / f"milan.{kind}").unlink()
    assert post.drop("a.eml", mail("Attached.", files={f"x.{kind}": data})).readings() == alone


def test_outlooks_own_kinds_of_mail(post):
    post.drop("a.eml", mail("A Cremona - BergamoParma", files={"winmail.dat": WINMAIL}))
    assert (post.obeyed(), post.asked()) == (["A Pavia - Como"], ["A Cremona - Parma"])
    (post.folder / "a.eml").unlink()
    post.drop("milan.msg", sample("orders.msg"))
    assert (post.obeyed(), post.asked()) == (["A Pavia - Como"], ["A Cremona - Parma"])


WRAPPINGS = [
    "{}",
    "{}",
    "> {}",
    "Next turn:\n{}",
    "Thanks!\n{}",
    "the rest stands\n{}",
    "[quote]\n{}\n[/quote]",
    "---------- Forwarded message ---------\nFrom: x@else.example\nDate: 2 May 2026\n\n{}",
    *(f"{each}\n{{}}" for each in BREAKS.values()),
]


def packed(kind, text, day):
    rows = [[line] for line in text.split("\n")]
    return {
        "txt": lambda: text,
        "csv": lambda: "\n".join(f'"{line}"' for (line,) in rows),
        "html": lambda: text.replace("<", "&lt;").replace("\n", "<br>"),
        "xlsx": lambda: workbook({"a": rows}),
        "eml": lambda: mail(text, day=day),
    }[kind]()


@pytest.mark.parametrize("seed", range(60))
def test_every_file_and_every_line_of_a_file_that_is_used_has_a_stated_fate(tmp_path, seed):
    rng, post, gifts = random.Random(seed), Post(tmp_path), {}
    for day in range(1, rng.randint(2, 5)):
        kind = rng.choice(["txt", "csv", "html", "xlsx", "eml", "eml"])
        name = f"milan {rng.choice(['', 'v', 'extra ', 'copy '])}{day}.{kind}"
        gifts[name] = [f"give Venice {10 * day + n}f" for n in range(rng.randint(1, 4))]
        text = "\n".join(rng.choice(WRAPPINGS).format(gift) for gift in gifts[name])
        post.drop(name, packed(kind, text, day))
    inbox = post.read()
    used = inbox.files.get("Milan", ())
    assert set(gifts) == {*used, *(x.file for x in (*inbox.notes, *inbox.held))}
    readings = post.readings() if used else ()
    assert all(x.order or x.note for x in readings)
    for gift in (gift for name in used for gift in gifts[name]):
        assert any(gift in x.typed for x in readings), gift
    assert not used or any(x.order or x.status == "question" for x in readings)
