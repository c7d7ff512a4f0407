"""Simulated campaigns under each house rule, and under all that combine, with the invariants.

Run ``python benchmarks/house_rules.py``; it ends with status 1 at the first broken invariant.
"""

import argparse
import sys
import time
from collections import Counter
from collections.abc import Iterator

from italianwars import house_rules
from italianwars.automa.games import play_turn
from italianwars.automa.invariants import broken
from italianwars.bundled import bundled
from italianwars.core.calendar import FIRST_TURN, Turn
from italianwars.core.dice import Dice
from italianwars.core.outcome import Sealed
from italianwars.core.scenario import PAPACY
from italianwars.core.settings import Settings
from italianwars.game_data import load_game
from italianwars.season import set_up

STYLES = ("automa", "random", "automa", "caretaker", "random")
POPE_DIES = f"ruler {PAPACY}: dies"  # once in each game, for in play it is rare


def mixtures() -> list[tuple[str, ...]]:
    names = list(house_rules.sources())
    rules = map(house_rules.rule_named, names)
    together = tuple(rule.name for rule in rules if not (rule.alone or rule.conflicts))
    return [*((name,) for name in names), together]


def campaign(rules: tuple[str, ...], seed: int, years: int) -> Iterator[Sealed]:
    """Odd seeds have the automa alone; even ones mix the styles, with Spring's two Returns."""
    mixed = seed % 2 == 0
    twice = seed % 4 == 0 and not house_rules.rule_named(rules[0]).alone
    settings = Settings(battles="dice", house_rules=rules, spring_returns=2 if twice else 1)
    game = load_game(bundled("data"), settings)
    styles = {x: STYLES[(seed + n) % len(STYLES)] for n, x in enumerate(game.tables.start) if mixed}
    dice = Dice(seed.to_bytes(32))
    state = set_up(game, dice).state
    while not state.over and state.turn.year < FIRST_TURN.year + years:
        gm = (
            POPE_DIES if state.turn == Turn(1495, seed % 4) and PAPACY in state.court.rulers else ""
        )
        sealed = play_turn(game, state, styles, dice, gm=gm * (PAPACY in state.powers))
        if faults := broken(game, state, sealed):
            sys.exit(f"{', '.join(rules)}, seed {seed}, {sealed.turn}: {'; '.join(faults)}")
        state = sealed.state
        yield sealed


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=20)
    parser.add_argument("--years", type=int, default=6)
    parser.add_argument("rules", nargs="*", help="one mixture, in place of all of them")
    options = parser.parse_args()
    for rules in [tuple(sorted(options.rules))] if options.rules else mixtures():
        began, turns, seen = time.process_time(), 0, Counter[str]()
        for seed in range(1, options.games + 1):
            for sealed in campaign(rules, seed, options.years):
                turns += 1
                told = (
                    x for x in sealed.events if x.sentence() and ".house_rules." in x.__module__
                )
                seen.update(type(event).__name__ for event in told)
        took = time.process_time() - began
        print(f"{' + '.join(rules)}: {options.games} games, {turns} turns, {took:.0f} s, no fault")
        print("   ", ", ".join(f"{name} {count}" for name, count in sorted(seen.items())))


if __name__ == "__main__":
    main()
