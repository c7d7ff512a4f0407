"""Measure the automa against a holding and a random player, in each seat, among random rivals.

python benchmarks/automa.py [--first-seed N] [--seeds N]
"""

import argparse
import sys
from collections import deque
from statistics import mean

from italianwars.automa.games import Styles, play_campaign
from italianwars.bundled import bundled
from italianwars.core.dice import Dice
from italianwars.core.game import Game
from italianwars.core.settings import Settings
from italianwars.core.state import State
from italianwars.core.units import AUTONOMOUS
from italianwars.game_data import load_tables
from italianwars.rules.victory import victory_points

YEARS = 5
SHARE, MARGIN = 0.9, 1.25

Scores = tuple[int, int, int]  # the automa's, the holder's and the random player's


def ending(game: Game, styles: Styles, seed: int) -> State:
    return deque(play_campaign(game, styles, Dice(seed.to_bytes(32)), YEARS), maxlen=1)[0].state


def summary(name: str, games: list[Scores]) -> tuple[float, float]:
    """Print a row; return the share of games not beaten, and the ratio to the better mean."""
    ours, held, chanced = (mean(column) for column in zip(*games, strict=True))
    share = mean(first >= max(others) for first, *others in games)
    ratio = ours / max(held, chanced, 0.1)
    print(f"{name:<17}{ours:8.1f}{held:8.1f}{chanced:8.1f}{share:10.1%}{ratio:8.2f}")
    return share, ratio


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--first-seed", type=int, default=1)
    parser.add_argument("--seeds", type=int, default=10)
    options = parser.parse_args()
    game = Game(load_tables(bundled("data")), Settings(battles="dice"))
    seats: dict[str, list[Scores]] = {x: [] for x in game.tables.start if x != AUTONOMOUS}
    defaults = 0
    for seed in range(options.first_seed, options.first_seed + options.seeds):
        chanced = victory_points(game, ending(game, "random", seed))
        for seat, games in seats.items():
            ours, held = (
                ending(game, dict.fromkeys(seats, "random") | {seat: style}, seed)
                for style in ("automa", "hold")
            )
            scores = victory_points(game, ours)[seat], victory_points(game, held)[seat]
            games.append((*scores, chanced[seat]))
            defaults += seat in ours.defaulters
    print(f"{'':<17}{'automa':>8}{'hold':>8}{'random':>8}{'unbeaten':>10}{'ratio':>8}")
    for seat, games in seats.items():
        summary(seat, games)
    share, ratio = summary("All", [each for games in seats.values() for each in games])
    print(f"The automa defaulted in {defaults} of {len(seats) * options.seeds} games.")
    return int(share < SHARE or ratio < MARGIN)


if __name__ == "__main__":
    sys.exit(main())
