"""What a turn asks, and how its Returns read."""

from collections.abc import Iterable

import pandas as pd
from msgspec.structs import astuple

from italianwars.campaign.frames.columns import frame_of, typed
from italianwars.campaign.results import OrderLine
from italianwars.core.battlefield import ReadyBattle
from italianwars.core.questions import Question
from italianwars.rules.battles.losses import stands_fielded


def questions(asked: Iterable[Question]) -> pd.DataFrame:
    rows = (
        (each.name, each.prompt, " | ".join(each.choices), each.asked_of or "", each.rule)
        for each in asked
    )
    return frame_of(rows, typed("name prompt choices asked_of rule"))


def orders(lines: Iterable[OrderLine]) -> pd.DataFrame:
    return frame_of(map(astuple, lines), typed("power line:int typed order status note"))


def tabletop(ready: Iterable[ReadyBattle]) -> pd.DataFrame:
    rows = (
        (
            x.sheet.name,
            each.force.power,
            str(each.force),
            each.role,
            each.edge,
            each.arrives,
            each.force.points,
            sum(map(stands_fielded, each.force.troops)),
            each.side,
        )
        for x in ready
        if not x.only_if
        for each in x.scenario.entries
    )
    return frame_of(
        rows, typed("battle power unit role edge arrives:int points:int stands:int side")
    )
