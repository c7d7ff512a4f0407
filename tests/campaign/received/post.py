"""An inbox to drop files into."""

from email.message import EmailMessage

import pytest

from italianwars.campaign.config import Config, Player
from italianwars.campaign.received.background import Background
from italianwars.campaign.received.inbox import read_inbox
from italianwars.errors import InputError
from italianwars.notation.file_lines import file_rulings
from italianwars.papers.return_template import return_template_for, return_text
from italianwars.reading.returns import read_return
from tests.kit import Trial

ORDERS = "A Milan - Como\nA Pavia S A Milan - Como\ngive Venice 50f\n"
READ = ORDERS.splitlines()
FULL = ["A Cremona - Parma", "A Pavia - Como", "A Milan H"]
PLAYERS = {
    "Milan": Player("Ludovico Sforza", "Milan@club.example"),
    "France": Player("Charles", "france@club.example"),
    "Venice": Player("Agostino Barbarigo", "venice@club.example"),
}


class Post:
    def __init__(self, folder):
        self.folder, self.trial = folder, Trial()
        self.config, self.gm, self.earlier = Config(players=dict(PLAYERS)), "", []

    @property
    def at(self):
        return self.trial.game, self.trial.state

    def drop(self, name, content):
        (self.folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return self

    def read(self):
        game, state = self.at
        known = Background(
            game=game,
            state=state,
            powers=state.powers,
            config=self.config,
            rulings=file_rulings(self.gm, state.powers),
            earlier=lambda _: self.earlier,
        )
        return read_inbox(self.folder, known)

    def readings(self, answer=None):
        """Of the only Return, with every question given that `answer`."""
        (sent,) = self.read().returns
        read = read_return(sent.text, *self.at, sent.power)
        asked = [x for x in read if x.status == "question"] if answer else ()
        settled = {x.line: x.choices[0] if answer == "first" else answer for x in asked}
        return read_return(sent.text, *self.at, sent.power, settled)

    def obeyed(self, answer=None):
        return [str(x.order) for x in self.readings(answer) if x.stands]

    def asked(self):
        return [x.typed for x in self.readings() if x.status == "question"]

    def blank_form(self, write=return_text):
        return write(return_template_for(*self.at, "Milan"))

    def orders(self):
        """The only Return's orders, with no question among them."""
        readings = self.readings()
        assert [x for x in readings if x.status in ("question", "refused")] == []
        return [str(x.order) for x in readings if x.status in ("read", "warning")]

    def notes(self):
        return "\n".join(map(str, self.read().notes))

    def refusal(self):
        with pytest.raises(InputError) as refused:
            self.read()
        return str(refused.value)


def mail(
    text=None, html=None, files=(), sender="milan@club.example", subject="Re: Turn", day=1, **how
):
    message = EmailMessage()
    message["From"], message["Subject"] = f"Player <{sender}>", subject
    message["Date"] = f"{day} Mar 2026 10:00:00 +0100"
    if text is not None:
        message.set_content(text, **how)
    if html:
        (message.set_content if text is None else message.add_alternative)(html, subtype="html")
    for name, content in dict(files).items():
        message.add_attachment(content, "application", "octet-stream", filename=name)
    return message.as_bytes()
