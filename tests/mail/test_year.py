"""A year by mail, and what a mail's body shows."""

import random

from italianwars.core.settings import Settings
from tests.campaign.club import ALL_HOLD
from tests.mail.postal import FRANCE, MILAN, ORDERS, SAVOY, letter, text_of
from tests.mail.year import Year, links_in


def test_twelve_players_play_a_year_through_a_killed_fetch_and_a_killed_send(club):
    club.change(settings=Settings(battles="dice")).do("papers")
    to_kill = {"fetch": True, "send": True}
    year = Year(club, random.Random(1), lambda verb: to_kill.pop(verb, False))
    counts = year.play(4)
    assert (counts["fetches killed"], counts["sends killed"]) == (1, 1)
    assert year.audit()["mails in"] >= 4 * 12


def test_the_body_says_what_happened_with_the_map_the_money_and_the_duties(club):
    club.play(milan=f"{ORDERS}give Venice 50f")
    club.mail("send")
    packet = club.smtp.to(MILAN)[0]
    for body in (text_of(packet), text_of(packet, "html")):
        for words in ("Send your Return for Summer 1494", "A Cremona - Parma", "Treasury", "−50f"):
            assert words in body
    close_up, whole = (x for x in packet.walk() if x.get_content_maintype() == "image")
    for picture in (close_up, whole):
        assert f'src="cid:{picture["Content-ID"][1:-1]}"' in text_of(packet, "html")
    assert "50f" not in text_of(club.smtp.to(FRANCE)[0])


def test_a_tapped_choice_comes_back_as_the_answer(begun):
    beaten = f"{ALL_HOLD}battle Turin: France wins, no losses\n"
    begun.send(france="A Avignon - Turin", savoy="A Turin H", gm=beaten).run(expect=3)
    begun.mail("send")
    links = {body: subject for x in begun.smtp.to(SAVOY) for subject, body in links_in(x)}
    line = "retreat A Turin: Saluzzo"
    begun.receive(letter(FRANCE, "retreat A Turin: disband", links[line])).mail("fetch")
    begun.run(expect=3)
    said = begun.receive(letter(SAVOY, line, links[line])).mail("fetch")
    assert f"Savoy has answered: {line}" in said
    begun.run()
    assert {"Saluzzo"} <= {x["area"] for x in begun.table("units") if x["power"] == "Savoy"}
