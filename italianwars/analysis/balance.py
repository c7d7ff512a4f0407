"""A study's games summed up by power, with 95% intervals."""

from collections.abc import Iterable, Iterator
from math import sqrt
from os import PathLike
from statistics import NormalDist, fmean, stdev
from typing import NamedTuple

from msgspec.structs import asdict

from italianwars.analysis.study import Fate
from italianwars.bundled import bundled
from italianwars.campaign.folder import Folder
from italianwars.campaign.settings import read_assignments
from italianwars.core.game import Game
from italianwars.core.settings import Settings
from italianwars.game_data import load_game

Z = NormalDist().inv_cdf(0.975)
SHARES = {"wins": "win", "survival": "survived", "solvency": "solvent"}
POINTS = "victory points"


class Estimate(NamedTuple):
    """A power's `mean`, between `low` and `high`."""

    power: str
    measure: str
    mean: float
    low: float
    high: float

    def __str__(self) -> str:
        if self.measure == POINTS:
            return f"{self.mean:.1f} ({self.low:.1f}-{self.high:.1f})"
        return f"{self.mean:.0%} ({100 * self.low:.0f}-{100 * self.high:.0f})"


def game_for(campaign: str | PathLike[str] | None, assignments: Iterable[str] = ()) -> Game:
    """A campaign's tables and settings, or else the starter's, changed by ``KEY=VALUE`` texts."""
    folder = None if campaign is None else Folder.open(campaign)
    own = asdict(folder.config().settings if folder else Settings())
    written = (f"{key}={','.join(x) if isinstance(x, tuple) else x}" for key, x in own.items())
    settings = read_assignments([*written, *assignments])
    return load_game(folder.data if folder else bundled("data"), settings)


def wilson(share: float, games: int) -> tuple[float, float]:
    """Wilson's score interval, which stays honest at 0% and 100%."""
    prior = Z * Z / games
    middle = (share + prior / 2) / (1 + prior)
    reach = Z * sqrt(share * (1 - share) / games + prior / (4 * games)) / (1 + prior)
    return max(min(middle - reach, share), 0), min(max(middle + reach, share), 1)


def summary(fates: Iterable[Fate]) -> list[Estimate]:
    by_power: dict[str, list[Fate]] = {}
    for fate in fates:
        by_power.setdefault(fate.power, []).append(fate)
    return [Estimate(power, *row) for power, own in by_power.items() for row in _measures(own)]


def _measures(fates: list[Fate]) -> Iterator[tuple[str, float, float, float]]:
    for measure, field in SHARES.items():
        share = fmean(getattr(fate, field) for fate in fates)
        yield measure, share, *wilson(share, len(fates))
    points = [fate.victory_points for fate in fates]
    reach = Z * stdev(points) / sqrt(len(points)) if points[1:] else 0
    yield POINTS, fmean(points), max(fmean(points) - reach, 0), fmean(points) + reach


def in_words(summed: Iterable[Estimate]) -> list[tuple[str, ...]]:
    """A summary as a table to read: headings, then a row for each power, most wins first."""
    by_power: dict[str, list[Estimate]] = {}
    for each in summed:
        by_power.setdefault(each.power, []).append(each)
    ranked = sorted(by_power.values(), key=lambda own: (-own[0].mean, -own[-1].mean, own[0].power))
    return [("power", *SHARES, POINTS), *((own[0].power, *map(str, own)) for own in ranked)]
