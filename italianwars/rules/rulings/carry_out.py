"""How a ruling finds the rule that carries it out."""

from collections.abc import Iterable
from functools import singledispatch

from italianwars.model.events.general import Ruled
from italianwars.model.gm import GmLine, Ruling
from italianwars.model.gm.realm import Reopen
from italianwars.model.units import Piece, Unit
from italianwars.rules.play import TurnContext, reject


class InvalidRuling(Exception):
    """A ruling that does not fit the state: what is wrong, and the remedy."""

    def __init__(self, what: str, remedy: str) -> None:
        super().__init__(what, remedy)
        self.what, self.remedy = what, remedy


@singledispatch
def carry_out(ruling: Ruling, play: TurnContext) -> None:
    """Change the state as the ruling says, or raise `InvalidRuling`."""
    raise NotImplementedError(type(ruling).__name__)


def make_rulings(play: TurnContext, lines: Iterable[GmLine], when: str) -> None:
    """Carry out, in the order written, the rulings for a moment or in answer to a question."""
    for line in lines:
        ruling = line.entry
        if not isinstance(ruling, Ruling) or ruling.when != when:
            continue
        play.answers.ruled.add(line)
        if ruling.secret and not isinstance(ruling, Reopen):
            concerned = (getattr(ruling, party, None) for party in ("power", "other"))
            play.tell_privately(Ruled(ruling), *filter(None, concerned))
        else:
            play.announce(Ruled(ruling))
        try:
            carry_out(ruling, play)
        except InvalidRuling as fault:
            reject(line, fault.what, fault.remedy)


def must_be_playing(play: TurnContext, power: str) -> None:
    if power not in play.state.powers:
        powers = ", ".join(play.state.powers)
        raise InvalidRuling(f"{power} is not in the game.", f"Name one of: {powers}.")


def owned(play: TurnContext, power: str, piece: Piece) -> Unit:
    unit = play.state.unit(piece)
    if unit is None or unit.power != power:
        units = ", ".join(map(str, play.state.units(power))) or "none"
        raise InvalidRuling(f"{power} has no {piece}.", f"Name one of its units: {units}.")
    return unit
