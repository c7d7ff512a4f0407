"""Play many whole campaigns under varied settings, and check every turn of each.

python benchmarks/soak.py [--first N] [--campaigns N] [--years N] [--no-century]
"""

import argparse
import sys
import traceback
from collections import Counter
from random import Random

import msgspec

from italianwars.automa.games import Styles, play_campaign, play_turn
from italianwars.automa.invariants import broken
from italianwars.bundled import bundled
from italianwars.core.dice import Dice
from italianwars.core.game import Game
from italianwars.core.outcome import Sealed
from italianwars.core.settings import MINOR_POWERS, Settings
from italianwars.core.state import State
from italianwars.core.tables import Tables
from italianwars.game_data import load_tables

MIXES = (
    ("random",),
    ("automa",),
    ("automa", "random"),
    ("automa", "random", "random"),
    ("automa", "random", "caretaker", "hold"),
)
REPLAY_EVERY = 5  # turns, which comes round to every season of a year of three or four


def drawn(tables: Tables, seed: int) -> tuple[Game, Styles]:
    """The settings and the players of one campaign."""
    random = Random(seed)
    settings = Settings(
        seasons=random.choice((3, 4, 4)),
        battles=random.choice(("dice", "dice", "strength", "tabletop")),
        spring_returns=random.choice((1, 1, 2)),
        minor_powers=tuple(x for x in MINOR_POWERS if seed % 3 or random.random() < 0.5),
        ends_on_conquest="any" if random.random() < 0.05 else "all",
        cards=random.random() < 0.9,
        famine=random.random() < 0.9,
        plague=random.random() < 0.9,
        opening_income=random.random() < 0.2,
        public_treasuries=random.random() < 0.2,
        banker_keeps_interest=random.random() < 0.2,
    )
    mix = MIXES[seed % len(MIXES)]
    return Game(tables, settings), {power: random.choice(mix) for power in tables.start}


def saved(value: object) -> bytes:
    return msgspec.json.encode(value, order="deterministic")


def faults(game: Game, styles: Styles, dice: Dice, years: int, tally: Counter[str]) -> list[str]:
    """What goes wrong in the first turn in which anything does."""
    before = None
    for count, sealed in enumerate(play_campaign(game, styles, dice, years)):
        found = broken(game, before, sealed)
        found += [f"{event} has no words" for event in sealed.events if not event.sentence()]
        if before:
            tally["turns"] += 1
            loaded = msgspec.json.decode(saved(before), type=State)
            found += ["the state changed when saved"] * (loaded != before)
            if count % REPLAY_EVERY == 0 and differs(sealed, play_turn(game, loaded, styles, dice)):
                found.append("the turn went otherwise from the saved state")
        if found:
            return [f"{sealed.turn}: {fault}" for fault in found]
        before = sealed.state
    tally["campaigns ended by the rules"] += sealed.state.over
    return []


def differs(one: Sealed, other: Sealed) -> bool:
    return saved(one) != saved(other)


def report(
    name: str, game: Game, styles: Styles, seed: int, years: int, tally: Counter[str]
) -> None:
    try:
        found = faults(game, styles, Dice(seed.to_bytes(32)), years, tally)
    except Exception:
        found = [traceback.format_exc(limit=-4)]
    tally.update({"campaigns": 1, "campaigns with a fault": int(bool(found))})
    for fault in found:
        print(f"{name}: {fault}", flush=True)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--first", type=int, default=0)
    parser.add_argument("--campaigns", type=int, default=200)
    parser.add_argument("--years", type=int, default=10)
    parser.add_argument("--no-century", action="store_true")
    options = parser.parse_args()
    tables = load_tables(bundled("data"))
    tally: Counter[str] = Counter()
    century: Counter[str] = Counter()
    for seed in range(options.first, options.first + options.campaigns):
        report(f"campaign {seed}", *drawn(tables, seed), seed, options.years, tally)
    print(", ".join(f"{count} {name}" for name, count in tally.items()))
    if not options.no_century:
        # An automa among random players soon wins, so caretakers keep this one going.
        styles = {power: ("caretaker", "random")[n % 2] for n, power in enumerate(tables.start)}
        report("the century", Game(tables, Settings(battles="dice")), styles, 100, 100, century)
        print(f"The century: {century['turns']} turns")
    return int(bool((tally + century)["campaigns with a fault"]))


if __name__ == "__main__":
    sys.exit(main())
