"""Telling the campaign's mail from the rest of the GM's."""

import re
from email.message import Message
from email.policy import default
from email.utils import parseaddr
from functools import cached_property
from pathlib import Path
from tempfile import TemporaryDirectory

from italianwars.campaign.addresses import address_key, powers_of
from italianwars.campaign.letters import read_inbox
from italianwars.campaign.open_turn import OpenTurn
from italianwars.errors import InputError
from italianwars.game_data.text import fold, one_line
from italianwars.mail.log import ID_MARK, SendLog
from italianwars.notation.headings import heading
from italianwars.papers.drafts import sender
from italianwars.reading.returns import read_return

_OF_ORDERS = re.compile(r"(?i)\b(?:orders?|returns?|moves)\b")


class Heard:
    """What a mail's headers say of it."""

    def __init__(self, headers: Message, opened: OpenTurn, log: SendLog) -> None:
        self._opened, config = opened, opened.config
        self.sender = parseaddr(_text(headers, "from"))[1]
        self.subject = one_line(str(default.header_factory("subject", _text(headers, "subject"))))
        self.powers = powers_of(self.sender, config.addresses)
        own = [*config.gm.addresses, *([gm.address] if (gm := sender(config)) else [])]
        self.is_known = bool(self.powers) or address_key(self.sender) in map(address_key, own)
        thread = f"{_text(headers, 'in-reply-to')} {_text(headers, 'references')}"
        answers_ours = any(each.message_id in thread for each in log.entries)
        self.is_linked = answers_ours or fold(config.name) in fold(self.subject)
        self.is_for_another_campaign = not self.is_linked and f"<{ID_MARK}" in thread

    def __str__(self) -> str:
        return f"'{self.subject[:100]}' from {one_line(self.sender)[:100]}"

    @cached_property
    def may_be_ours(self) -> bool:
        """Whether it is worth opening. A stranger's is, if its subject is like "Milan's orders"."""
        names_power = any(fold(x) in fold(self.subject) for x in self._opened.before.powers)
        like_a_return = names_power and bool(_OF_ORDERS.search(self.subject))
        return self.is_linked or self.is_known or like_a_return

    @property
    def names_open_turn(self) -> bool:
        return fold(f"for {self._opened.turn}") in fold(self.subject)


def gives_orders(content: bytes, opened: OpenTurn) -> bool | None:
    """Whether the inbox would find orders or answers in a mail; None if it cannot read it."""
    game, state = opened.game, opened.before
    with TemporaryDirectory() as trial:
        (Path(trial) / "mail.eml").write_bytes(content)
        try:
            read = read_inbox(Path(trial), state.powers, opened.config.addresses, (game, state))
        except InputError:
            return None
    return any(
        heading(sent.text, state.powers).power
        or any(x.order or x.choices for x in read_return(sent.text, game, state, sent.power))
        for sent in read.returns
    )


def _text(headers: Message, name: str) -> str:
    """Some programs write UTF-8 in a header as it is."""
    raw = next((x for key, x in headers.raw_items() if key.lower() == name), "")
    return one_line(str(raw).encode(errors="surrogateescape").decode(errors="replace")[:20_000])
