"""Time `adjudicate` against the `diplomacy` package on the same turns, and compare the results.

    pip install diplomacy==1.1.2
    python benchmarks/adjudicate.py [--turns N]

That package is under the AGPL. It is a peer to measure against, and no dependency of the product.
"""

import argparse
import gc
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from time import process_time

import diplomacy
from adjudicate_rules import Claim
from adjudicate_turns import POWERS, as_text, crowded_turn
from msgspec.structs import replace

from italianwars import Board, adjudicate
from italianwars.core.battles import Battle, Verdict
from italianwars.rules.movement.convoys import Convoy
from italianwars.rules.movement.events import Reason
from italianwars.rules.movement.orders import Advance, Hold, UnitOrder
from italianwars.rules.movement.supports import Support
from italianwars.sandbox import Adjudication, judge

Turn = dict[str, list[UnitOrder]]
Outcome = tuple[set[str], set[str]]  # the areas of the units that moved, and of those dislodged

BATCH = 25
SAME = "come out the same"
PEER_WRONG = "differ, and only the peer's outcome breaks the equations of the rules"
UNEXPLAINED = "differ otherwise"


class Peer:
    """The other package, with this board as a custom map."""

    def __init__(self, board: Board, folder: Path) -> None:
        self.codes = {
            name: f"Q{n // 26 + 65:c}{n % 26 + 65:c}" for n, name in enumerate(board.areas)
        }
        self.names = {code: name for name, code in self.codes.items()}
        path = folder / "italy.map"
        path.write_text(self._map(board), encoding="utf-8")
        self.map_name = str(path)

    def _map(self, board: Board) -> str:
        lines = [f"Area{code} = {code}" for code in self.names]
        for name, area in board.areas.items():
            terrain = {"land": "LAND", "coast": "COAST", "sea": "WATER"}[area.kind]
            abuts = (self._abut(board, name, other) for other in board.neighbours[name])
            lines.append(f"{terrain} {self.codes[name]} ABUTS {' '.join(abuts)}")
        for n, (power, home) in enumerate(zip(POWERS, self.names, strict=False)):
            lines.append(f"{power.upper()} ({power}:{n + 65:c}) {home}")
        return "\n".join(lines) + "\n"

    def _abut(self, board: Board, name: str, other: str) -> str:
        """Lower case marks a border between coasts that no fleet can pass."""
        coasts = board.areas[name].kind == board.areas[other].kind == "coast"
        barred = coasts and other not in board.reach["F"][name]
        return self.codes[other].lower() if barred else self.codes[other]

    def text(self, order: UnitOrder, board: Board) -> str:
        code = self.codes
        unit = f"{order.unit.kind} {code[order.unit.area]}"
        if isinstance(order, Advance):
            by_sea = order.via_convoy or order.to not in board.neighbours[order.unit.area]
            return f"{unit} - {code[order.to]}" + " VIA" * by_sea
        if isinstance(order, Support):
            to = f" - {code[order.to]}" if order.to else ""
            return f"{unit} S {order.supported.kind} {code[order.supported.area]}{to}"
        if isinstance(order, Convoy):
            return f"{unit} C A {code[order.army.area]} - {code[order.to]}"
        return f"{unit} H"

    def set_out(self, texts: dict[str, list[str]]) -> diplomacy.Game:
        game = diplomacy.Game(map_name=self.map_name, rules=["DONT_SKIP_PHASES"])
        for power, orders in texts.items():
            game.set_units(power.upper(), [order[:5] for order in orders], reset=True)
        return game

    @staticmethod
    def play(game: diplomacy.Game, texts: dict[str, list[str]]) -> None:
        for power, orders in texts.items():
            game.set_orders(power.upper(), orders)
        game.process()

    def outcome(self, game: diplomacy.Game, turn: Turn) -> Outcome:
        said = game.result_history.last_value()
        notes = {self.names[unit[2:5]]: list(map(str, said[unit])) for unit in said}
        advances = (o for orders in turn.values() for o in orders if isinstance(o, Advance))
        moved = {order.unit.area for order in advances if not notes[order.unit.area]}
        return moved, {area for area in notes if "dislodged" in notes[area]}


def without_known_fault(turn: Turn) -> Turn:
    """The peer counts a power's support against its own unit where a convoy is involved.

    Such a support becomes a hold.
    """
    owner = {order.unit.area: power for power, orders in turn.items() for order in orders}
    convoys = [order for orders in turn.values() for order in orders if isinstance(order, Convoy)]
    armies, fleets = {each.army for each in convoys}, {each.unit.area for each in convoys}

    def spared(power: str, order: UnitOrder) -> UnitOrder:
        if isinstance(order, Support) and order.to and owner.get(order.to) == power:
            return Hold(order.unit) if order.supported in armies or order.to in fleets else order
        return order

    return {power: [spared(power, order) for order in orders] for power, orders in turn.items()}


def occupant_wins(battle: Battle) -> Verdict:
    return Verdict(max(battle.sides, key=lambda side: side.occupant).power)


def timed(seconds: dict[str, float], name: str, work: Callable[[], object]) -> None:
    gc.collect()  # so that neither pays for the other's garbage
    start = process_time()
    work()
    seconds[name] = seconds.get(name, 0) + process_time() - start


def our_outcome(result: Adjudication) -> Outcome:
    results = [each for results in result.orders.values() for each in results]
    moved = {each.order.unit.area for each in results if each.reason is Reason.MOVED}
    return moved, {unit.area for units in result.dislodged.values() for unit in units}


def compare(board: Board, peer: Peer, seeds: range, seconds: dict[str, float]) -> list[str]:
    """Play a batch of turns with both, and say of each how the two compare."""
    turns = [without_known_fault(crowded_turn(board, seed)) for seed in seeds]
    ours = [as_text(turn) for turn in turns]
    theirs = [
        {power: [peer.text(order, board) for order in orders] for power, orders in turn.items()}
        for turn in turns
    ]
    games = [(peer.set_out(texts), texts) for texts in theirs]  # not timed, though ours is
    results: list[Adjudication] = []
    timed(seconds, "diplomacy", lambda: [peer.play(*game) for game in games])
    timed(seconds, "adjudicate", lambda: results.extend(adjudicate(board, text) for text in ours))
    timed(seconds, "with battles", lambda: [judge(board, text, occupant_wins) for text in ours])
    return [
        arbitrate(board, turn, our_outcome(result), peer.outcome(game, turn))
        for turn, result, (game, _) in zip(turns, results, games, strict=True)
    ]


def arbitrate(board: Board, turn: Turn, ours: Outcome, theirs: Outcome) -> str:
    if ours == theirs:
        return SAME
    if Claim(board, turn, *ours).holds() and not Claim(board, turn, *theirs).holds():
        return PEER_WRONG
    return UNEXPLAINED


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--turns", type=int, default=1000)
    turns = parser.parse_args().turns
    italy = Board.load()  # the peer knows no straits
    board = Board(italy.areas.values(), [replace(border, guard="") for border in italy.borders])
    seconds: dict[str, float] = {}
    found = []
    with tempfile.TemporaryDirectory() as folder:
        peer = Peer(board, Path(folder))
        compare(board, peer, range(turns, turns + BATCH), {})  # both warm up
        gc.freeze()
        for first in range(0, turns, BATCH):  # by turns, so that both feel the same machine
            found += compare(board, peer, range(first, min(first + BATCH, turns)), seconds)
    for name, total in seconds.items():
        print(f"{name:>12}: {1000 * total / turns:.2f} ms of CPU for a turn of 40 units")
    ratio = seconds["diplomacy"] / seconds["adjudicate"]
    print(f"adjudicate is {ratio:.1f} times as fast")
    print(f"{found.count(SAME)} of {turns} turns {SAME}")
    for kind in (PEER_WRONG, UNEXPLAINED):
        seeds = [seed for seed, each in enumerate(found) if each == kind]
        print(f"{len(seeds)} {kind}; seeds {seeds}")
    return int(UNEXPLAINED in found or ratio < 10)


if __name__ == "__main__":
    sys.exit(main())
