"""Exact odds as tables. The outcomes of each case exclude each other, and so add up to 1."""

from collections.abc import Callable
from fractions import Fraction
from typing import NamedTuple

import pandas as pd

from italianwars.campaign.spelling import spelt_as, unknown
from italianwars.core.court import Charge
from italianwars.core.game import Game
from italianwars.errors import InputError, Problem
from italianwars.rules.battles.auto import chances
from italianwars.rules.battles.quick import dice_odds
from italianwars.rules.cards.innovations import learning_odds
from italianwars.rules.church.absolution import council_odds
from italianwars.rules.church.excommunication import ban_odds
from italianwars.rules.disasters import disaster_risk
from italianwars.rules.plots.attempts import plot_odds
from italianwars.rules.walls import fortifying_odds

DISASTERS = ("famine", "plague")

Cases = dict[str, dict[str, Fraction]]


class Dial(NamedTuple):
    """A number that a throw depends on."""

    label: str
    least: int
    usual: int
    most: int


class Throw(NamedTuple):
    """`cases` takes the game, and then the dials by their names."""

    title: str
    rule: str
    dials: dict[str, Dial]
    cases: Callable[..., Cases]


def _either(yes: str, no: str, chance: Fraction) -> dict[str, Fraction]:
    return {yes: chance, no: 1 - chance}


def _battle(_: Game, attacker: int, defender: int, modifier: int) -> Cases:
    supports = {"Attacker wins": attacker, "Defender wins": defender}
    cases = {"Defender stands": "Defender wins", "Both march": None}
    return {
        case: {
            winner or "Draw": chance
            for winner, chance in dice_odds(supports, held, {"Attacker wins": modifier}).items()
        }
        for case, held in cases.items()
    }


def _auto(game: Game, strength: int) -> Cases:
    found = chances(game.tables.tabletop.auto, {"It wins": strength, "The enemy wins": 100})
    return {"The battle": {winner or "Draw": chance for winner, chance in found.items()}}


def _works(_: Game, modifier: int) -> Cases:
    spans = ("This turn", "Within two turns", "Within three turns", "Within four turns")
    return {
        span: _either("Finished", "Unfinished", fortifying_odds(modifier, turns))
        for turns, span in enumerate(spans, 1)
    }


def _plot(title: str, rule: str, whole: str, half: str) -> Throw:
    def cases(_: Game, attempts: int, modifier: int) -> Cases:
        found = plot_odds(attempts, modifier)
        return {
            "The plot": {whole: found.success, half: found.partial, "Fails": found.failure},
            "The sponsor": _either("Named", "Unknown", found.exposed),
        }

    attempts, cards = Dial("Attempts", 1, 1, 10), Dial("Cards, less the defence", -6, 0, 6)
    return Throw(title, rule, {"attempts": attempts, "modifier": cards}, cases)


def _ban(_: Game, for_ban: int, against: int) -> Cases:
    charges: tuple[Charge, ...] = ("attack", "assassination", "refusal")
    return {
        f"For {charge}": _either("Banned", "Cleared", ban_odds(charge, for_ban, against))
        for charge in charges
    }


def _council(_: Game, for_ban: int, against: int) -> Cases:
    return {"The ban": _either("Lifted", "Stands", council_odds(for_ban, against))}


def _learning(_: Game, modifier: int) -> Cases:
    return {"The innovation": _either("Gained", "Missed", learning_odds(modifier))}


_FORCES = {
    "attacker": Dial("Attacker's supports", 0, 0, 6),
    "defender": Dial("Defender's supports", 0, 0, 6),
    "modifier": Dial("Attacker's modifier", -4, 0, 4),
}
_STRENGTH = {"strength": Dial("Strength, if the enemy's is 100", 25, 100, 400)}
_STAKES = {
    "for_ban": Dial("Influence for the ban", 0, 0, 12),
    "against": Dial("Influence against it", 0, 0, 12),
}
THROWS = {
    "battle": Throw("Battle by dice", "ruling", _FORCES, _battle),
    "auto": Throw("Battle by auto", "ruling", _STRENGTH, _auto),
    "assassination": _plot("Assassination", "§11.2", "Kills", "Wounds"),
    "spying": _plot("Spying", "§11.4", "Learns all", "Learns half"),
    "fortifying": Throw("Fortifying", "§4.4", {"modifier": Dial("Modifier", -6, 0, 12)}, _works),
    "excommunication": Throw("Excommunication", "§12.2", _STAKES, _ban),
    "council": Throw("Council", "§12.4", _STAKES, _council),
    "learning": Throw(
        "Learning from defeat", "§18.2", {"modifier": Dial("Leader or prodigy", 0, 3, 6)}, _learning
    ),
}


def odds_table(game: Game, throw: str, /, **modifiers: int) -> pd.DataFrame:
    """case, outcome, chance, ways and out_of; for a disaster, each area's chance in a year."""
    name = spelt_as(str(throw), [*THROWS, *DISASTERS])
    if name is None:
        raise InputError(unknown("odds", "throw", str(throw), [*THROWS, *DISASTERS]))
    dials = THROWS[name].dials if name in THROWS else {}
    _check(name, dials, modifiers)
    if name in DISASTERS:
        risks = [(area, float(x)) for area, x in disaster_risk(game.tables, name).items()]
        return pd.DataFrame(sorted(risks, key=lambda x: -x[1]), columns=["area", "chance"])
    chosen = {key: int(modifiers.get(key, dial.usual)) for key, dial in dials.items()}
    rows = [
        (case, outcome, float(chance), chance.numerator, chance.denominator)
        for case, outcomes in THROWS[name].cases(game, **chosen).items()
        for outcome, chance in outcomes.items()
    ]
    return pd.DataFrame(rows, columns=["case", "outcome", "chance", "ways", "out_of"])


def _check(throw: str, dials: dict[str, Dial], modifiers: dict[str, int]) -> None:
    problems = []
    for key, value in modifiers.items():
        if key not in dials:
            remedy = f"Choose from: {', '.join(dials)}." if dials else "Leave it out."
            problems.append(Problem(f"odds of {throw}", f"'{key}' does not bear on them.", remedy))
        elif value not in range(dials[key].least, dials[key].most + 1):
            remedy = f"Give a whole number from {dials[key].least} to {dials[key].most}."
            problems.append(Problem(f"odds of {throw}", f"{key} cannot be {value!r}.", remedy))
    if problems:
        raise InputError(*problems)
