"""An inbox to drop files into."""

from email.message import EmailMessage

import pytest

from italianwars.campaign.letters import read_inbox
from italianwars.errors import InputError
from italianwars.reading.returns import read_return
from tests.kit import Trial

ORDERS = "A Milan - Como\nA Pavia S A Milan - Como\ngive Venice 50f\n"
READ = ORDERS.splitlines()
SENDERS = {"Milan": "Milan@club.example", "France": "france@club.example"}


class Post:
    def __init__(self, folder):
        self.folder, self.trial = folder, Trial()

    @property
    def at(self):
        return self.trial.game, self.trial.state

    def drop(self, name, content):
        (self.folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return self

    def read(self):
        return read_inbox(self.folder, self.trial.state.powers, SENDERS, self.at)

    def readings(self):
        (sent,) = self.read().returns
        return read_return(sent.text, self.trial.game, self.trial.state, sent.power)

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
