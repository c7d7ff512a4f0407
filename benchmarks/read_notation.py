"""Times the notation's readers: `python benchmarks/read_notation.py`."""

import timeit
from collections.abc import Callable
from functools import partial
from time import process_time

from italianwars.bundled import bundled
from italianwars.core.dice import Dice
from italianwars.core.game import Game
from italianwars.core.settings import Settings
from italianwars.game_data import load_tables
from italianwars.reading.orders import read_unit_order
from italianwars.reading.printed import printed_by_form
from italianwars.reading.returns import read_return
from italianwars.season import set_up

MOVES = """A Austria - Carinthia
A Bari - Aquila
A Messina H
A Trent - Milan
A Tyrolea S A Trent - Milan
F Naples - Tyrrhenian Sea
F Palermo - Gulf of Naples
"""
RETURNS = {
    "7 printed unit orders": MOVES,
    "10 printed lines": MOVES + "retreat A Trent: Verona, garrison\ngive Venice 50f\ndiscard 12",
    "10 lines as people type": MOVES.lower().replace(" - ", "->")
    + "Trento retreats to Ver\nPlease pay the Venetians half a ducat\nCheers, Max",
}
HOSTILE = {
    "one line of 10 MB": "A Turin - " * 1_000_000,
    "1,000,000 lines": "A Turin H\n" * 1_000_000,
    "long lists of doubtful names": ("retreat Tre: " + "Car, Sal, Pis, " * 45 + "?\n") * 2_000,
    "long lines of misspelt words": ("A Milna suports Floernce " * 70 + "\n") * 2_000,
    "long lists of doubtful units": ("Tre, Car, Sal, " * 45 + "holdz\n") * 2_000,
    "short lines that cannot be read": "A Pis Car Tre Sal\n" * 2_000,
}


def fastest(call: Callable[[], object], number: int) -> float:
    """Seconds of processor time for one call: the best of seven batches."""
    return min(timeit.repeat(call, timer=process_time, number=number, repeat=7)) / number


def main() -> None:
    game = Game(load_tables(bundled("data")), Settings())
    state = set_up(game, Dice(bytes(32))).state
    board, lines = game.tables.board, MOVES.splitlines()
    each = fastest(lambda: [read_unit_order(x, board, state.powers) for x in lines], 2_000)
    print(f"read_unit_order, a printed line: {each / len(lines) * 1e6:.1f} µs")
    for name, text in RETURNS.items():
        seconds = fastest(partial(read_return, text, game, state, "Imperial"), 200)
        print(f"read_return, {name}: {seconds * 1e3:.3f} ms")

    def first_time() -> None:
        printed_by_form.cache_clear()
        read_return(RETURNS["10 printed lines"], game, state, "Imperial")

    print(
        f"read_return, 10 printed lines never seen before: {fastest(first_time, 200) * 1e3:.3f} ms"
    )
    for name, text in HOSTILE.items():
        start = process_time()
        read_return(text, game, state, "Imperial")
        print(f"read_return, {name}: {process_time() - start:.2f} s")


if __name__ == "__main__":
    main()
