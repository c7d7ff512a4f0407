"""A board on which armies also sail, and battles by dice."""

from collections.abc import Sequence
from functools import lru_cache

from msgspec.structs import replace

from italianwars.house_rules.quick_game.figures import NAME
from italianwars.plugin import (
    Advance,
    Battle,
    BattleCalled,
    BattleDecided,
    Board,
    Border,
    Event,
    Game,
    Hold,
    Refusal,
    Side,
    State,
    Support,
    SupportPower,
    Topic,
    TurnContext,
    Unit,
    UnitOrder,
    Usual,
    Verdict,
    board_of,
    by_dice,
    draw_sheet,
    out_of_reach,
)


class SupportTooFar(Event, frozen=True):
    TOPIC, RULE = Topic.BATTLES, NAME
    power: str
    area: str
    battle: str

    def sentence(self) -> str:
        support = f"The support of {self.power} from {self.area} did not count at {self.battle}"
        return f"{support}, for it does not border both armies."


class OpenBoard(Board):
    """It has armies only, and they stand anywhere."""

    def can_hold(self, kind: str, name: str) -> bool:
        return kind == "A"


def open_board(usual: Usual[Board], /, game: Game, state: State) -> Board:
    return _opened(usual(game, state))


@lru_cache(maxsize=8)
def _opened(board: Board) -> Board:
    def passable(border: Border) -> Border:
        afloat = board.areas[border.a].is_sea or board.areas[border.b].is_sea
        return replace(border, army=border.army or afloat, guard="")

    areas = (replace(area, fortified=False, port=False) for area in board.areas.values())
    return OpenBoard(areas, map(passable, board.borders))


def impossible(
    usual: Usual[str | None], /, game: Game, state: State, power: str, order: UnitOrder
) -> str | None:
    board = board_of(game, state)
    if not isinstance(order, Advance | Hold | Support | SupportPower):
        return Refusal("an army only advances, supports or holds", NAME)
    if isinstance(order, Advance) and (why := out_of_reach(board, order.unit, order.to)):
        return Refusal(why, NAME)
    if fault := usual(game, state, power, order):
        return fault
    if isinstance(order, Support) and not _reaches_both(board, order):
        return Refusal(f"{order.unit.area} does not border {order.supported.area}", NAME)
    return None


def _reaches_both(board: Board, order: Support) -> bool:
    return order.supported.area in board.neighbours[order.unit.area]


def advances(_: Usual[Sequence[str]], /, game: Game, state: State, unit: Unit) -> list[str]:
    return list(board_of(game, state).reach["A"][unit.area])


def supports(
    usual: Usual[Sequence[Support]], /, game: Game, state: State, unit: Unit
) -> list[Support]:
    return [x for x in usual(game, state, unit) if _reaches_both(board_of(game, state), x)]


def fight(_: Usual[Verdict | None], /, play: TurnContext, battle: Battle) -> Verdict:
    """Nobody is asked, and nobody has troops to lose."""
    near = replace(battle, sides=tuple(_within_reach(play, battle, x) for x in battle.sides))
    play.announce(BattleCalled(near, ("",) * len(near.sides)))
    for side, counting in zip(battle.sides, near.sides, strict=True):
        for backer in (each for each in side.backers if each not in counting.backers):
            play.announce(SupportTooFar(backer.power, backer.area, battle.name))
    winner, scores = by_dice(play, battle.name, list(draw_sheet(play, near).sides))
    play.announce(BattleDecided(near, winner, "dice", (), scores))
    return Verdict(winner)


def _within_reach(play: TurnContext, battle: Battle, side: Side) -> Side:
    """A support borders the ground, and its own attacker's area or, in defence, any attacker's."""
    origins = [x.area for x in battle.sides if not x.occupant] if side.occupant else [side.area]

    def counts(area: str) -> bool:
        near = set(play.board.neighbours[area])
        return near.issuperset(battle.areas) and not near.isdisjoint(origins)

    return replace(side, backers=tuple(each for each in side.backers if counts(each.area)))
