"""Many futures of the open turn, and what they come to."""

from collections import Counter, defaultdict
from functools import partial
from statistics import fmean, median_low

import pandas as pd
from msgspec import Struct
from msgspec.structs import astuple

from italianwars.analysis.balance import wilson
from italianwars.analysis.future import Future, Position, play_future, position
from italianwars.analysis.maps import shaded
from italianwars.analysis.outlook import DRAW, Fixture, Outlook
from italianwars.analysis.runs import Progress, run_all
from italianwars.analysis.study import share_of_win
from italianwars.core.calendar import Turn
from italianwars.views.scene import Scene

NOW = "now"
SEASONS_WORTH_A_POOL = 150  # below this, starting other processes takes longer than it saves


class Change(Struct, frozen=True):
    """A province's chance of leaving its `holder`, and who most often has it then; "" is nobody."""

    area: str
    holder: str
    chance: float
    taker: str


class Forecast(Struct, frozen=True):
    """A run whose game ends early stays as it ended."""

    outlook: Outlook
    turns: list[Turn]
    futures: list[Future]

    def at(self, turn: Turn) -> list[Position]:
        index = self.turns.index(turn)
        return [each.positions[min(index, len(each.positions) - 1)] for each in self.futures]

    def changes(self, turn: Turn) -> list[Change]:
        """Each province that is in other hands at a turn's end in any run, the likeliest first."""
        ends, found = self.at(turn), []
        for area in self.outlook.game.tables.board.provinces:
            holder = self.outlook.state.control.get(area, "")
            takers = Counter(end.control.get(area, "") for end in ends)
            del takers[holder]
            if takers:
                chance = takers.total() / len(ends)
                found.append(Change(area, holder, chance, takers.most_common(1)[0][0]))
        return sorted(found, key=lambda change: -change.chance)

    def scene(self, turn: Turn) -> Scene:
        chances = {change.area: change.chance for change in self.changes(turn)}
        at, label = (self.outlook.game, self.outlook.state), "Chance of changing hands"
        return shaded(*at, "Forecast", f"To the end of {turn}", label, chances)

    def by_run(self) -> pd.DataFrame:
        """A row for each turn, run and power in the game, beginning with the turn NOW."""
        now = position(self.outlook.game, self.outlook.state)
        ends = {NOW: [now] * len(self.futures)} | {x.slug: self.at(x) for x in self.turns}
        rows = [
            (turn, run, power, end.florins[power], end.points[power])
            for turn, positions in ends.items()
            for run, end in enumerate(positions)
            for power in self.outlook.state.powers
        ]
        frame = pd.DataFrame(rows, columns=["turn", "run", "power", "florins", "victory_points"])
        return frame.astype({"turn": pd.CategoricalDtype(list(ends), ordered=True)})

    def by_power(self) -> pd.DataFrame:
        """Each power's chance to `win` if the game ends with the last turn; a tie is shared."""
        ends, rows = self.at(self.turns[-1]), []
        for power in self.outlook.state.powers:
            win = fmean(share_of_win(end.points, power) for end in ends)
            points = fmean(end.points[power] for end in ends)
            florins = median_low(end.florins[power] for end in ends)
            rows.append((power, win, *wilson(win, len(ends)), points, florins))
        rows.sort(key=lambda row: (-row[1], -row[4]))
        columns = ["power", "win", "low", "high", "victory_points", "florins"]
        return pd.DataFrame(rows, columns=columns)

    def by_province(self) -> pd.DataFrame:
        """The `changes` at the end of each turn."""
        rows = [(turn.slug, *astuple(x)) for turn in self.turns for x in self.changes(turn)]
        turns = pd.CategoricalDtype([turn.slug for turn in self.turns], ordered=True)
        frame = pd.DataFrame(rows, columns=["turn", *Change.__struct_fields__])
        words = dict.fromkeys(("area", "holder", "taker"), "str")
        return frame.astype({"turn": turns, **words, "chance": "float64"})

    def by_battle(self) -> pd.DataFrame:
        """Each result of the open turn's battles: its `chance`, if the battle is `fought`."""
        rows = [
            (number, name, won.total() / len(self.futures), winner, won[winner] / won.total())
            for number, ((name, sides), won) in enumerate(self.battles().items(), 1)
            for winner in (*sides, DRAW)
        ]
        frame = pd.DataFrame(rows, columns=["number", "battle", "fought", "winner", "chance"])
        words = {"battle": "str", "winner": "str"}
        return frame.astype({"number": "int64", "fought": "float64", "chance": "float64", **words})

    def battles(self) -> dict[Fixture, Counter[str]]:
        """The open turn's battles, the most often fought first, with the count of each result."""
        results: dict[Fixture, Counter[str]] = defaultdict(Counter)
        for future in self.futures:
            for fixture, winner in future.battles.items():
                results[fixture][winner] += 1
        return dict(sorted(results.items(), key=lambda item: (-item[1].total(), item[0])))

    def misfits(self) -> Counter[str]:
        return Counter(line for future in self.futures for line in future.misfits)

    def notes(self) -> list[str]:
        return [
            f"gm.txt, '{line}': it did not fit {count} of the runs, and was left out of them."
            for line, count in self.misfits().items()
        ]


def forecast(
    outlook: Outlook,
    runs: int,
    years: int,
    workers: int | None = None,
    progress: Progress | None = None,
) -> Forecast:
    """Play to the end of so many years, of which the present is the first."""
    turns, settings = [outlook.state.turn], outlook.game.settings
    last_year = turns[0].year + years - 1
    last_year = max(min(last_year, settings.last_year or last_year), turns[0].year)
    while (turn := turns[-1].next(settings.seasons)).year <= last_year:
        turns.append(turn)
    if workers is None and runs * len(turns) <= SEASONS_WORTH_A_POOL:
        workers = 1
    futures = run_all(partial(play_future, outlook, last_year), runs, workers, progress)
    return Forecast(outlook, turns, futures)
