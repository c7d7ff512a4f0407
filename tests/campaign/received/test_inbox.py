"""Whose each file is, and which of a power's files is used."""

import os

import pytest

from tests.campaign.received.post import ORDERS, READ, mail


@pytest.mark.parametrize(
    ("name", "power"),
    [
        ("france.txt", "France"),
        ("PAPAL-STATES.TXT", "Papal States"),
        ("ferrara-modena.txt", "Ferrara & Modena"),
        ("Ferrara & Modena (2).txt", "Ferrara & Modena"),
        ("PapalStates_Spring1494.txt.txt", "Papal States"),
        ("turks", "Ottoman"),
        ("Venezia v1.2", "Venice"),
        ("club night Siena orders.txt", "Sienna"),
        ("france against milan.txt", "France"),
    ],
)
def test_named_for_its_power(post, name, power):
    inbox = post.drop(name, "").read()
    assert [(x.power, x.text, x.source, x.second) for x in inbox.returns] == [
        (power, "", name, False)
    ]
    assert inbox.files == {power: (name,)}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
@pytest.mark.parametrize("end", ["\r\n", "\r"])
def test_headed_with_its_power_in_any_encoding(post, encoding, end):
    text = f"Milan, Spring 1494\n{ORDERS}".replace("-", "–").replace("\n", end)
    assert post.drop("orders.txt", text.encode(encoding)).orders() == READ


def test_every_file_in_doubt_is_named_at_once(post):
    post.drop("france.txt", f"Power: Milan\n{ORDERS}").drop("orders.txt", ORDERS)
    conflict, nobodys, both = post.drop("venice and genoa.txt", "").refusal().split("\n")
    assert "its name says France, but its heading says Milan" in conflict
    assert nobodys.startswith("orders.txt: Neither its name nor its heading")
    assert both.startswith("venice and genoa.txt: Neither")


def test_strays_do_no_harm(post):
    strays = ".DS_Store ._milan.txt ~$milan.xlsx .~lock.milan.csv# Thumbs.db milan.txt~ milan.bak"
    for name in (*strays.split(), "#milan.txt#", "desktop.ini", "GM.txt"):
        post.drop(name, b"\x00\x01")
    assert post.drop("milan.txt", ORDERS).notes() == ""
    (post.folder / "france").mkdir()
    post.drop("map.png", b"\x89PNG").drop("gm (conflicted copy).txt", "absent Milan: hold")
    assert post.orders() == READ
    assert [note.file for note in post.read().notes] == [
        "france",
        "gm (conflicted copy).txt",
        "map.png",
    ]


@pytest.mark.parametrize("name", ["milan.docx", "Milan orders.pdf", "milan.ods"])
def test_a_document_stops_the_turn_until_its_power_has_a_return(post, name):
    assert "Save it " in post.drop(name, b"PK").refusal()
    (note,) = post.drop("milan.txt", ORDERS).read().notes
    assert (note.file, note.power) == (name, "Milan")


@pytest.mark.parametrize(
    ("earlier", "later"),
    [
        ("milan.txt", "milan-2.txt"),
        ("milan-9.txt", "milan-10.txt"),
        ("milan.txt", "milan (1).txt"),
        ("milan-1494-spring-return 9.txt", "milan-1494-spring-return 10.txt"),
        ("milan-1494-spring.txt", "Milan v2 1494.csv"),
        ("milan 2026-03-28.txt", "milan 2026-04-02.txt"),
        ("milan orders.txt", "milan corrected.txt"),
        ("milan.txt", "milan second thoughts.txt"),
    ],
)
def test_the_latest_replaces_whatever_the_files_times(post, earlier, later):
    post.drop(later, ORDERS).drop(earlier, "give Venice 50f\ngive Genoa 1d")
    os.utime(post.folder / later, (0, 0))
    assert post.orders() == READ
    assert post.read().returns[0].source == later
    assert post.notes().startswith(f"{earlier}: replaced by {later}")


def test_mails_go_by_date_unless_a_name_has_a_revision(post):
    post.drop("a.eml", mail(ORDERS, day=3)).drop("z (4).eml", mail("give Genoa 1d", day=2))
    assert post.drop("milan.txt", "give Genoa 2d").orders() == READ
    assert "z (4).eml: replaced by a.eml, which was sent later." in post.notes()
    assert post.drop("milan-2.txt", "give Genoa 3d").orders() == ["give Genoa 3d"]


def test_an_extra_adds_but_pays_nothing_twice(post):
    post.drop("milan.txt", ORDERS).drop("milan extra.txt", "Give Venice 50f.\nA Cremona H")
    assert post.orders() == [*READ, "A Cremona H"]
    assert post.read().returns[0].source == "milan.txt + milan extra.txt"


def test_a_new_return_by_mail_replaces_an_earlier_extra(post):
    post.drop("extra.eml", mail("give Genoa 1d")).drop("a.eml", mail(ORDERS, day=2))
    assert post.orders() == READ


def test_an_extra_is_not_the_same_order_for_lacking_a_mark(post):
    post.drop("milan.txt", "give Venice 15d").drop("milan extra.txt", "give Venice 1.5d")
    assert post.orders() == ["give Venice 15d", "give Venice 1d 50f"]


@pytest.mark.parametrize(
    ("name", "head"), [("milan-second.txt", ""), ("x.txt", "Milan, second Return\n")]
)
def test_springs_second_return_is_a_part_of_its_own(post, name, head):
    inbox = post.drop("milan.txt", "build A Milan").drop(name, head + ORDERS).read()
    assert [(x.source, x.second) for x in inbox.returns] == [("milan.txt", False), (name, True)]
    assert len(inbox.files["Milan"]) == 2
