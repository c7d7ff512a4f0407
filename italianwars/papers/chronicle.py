"""The whole campaign as one web page for the players, made from public facts alone."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import Path

import pandas as pd
from msgspec import Struct

from italianwars.analysis.runs import Progress
from italianwars.campaign import files
from italianwars.campaign.folder import Folder
from italianwars.campaign.frames import Frames
from italianwars.campaign.open_turn import OpenTurn
from italianwars.campaign.results import Results
from italianwars.core.calendar import Turn
from italianwars.core.dice import Roll
from italianwars.core.events import Event
from italianwars.core.state import State
from italianwars.errors import InputError, Problem
from italianwars.papers.templates import template
from italianwars.plots.accessor import CampaignPlots
from italianwars.plots.canvas import chart_axes, chart_png
from italianwars.plots.map import map_png
from italianwars.rules.church.bans import BanLifted
from italianwars.rules.church.excommunication import Excommunicated
from italianwars.rules.plots.assassination import RulerAttacked
from italianwars.rules.succession import RulerDied
from italianwars.rules.treaties import PactMade
from italianwars.views.honours import Honour, honour_roll
from italianwars.views.notices import HEADLINES
from italianwars.views.scenes import position_scene

NAME = "chronicle.html"
MOST_MAPS, MAP_WIDTH = 40, 1200  # so that it can go by e-mail

_COURT: list[type[Event]] = [RulerDied, RulerAttacked, Excommunicated, BanLifted, PactMade]
_MEMORABLE = {kind.__name__ for kind in (*HEADLINES, *_COURT)}
_OPEN_ROLLS = ("battle ", "famine", "plague")  # the names of others may tell a secret


class ChronicleTurn(Struct, frozen=True):
    """`news` is what will be remembered; `record` is every public sentence, by topic."""

    turn: Turn
    news: list[str]
    record: dict[str, list[str]]


class Rank(Struct, frozen=True):
    place: int
    power: str
    provinces: int
    prestige: int
    victory_points: int
    eliminated: bool


def write_chronicle(folder: Folder, progress: Progress) -> Path:
    """Put the chronicle, as far as the turns are sealed, in the outbox."""
    path = folder.outbox / NAME
    files.write_whole(path, chronicle(folder, progress).encode())
    return path


def chronicle(folder: Folder, progress: Progress) -> str:
    if not folder.sealed():
        what = "no turn is sealed, so there is nothing to tell."
        raise InputError(Problem(folder.root.name, what, "Run the first turn."))
    now = OpenTurn(folder)
    frames = Frames.of(folder)
    past, turns = frames.past, frames.history.groupby("turn", observed=True)
    ranks = {str(turn): _ranks(rows) for turn, rows in turns}
    seasons = [_season(results) for results in past[1:]]
    years = [list(year) for _, year in groupby(seasons, lambda season: season.turn.year)]
    return template("chronicle.html").render(
        campaign=now.config.name,
        players={power: player.name for power, player in now.config.players.items()},
        over=now.before.over,
        years=years,
        last=seasons[-1].turn,
        ranks=ranks,
        honours=honour_roll(_public_honours(past[1:], now.before)),
        maps=_maps(folder, past, progress),
        charts=_charts(CampaignPlots(frames)),
        pledge=now.dice.pledge,
        seed=folder.seed().hex() if now.before.over else "",
        example=_open_roll(past[1:]) if now.before.over else None,
    )


def _public_honours(turns: Sequence[Results], now: State) -> Iterator[Honour]:
    """Who commanded is public. Who else was there is told once that year's lists are past."""
    for results in turns:
        is_past = now.over or Turn.from_slug(results.name).year < now.turn.year
        yield from (each for each in results.honours() if is_past or each.commanded)


def _season(results: Results) -> ChronicleTurn:
    public = [event for event in results.events() if event.public]
    record: dict[str, list[str]] = {}
    for event in public:
        record.setdefault(event.topic, []).append(event.sentence)
    news = [event.sentence for event in public if event.kind in _MEMORABLE]
    return ChronicleTurn(Turn.from_slug(results.name), news, record)


def _ranks(rows: pd.DataFrame) -> list[Rank]:
    """One turn of the history, the leader first. Its treasuries and debts go no further."""
    rows = rows.assign(place=rows["victory_points"].rank(method="min", ascending=False).astype(int))
    table = rows.sort_values("place", kind="stable")[list(Rank.__struct_fields__)]
    return [Rank(*row) for row in table.itertuples(index=False)]


def _charts(plots: CampaignPlots) -> dict[str, bytes]:
    public = (plots.victory_points, plots.provinces, plots.prestige)
    drawn = (plot(ax=chart_axes()) for plot in public)
    return {axes.get_title("left"): chart_png(axes) for axes in drawn}


def _maps(folder: Folder, past: Sequence[Results], progress: Progress) -> dict[str, bytes]:
    """The opening, and each turn; or, of a long campaign, evenly spaced turns to the last."""
    step = -(-len(past[1:]) // MOST_MAPS)
    start = past[0].state()
    game = folder.record(start.turn).game()
    opening = position_scene(game, start, str(start.turn), "The opening position")
    scenes = {"The opening": opening} | {
        str(Turn.from_slug(results.name)): results.scene() for results in past[:0:-step][::-1]
    }
    drawn: dict[str, bytes] = {}
    progress(0, len(scenes))
    for title, scene in scenes.items():
        drawn[title] = map_png(scene, folder.map, width=MAP_WIDTH)
        progress(len(drawn), len(scenes))
    return drawn


def _open_roll(turns: Sequence[Results]) -> tuple[Turn, Roll] | None:
    """A roll that everyone saw, to try the check on."""
    rolls = (
        (Turn.from_slug(results.name), roll)
        for results in turns
        for roll in results.rolls()
        if roll.name.startswith(_OPEN_ROLLS) and not roll.entered
    )
    return next(rolls, None)
