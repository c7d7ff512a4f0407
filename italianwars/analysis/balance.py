"""A study's games summed up by power, with 95% intervals."""

from collections.abc import Iterable, Iterator, Mapping
from math import sqrt
from os import PathLike
from statistics import NormalDist, fmean, stdev

import pandas as pd
from msgspec.structs import asdict

from italianwars.analysis.runs import Progress, check_counts
from italianwars.analysis.study import Fate, study
from italianwars.bundled import bundled
from italianwars.campaign.folder import Folder
from italianwars.campaign.settings import read_assignments
from italianwars.core.game import Game
from italianwars.core.settings import Settings
from italianwars.errors import InputError, Problem
from italianwars.game_data import load_game

Z = NormalDist().inv_cdf(0.975)
SHARES = {"wins": "win", "survival": "survived", "solvency": "solvent"}
POINTS = "victory points"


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


def summary(fates: Iterable[Fate]) -> pd.DataFrame:
    """A row for each power and measure: its `mean`, between `low` and `high`."""
    by_power: dict[str, list[Fate]] = {}
    for fate in fates:
        by_power.setdefault(fate.power, []).append(fate)
    rows = [(power, *row) for power, own in by_power.items() for row in _measures(own)]
    return pd.DataFrame(rows, columns=["power", "measure", "mean", "low", "high"])


def _measures(fates: list[Fate]) -> Iterator[tuple[str, float, float, float]]:
    for measure, field in SHARES.items():
        share = fmean(getattr(fate, field) for fate in fates)
        yield measure, share, *wilson(share, len(fates))
    points = [fate.victory_points for fate in fates]
    reach = Z * stdev(points) / sqrt(len(points)) if points[1:] else 0
    yield POINTS, fmean(points), max(fmean(points) - reach, 0), fmean(points) + reach


def in_words(summed: pd.DataFrame) -> pd.DataFrame:
    """A summary as a table to read, with a row for each power and the most wins first."""

    def written(measure: str, mean: float, low: float, high: float) -> str:
        if measure == POINTS:
            return f"{mean:.1f} ({low:.1f}-{high:.1f})"
        return f"{mean:.0%} ({100 * low:.0f}-{100 * high:.0f})"

    figures = summed[["measure", "mean", "low", "high"]].itertuples(index=False)
    words = summed.assign(words=[written(*row) for row in figures])
    table = words.pivot(index="power", columns="measure", values="words")[[*SHARES, POINTS]]
    means = summed.pivot(index="power", columns="measure", values="mean")
    order = means.sort_values(["wins", POINTS], ascending=False).index
    return table.loc[order].rename_axis(index=None, columns=None)


def compare(
    variants: Mapping[str, Iterable[str]],
    games: int,
    years: int,
    campaign: str | PathLike[str] | None = None,
    workers: int | None = None,
    progress: Progress | None = None,
) -> pd.DataFrame:
    """The `summary` of each named list of settings, under a `variant` column. All share dice."""
    check_counts("compare", games=games, years=years)
    chosen = _games(variants, campaign)
    summaries = [
        summary(study(game, games, years, 0, workers, progress).fates).assign(variant=name)
        for name, game in chosen.items()
    ]
    return pd.concat(summaries, ignore_index=True)


def _games(
    variants: Mapping[str, Iterable[str]], campaign: str | PathLike[str] | None
) -> dict[str, Game]:
    """Raises InputError with all that is wrong in every variant, before any is played."""
    if not isinstance(variants, Mapping) or not variants:
        remedy = 'Write such as {"No cards": ["cards=off"]}.'
        raise InputError(Problem("compare", "it needs variants, each with a name.", remedy))
    game_for(campaign)  # a fault of the campaign's own is no variant's
    games, problems = {}, []
    for name, settings in variants.items():
        try:
            games[name] = game_for(campaign, _assignments(settings))
        except InputError as error:
            problems += [Problem(f"Variant '{name}'", x.what, x.remedy) for x in error.problems]
    if problems:
        raise InputError(*problems)
    return games


def _assignments(settings: object) -> list[str]:
    """A list of ``KEY=VALUE``, though one alone may lack its brackets, and a dict will do."""
    if isinstance(settings, Mapping):
        return [f"{key}={value}" for key, value in settings.items()]
    if isinstance(settings, Iterable) and not isinstance(settings, str):
        return [str(each) for each in settings]
    return [str(settings)] if settings else []
