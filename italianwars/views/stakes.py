"""What hangs on a battle, and its odds, in words."""

from itertools import starmap

from italianwars.core.battlefield import ArmysLot, ReadyBattle
from italianwars.core.english import apportioned, listed
from italianwars.core.game import Game
from italianwars.core.units import GARRISON
from italianwars.rules.battles.auto import auto_odds


def stakes_in_words(ready: ReadyBattle) -> list[str]:
    said = [
        f"{f'If {each.winner} wins' if each.winner else 'A draw'}: "
        f"{'; '.join(_prospect(x) for x in each.prospects if x.fate != 'stays') or 'nobody moves'}."
        for each in ready.stakes
    ]
    return [*said, "A side that concedes fares as if beaten; before play, it loses no men."]


def _prospect(each: ArmysLot) -> str:
    if each.fate == "advances":
        return f"{each.power} enters {each.to}"
    if each.fate == "waits":
        return f"whether {each.power} enters {each.to} hangs on another battle"
    ways = ["its city" if way == GARRISON else way for way in each.refuges]
    ways += (f"{way} (if another battle empties it)" for way in each.doubtful)
    if ways:
        return f"{each.power} must retreat to {listed(ways, 'or')}"
    return f"{each.power} has nowhere to retreat, and its army is lost"


def only_if_in_words(ready: ReadyBattle) -> str:
    """Empty for a battle that is called."""
    ways = (listed(starmap(_result, each.items())) for each in ready.only_if)
    return f"Only if {'; or if '.join(ways)}." if ready.only_if else ""


def _result(battle: str, winners: tuple[str | None, ...]) -> str:
    named = " or ".join(filter(None, winners))
    if None not in winners:
        return f"{named} wins at {battle}"
    return f"{battle} is drawn" + f" or won by {named}" * bool(named)


def odds_in_words(game: Game, ready: ReadyBattle) -> str:
    """Of ``auto``, in whole percentages that add up."""
    odds = auto_odds(game.tables.tabletop, ready.scenario, list(ready.sheet.sides))
    shares = apportioned([float(chance) for chance in odds.values()], 100)
    each = (f"{winner or 'a draw'} {share}%" for winner, share in zip(odds, shares, strict=True))
    return f"Left to auto: {', '.join(each)}."
