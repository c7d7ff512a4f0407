"""Time a whole season with automa orders against the `diplomacy` package's bare movement turn.

pip install diplomacy==1.1.2
python benchmarks/season.py [--games N]
"""

import argparse
import gc
import sys
import tempfile
from collections import Counter
from pathlib import Path
from time import process_time

from adjudicate import Peer, timed, without_known_fault
from adjudicate_turns import crowded_turn
from msgspec.structs import astuple, replace

from italianwars import Board
from italianwars.automa.games import all_returns, play_turn
from italianwars.bundled import bundled
from italianwars.core.dice import Dice
from italianwars.core.game import Game
from italianwars.core.returns import Return
from italianwars.core.settings import Settings
from italianwars.game_data import load_tables
from italianwars.season import set_up

TURNS = 20
LIMIT = 2


def our_turns(game: Game, seed: int, tally: Counter[str], seconds: dict[str, float]) -> None:
    """Five years of one campaign. A season's time includes its runs again after questions."""
    dice = Dice(seed.to_bytes(32))
    state = set_up(game, dice).state
    gc.collect()
    for _ in range(TURNS):
        tally.update(turns=1, units=len(state.units()), powers=len(state.powers))
        start = process_time()
        sent = all_returns(game, state, "automa", dice)
        returns = [Return(*astuple(x)[:5]) for x in sent]  # as text, so that they must be read
        written = process_time()
        state = play_turn(game, state, "automa", dice, returns).state
        seconds["season"] += process_time() - written
        seconds["writing"] += written - start


def peer_turns(peer: Peer, board: Board, seed: int, seconds: dict[str, float]) -> None:
    """As many crowded turns of 40 units. Setting them out is not timed."""
    turns = (without_known_fault(crowded_turn(board, TURNS * seed + n)) for n in range(TURNS))
    texts = [
        {power: [peer.text(order, board) for order in orders] for power, orders in turn.items()}
        for turn in turns
    ]
    games = [(peer.set_out(each), each) for each in texts]
    timed(seconds, "peer", lambda: [peer.play(*game) for game in games])


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=30)
    games = parser.parse_args().games
    game = Game(load_tables(bundled("data")), Settings(battles="dice"))
    italy = game.tables.board  # the peer knows no straits
    board = Board(italy.areas.values(), [replace(border, guard="") for border in italy.borders])
    with tempfile.TemporaryDirectory() as folder:
        peer = Peer(board, Path(folder))
        for seeds in (range(games, games + 2), range(games)):  # the first pass warms both up
            tally: Counter[str] = Counter()
            seconds = dict.fromkeys(("peer", "season", "writing"), 0.0)
            for seed in seeds:  # by turns, so that both feel the same machine
                our_turns(game, seed, tally, seconds)
                peer_turns(peer, board, seed, seconds)
            gc.freeze()
    turns = tally["turns"]
    units, powers = tally["units"] / turns, tally["powers"] / turns
    print(f"{turns} seasons, with a mean of {units:.0f} units and {powers:.1f} powers")
    for name, total in seconds.items():
        print(f"{name:>8}: {1000 * total / turns:.2f} ms of CPU a turn")
    alone = seconds["season"] / seconds["peer"]
    both = alone + seconds["writing"] / seconds["peer"]
    print(f"A season costs {alone:.2f} of the peer's turns, or {both:.2f} with the writing.")
    return int(both > LIMIT)


if __name__ == "__main__":
    sys.exit(main())
