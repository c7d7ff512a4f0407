"""Cardinals, each worth a point of prestige to the power that owns him."""

from italianwars.model.events.court import CardinalMoved
from italianwars.rules.play import TurnContext

KIND = "Cardinals"


def move_cardinal(play: TurnContext, cardinal_id: str, power: str | None, reason: str) -> None:
    """Give a cardinal to a power, or to nobody, and say so."""
    before = play.state.court.cardinals.get(cardinal_id)
    if before != power:
        set_owner(play, cardinal_id, power, reason)
        play.announce(CardinalMoved(_name(play, cardinal_id), before, power, reason))


def set_owner(play: TurnContext, cardinal_id: str, power: str | None, reason: str) -> None:
    """Change a cardinal's owner, and move his point of prestige with him."""
    owners = play.state.court.cardinals
    before = owners.get(cardinal_id)
    if before == power:
        return
    why = f"Cardinal {_name(play, cardinal_id)}: {reason}"
    if before:
        del owners[cardinal_id]
        play.credit(before, -1, KIND, why, "prestige")
    if power:
        owners[cardinal_id] = power
        play.credit(power, 1, KIND, why, "prestige")


def _name(play: TurnContext, cardinal_id: str) -> str:
    """His ID stands in for a cardinal whom the GM has since struck from the Directory."""
    cardinal = play.tables.cardinals.get(cardinal_id)
    return cardinal.name if cardinal else cardinal_id
