"""Battles that are not played on the table: by dice, or by board strength (ruling)."""

from italianwars.model.events.armies import Score
from italianwars.model.sheets import Host
from italianwars.rules.play import TurnContext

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
) -> tuple[str | None, tuple[Score, ...]]:
    scores = tuple(
        Score(
            side.power,
            side.modifiers,
            play.roll(f"battle {name} {side.power}", *battle_dice(len(side.supports))),
        )
        for side in sides
    )
    occupant = next((side.power for side in sides if side.occupant), None)
    return highest({score.power: score.total for score in scores}, occupant), scores


def by_strength(sides: list[Host]) -> tuple[str | None, tuple[Score, ...]]:
    scores = tuple(
        Score(side.power, tuple((str(force), 1) for force in side.forces)) for side in sides
    )
    return highest({score.power: score.total for score in scores}), scores
