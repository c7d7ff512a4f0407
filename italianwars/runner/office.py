"""Receipts and reminders, for as long as the open turn is taking Returns."""

from collections.abc import Iterator

from italianwars.campaign.check import check
from italianwars.campaign.open_turn import OpenTurn
from italianwars.core.returns import Reading, Return
from italianwars.papers.drafts import Envelope
from italianwars.papers.edition import receipt_mail, reminder_mail
from italianwars.rules.returns import absence_name


class Office:
    """`read` has the Returns that have come, and `awaited` the powers that may be reminded."""

    def __init__(self, opened: OpenTurn) -> None:
        self._opened, self._state, self.second = opened, opened.before, False
        self.read: list[tuple[Return, tuple[Reading, ...]]] = []
        self.awaited: list[str] = []
        frozen = opened.stamp.frozen
        if opened.before.over or (frozen and frozen.second):
            return
        checked = check(opened.folder)
        outcome, self.read = checked.outcome, checked.receipts
        if not (outcome and outcome.wants_returns):
            return
        self.second = outcome.wants_second_returns
        if self.second:
            self._state = outcome.state
            if not frozen:
                return  # only a run may ask for the second Returns
        asked = [each.name for each in outcome.questions]
        self.awaited = [x for x in opened.before.powers if absence_name(x, self.second) in asked]

    @property
    def has_begun(self) -> bool:
        """Whether anybody has sent the Return that is now awaited."""
        return any(sent.second == self.second for sent, _ in self.read)

    def receipts(self) -> Iterator[Envelope]:
        """For each Return that a player has sent, unless the GM has yet to rule on his files."""
        opened = self._opened
        for sent, readings in self.read:
            if not sent.stand_in:
                dropped = opened.inbox.dropped.get((sent.power, sent.second), ())
                yield receipt_mail(opened.config.name, opened.turn, sent, readings, dropped)

    def reminder(self, power: str) -> Envelope:
        opened = self._opened
        return reminder_mail(
            opened.config.name, opened.game, self._state, power, second=self.second
        )
