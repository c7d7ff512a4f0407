"""Studies of several lists of settings, in one frame."""

from collections.abc import Iterable, Mapping
from os import PathLike

import pandas as pd

from italianwars.analysis.balance import Estimate, game_for, summary
from italianwars.analysis.runs import Progress, check_counts
from italianwars.analysis.study import study
from italianwars.core.game import Game
from italianwars.errors import InputError, Problem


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
    rows = [
        (*measure, name)
        for name, game in chosen.items()
        for measure in summary(study(game, games, years, 0, workers, progress).fates)
    ]
    return pd.DataFrame(rows, columns=[*Estimate._fields, "variant"])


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
