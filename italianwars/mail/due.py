"""What should be sent now: the mails that stand, less what the log says each address has had."""

from collections.abc import Iterator
from datetime import UTC, datetime, timedelta

from msgspec import Struct

from italianwars.campaign.digests import digest_of
from italianwars.campaign.files import CONFIG, to_json
from italianwars.campaign.folder import Folder
from italianwars.campaign.inbox import changing
from italianwars.campaign.notices import Notices, moment_words, open_notices
from italianwars.campaign.open_turn import OpenTurn
from italianwars.errors import InputError
from italianwars.mail.log import LogEntry, MailKind, SendLog
from italianwars.mail.servers import account_of
from italianwars.papers.document import slug
from italianwars.papers.drafts import CLUB, Envelope, Recipient, envelopes, is_played, recipients
from italianwars.papers.letters import notice_letter
from italianwars.runner.post import Office, Publication, keep_loose, publications

_SO_FAR = "so far "  # begins the version of a waiting turn's papers


class DueMail(Struct, frozen=True):
    """`replacing` says which papers these replace, if their readers have had others."""

    kind: MailKind
    slot: str
    version: str
    envelope: Envelope
    readers: tuple[Recipient, ...]
    replacing: str = ""

    @property
    def subject(self) -> str:
        return self.envelope.text.subject + " (corrected)" * bool(self.replacing)


class Outgoing:
    """The `mails` that are due. `unsure` are those that bounced or were cut short.

    Only `again` makes the unsure due, since a player may have had them.
    """

    def __init__(self, opened: OpenTurn, log: SendLog, *, again: bool = False) -> None:
        self.config, self.log, self._opened, self._again = opened.config, log, opened, again
        self.notices = open_notices(opened)
        self.mails: list[DueMail] = []
        self.unsure: list[LogEntry] = []
        self.refusals: list[LogEntry] = []
        self.notes = [str(fault) for fault in opened.config.address_faults]
        self.published = publications(opened, self.notices)
        for publication in self.published:
            self._add_papers(publication)
        try:
            self._add_office(Office(opened))
        except InputError as error:
            self.notes.append(f"No receipt can be made until the inbox can be read. {error}")
        self._add_notice()

    @classmethod
    def of(cls, folder: Folder, *, again: bool = False, keep: bool = True) -> "Outgoing":
        """Papers that had to be made afresh are put in the outbox, if they are to `keep`."""
        with changing(folder):
            due = cls(OpenTurn(folder), SendLog(folder), again=again)
            if keep:
                keep_loose(folder, due.published[-1])
        return due

    def _add_papers(self, published: Publication) -> None:
        turn = published.turn.slug if published.turn else "opening"
        for each in envelopes(published.papers):
            version = published.version or _SO_FAR + _hash((each.text, each.attached))
            self._add("papers", f"{turn}/{each.reader}", version, each)
            if is_played(self.config, each.reader) and not recipients(self.config, each.reader):
                subject = each.text.subject
                self.notes.append(f"'{subject}' cannot go: {CONFIG} has no address for it.")

    def _add_office(self, office: Office) -> None:
        turn, deadline = self._opened.turn.slug, self.notices.deadline
        for each in office.receipts():
            self._add("receipt", f"{turn}/{each.name}", _hash(each.text), each)
        from_when = self._reminding_from()
        for power in office.awaited:
            slot = f"{turn}/reminders/{slug(power)}{'-second' * office.second}"
            if from_when and not self._has_papers_since(power, from_when):
                slot, version = f"{slot} before the deadline", str(deadline)
            elif (self._opened.folder.outbox / "reminders" / f"{slug(power)}.eml").exists():
                version = ""
            else:
                continue
            if readers := self._lacking(slug(power), slot, version):
                reminder = office.reminder(power)
                self.mails.append(DueMail("reminder", slot, version, reminder, readers))

    def _reminding_from(self) -> datetime | None:
        """When the time for reminders began, if it is now that time."""
        if deadline := self.notices.still_ahead().deadline:
            hours = account_of(self.config).remind_hours
            begins = deadline.astimezone(UTC) - timedelta(hours=hours)
            return begins if begins <= datetime.now(UTC) else None
        return None

    def _has_papers_since(self, power: str, moment: datetime) -> bool:
        """Papers that ask for the Return only now are reminder enough."""
        return all(
            any(x.kind == "papers" and reader in x.readers for x in self.mails)
            or any(x.kind == "papers" and x.time >= moment for x in self.log.to(reader.address))
            for reader in recipients(self.config, slug(power))
        )

    def _add_notice(self) -> None:
        """Every mail carries the notices, so this is for those who would get no other."""
        given, turn = set(notice_words(self.notices)), self._opened.turn
        served = {reader.address for mail in self.mails for reader in mail.readers}
        readers = []
        for reader in recipients(self.config, CLUB):
            had = [x for x in self.log.to(reader.address) if x.state != "refused"]
            if reader.address not in served and given - set(had[-1].notices if had else ()):
                readers.append(reader)
        if readers:
            mail = Envelope("notice", CLUB, notice_letter(self.config.name, turn))
            slot, version = f"{turn.slug}/notice", _hash(sorted(given))
            self.mails.append(DueMail("notice", slot, version, mail, tuple(readers)))

    def _add(self, kind: MailKind, slot: str, version: str, mail: Envelope) -> None:
        """Readers who have had different papers of the turn are told so in different mails."""
        groups: dict[str, list[Recipient]] = {}
        for reader in self._lacking(mail.reader, slot, version):
            replacing = self._replacing(reader, slot, version) if kind == "papers" else ""
            groups.setdefault(replacing, []).append(reader)
        for replacing, readers in groups.items():
            self.mails.append(DueMail(kind, slot, version, mail, tuple(readers), replacing))

    def _lacking(self, reader: str, slot: str, version: str) -> tuple[Recipient, ...]:
        return tuple(x for x in recipients(self.config, reader) if self._lacks(x, slot, version))

    def _lacks(self, reader: Recipient, slot: str, version: str) -> bool:
        last = next(self._attempts(reader, slot), None)
        if last is None or last.version != version:
            return True
        if last.state == "refused":
            self.refusals.append(last)
            return True
        if last.state in ("sending", "bounced"):
            self.unsure += [] if self._again else [last]
            return self._again
        return False

    def _replacing(self, reader: Recipient, slot: str, version: str) -> str:
        for had in self._attempts(reader, slot):
            was_sealed = not had.version.startswith(_SO_FAR)
            if was_sealed and had.version != version and had.state != "refused":
                when = moment_words(had.time.astimezone(self.config.zone))
                subject = had.subject.removesuffix(" (corrected)")
                return f"These papers replace “{subject}”, of {when}, and any that followed it."
        return ""

    def _attempts(self, reader: Recipient, slot: str) -> Iterator[LogEntry]:
        """The latest first."""
        return (x for x in reversed(self.log.to(reader.address)) if x.slot == slot)


def notice_words(notices: Notices) -> tuple[str, ...]:
    """What a mail that is sent now says of them."""
    return tuple(filter(None, (notices.still_ahead().when, *notices.announcements)))


def _hash(content: object) -> str:
    return digest_of(to_json(content))
