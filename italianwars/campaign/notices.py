"""The GM's deadline and announcements."""

from datetime import UTC, datetime, tzinfo

from msgspec import Struct
from msgspec.structs import replace

from italianwars.campaign.open_turn import OpenTurn
from italianwars.notation.notices import notices


class Notices(Struct, frozen=True):
    """`deadline` is in the campaign's time zone."""

    deadline: datetime | None = None
    announcements: tuple[str, ...] = ()

    @property
    def when(self) -> str:
        """``Friday 15 January 2027, 20:00 CET``."""
        return moment_words(self.deadline) if self.deadline else ""

    def still_ahead(self) -> "Notices":
        """The same, less a deadline that has passed."""
        passed = self.deadline and self.deadline <= datetime.now(UTC)
        return replace(self, deadline=None) if passed else self


NO_NOTICES = Notices()


def moment_words(moment: datetime) -> str:
    return f"{moment:%A} {moment.day} {moment:%B %Y, %H:%M %Z}"


def notices_in(gm: str, zone: tzinfo | None) -> Notices:
    """What one turn's gm.txt gives notice of. With no `zone`, by this computer's clock."""
    deadline, announcements = notices(gm)
    if deadline:
        deadline = deadline.replace(tzinfo=zone) if zone else deadline.astimezone()
    return Notices(deadline, announcements)


def open_notices(opened: OpenTurn, *, sealing: bool = False) -> Notices:
    """The open turn's own notices, after those of the turn that was sealed last.

    The papers of a turn that is `sealing` carry only its own.
    """
    own = notices_in(opened.gm, opened.config.zone)
    if sealing or opened.last is None:
        return own
    earlier = notices_in(opened.last.inputs().gm, opened.config.zone).still_ahead()
    announcements = tuple(dict.fromkeys((*earlier.announcements, *own.announcements)))
    return Notices(own.deadline or earlier.deadline, announcements)
