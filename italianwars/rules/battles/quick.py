"""Battles that are not played on the table: by dice, or by board strength (ruling)."""

from collections.abc import Mapping
from fractions import Fraction
from itertools import product
from math import prod

from italianwars.core.odds import total_odds
from italianwars.core.sheets import Host
from italianwars.core.turn import TurnContext
from italianwars.rules.battles.events import BattleScore

ARMY_DIE, SUPPORT_DIE = 6, 4


def battle_dice(supports: int) -> tuple[int, ...]:
    return (ARMY_DIE, *[SUPPORT_DIE] * supports)


def highest(totals: dict[str, int], occupant: str | None = None) -> str | None:
    """The power with the top score. The occupant wins a tie that it is in; other ties are drawn."""
    best = max(totals.values())
    top = [power for power, score in totals.items() if score == best]
    if len(top) == 1:
        return top[0]
    return occupant if occupant in top else None


def by_dice(
    play: TurnContext, name: str, sides: list[Host]
) -> tuple[str | None, tuple[BattleScore, ...]]:
    scores = []
    for side in sides:
        roll = play.roll(f"battle {name} {side.power}", *battle_dice(len(side.supports)))
        scores.append(BattleScore(side.power, side.modifiers, roll))
    occupant = next((side.power for side in sides if side.occupant), None)
    return highest({score.power: score.total for score in scores}, occupant), tuple(scores)


def by_board_strength(sides: list[Host]) -> tuple[str | None, tuple[BattleScore, ...]]:
    scores = tuple(
        BattleScore(side.power, tuple((str(force), 1) for force in side.forces)) for side in sides
    )
    return highest({score.power: score.total for score in scores}), scores


def dice_odds(
    supports: Mapping[str, int],
    occupant: str | None = None,
    modifiers: Mapping[str, int] | None = None,
) -> dict[str | None, Fraction]:
    """Each side's chance of winning, given each one's number of supports; None is a draw."""
    scores = {
        power: total_odds(battle_dice(count), (modifiers or {}).get(power, 0))
        for power, count in supports.items()
    }
    odds: dict[str | None, Fraction] = dict.fromkeys([*scores, None], Fraction(0))
    # Only who is at the top matters, so each side either has the top score or falls short of it.
    for top in {total for score in scores.values() for total in score}:
        ways = [
            ((top, score.get(top, 0)), (top - 1, sum(p for x, p in score.items() if x < top)))
            for score in scores.values()
        ]
        for fall in product(*ways):
            totals = {power: total for power, (total, _) in zip(scores, fall, strict=True)}
            if top in totals.values():
                odds[highest(totals, occupant)] += prod(p for _, p in fall)
    return odds
