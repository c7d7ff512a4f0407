"""The words that units' orders share."""

from typing import Any

from italianwars.core.units import Piece
from italianwars.notation.line import Context

WILL = (
    "[- | , | will | shall | should | must | can | is | is [going] to | to]"
    " [also | now | just | again | all | both]"
)
TO = "(- | to | too | into | in to | onto | toward | towards | - to)"
GO = "(move~ | mv | m | march~ | advance~ | adv | go~ | sail~ | head~ | proceed~ | push~ | return~)"
STRIKE = "(attack~ | invade~ | enter~ | take~ | occupy~ | assault~ | seize~ | capture~)"
WAY = "[back | on | north | south | east | west | up | down | out]"
GOES = f"({TO} | {GO} {WAY} ({TO} | for | on | against) | {STRIKE} [on | into] | move~ | m)"
BY_SEA = "([,] (via | by | with) (convoy | sea | ship | fleet | transport) | convoyed)"
HOLD = (
    "(h | hold~ | hld | stand~ | std | stay~ | remain~ | wait~ | rest~ | defend~ | xxx | sit~"
    " | dig~ in | do~ nothing | lift~ siege | l | ls | unordered)"
)
SIEGE = "(siege | seige)"
BESIEGE = (
    f"(b | bes | besiege~ | beseige~ | siege~ | seige~ | invest~ | lay~ {SIEGE}"
    f" | (continue~ | keep~ up | maintain~ | press~ | begin~ | start~) [a] {SIEGE}"
    " | (continue~ | keep~) [to] (besiege~ | beseige~))"
)


def is_near(unit: Piece, area: str, context: Context) -> bool:
    reach = context.board.reach.get(unit.kind)
    return area in reach[unit.area] if reach else area == unit.area


def are_coasts(context: Context, *areas: str) -> bool:
    return all(context.board.areas[area].kind == "coast" for area in areas)


def is_in_field(order: Any, _: Context) -> bool:
    return bool(order.unit.kind != "G")
