"""Twelve scripted players, who know of the game only by mail, and a GM whose program is killed."""

import itertools
import re
import subprocess
import sys
import time
from collections import Counter
from html import unescape
from urllib.parse import parse_qs, urlsplit

from italianwars.automa.games import all_returns
from italianwars.campaign.folder import Folder
from italianwars.campaign.open_turn import OpenTurn
from italianwars.mail.log import SendLog
from tests.campaign.club import command
from tests.mail.postal import letter, text_of


def links_in(mail):
    """The subject and body of each mailto: link."""
    found = re.findall(r'href="(mailto:[^"]*)"', text_of(mail, "html"))
    fields = (parse_qs(urlsplit(unescape(link)).query) for link in found)
    return [(each["subject"][0], each["body"][0]) for each in fields]


class Year:
    """`kill()` says whether to kill the next fetch or send; `rng` says at which mail."""

    def __init__(self, club, rng, kill, run=("--plain",)):
        self.club, self.rng, self.kill, self.run = club, rng, kill, run
        self.folder, self.read = Folder(club.root), 0
        self.counts, self.written = Counter(), []

    def play(self, turns):
        self.send()
        for _ in range(turns * 12):
            self.write()
            self.fetch()
            if not OpenTurn(self.folder).stamp.frozen:
                self.send()
            status, said = command("run", self.club.root, *self.run)
            assert status in (0, 3), said
            self.send()
            if len(self.folder.sealed()) == turns:
                return self.counts
        raise AssertionError(f"The year is stuck: {said}")

    def write(self):
        """Each answers the packet that asks for his Return, and taps a link for each question."""
        opened = OpenTurn(self.folder)
        orders = all_returns(opened.game, opened.before, "automa", opened.dice)
        texts = {opened.config.players[x.power].email: x.text for x in orders}
        new, self.read, mails = self.club.smtp.got[self.read :], len(self.club.smtp.got), []
        for address, mail in new:
            if mail["Subject"].endswith(f", Return for {opened.turn}"):
                mails.append(letter(address, texts[address] or "all hold", answering=mail))
            firsts = {body.partition(":")[0]: (body, x) for x, body in reversed(links_in(mail))}
            mails += [letter(address, *each) for each in firsts.values()]
            self.counts["answers by link"] += len(firsts)
        self.written += [mail["Message-ID"] for mail in mails]
        self.club.receive(*mails)
        self.coming = len(mails)

    def fetch(self):
        if self.coming > 1 and self.kill("fetch"):
            enough = len(self.club.fetched()) + self.rng.randrange(1, self.coming)
            with self.start("fetch") as process:
                while process.poll() is None and len(self.club.fetched()) < enough:
                    time.sleep(0.002)
                process.kill()
            self.counts["fetches killed"] += process.returncode != 0
        self.club.mail("fetch")

    def send(self):
        if self.kill("send"):
            smtp, calls, fatal = self.club.smtp, itertools.count(), self.rng.randrange(12)
            hook = self.rng.choice(["on_rcpt", "on_data"])
            with self.start("send") as process:
                setattr(
                    smtp, hook, lambda _: next(calls) == fatal and (process.kill(), process.wait())
                )
            setattr(smtp, hook, lambda _: None)
            self.counts["sends killed"] += process.returncode != 0
        self.club.mail("send")

    def start(self, verb):
        line = [sys.executable, "-m", "italianwars", "mail", str(self.club.root), verb]
        return subprocess.Popen(line, stdout=subprocess.DEVNULL)

    def audit(self):
        """Every mail came in once, and went out once to the right player."""
        got, players = self.club.smtp.got, self.folder.config().players
        kept = b"".join(x.read_bytes() for x in self.club.turns.glob("*/inbox/*.eml"))
        assert {kept.count(each.encode()) for each in self.written} == {1}
        assert max(Counter((x, mail["Subject"], text_of(mail)) for x, mail in got).values()) == 1
        for power, player in players.items():
            subjects = self.club.smtp.subjects(player.email)
            named = {x.split(": ")[1].split(",")[0] for x in subjects}
            assert named & set(players) == {power}
            for turn in self.folder.sealed():
                assert any(x.endswith(f": {power}, Return for {turn}") for x in subjects)
                assert any(x.endswith(f": Turn Results, {turn}") for x in subjects)
        assert "sound" in self.club.do("verify")
        entries = SendLog(self.folder).entries
        assert len(entries) == len(got)
        doubts = sum(x.state == "sending" for x in entries)
        return {"mails in": len(self.written), "deliveries": len(got), "in doubt": doubts}
