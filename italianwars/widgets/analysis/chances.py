"""Exact odds: a calculator, and the maps of famine and plague."""

from functools import cache

from ipywidgets import DOMWidget, IntSlider, ToggleButtons

from italianwars.analysis.maps import risk_scene
from italianwars.analysis.odds import DISASTERS, THROWS, odds_table
from italianwars.campaign.open_turn import OpenTurn
from italianwars.core.english import apportioned
from italianwars.core.game import Game
from italianwars.widgets.analysis.parts import map_picture
from italianwars.widgets.common import Page, column, macros, row, styled, text


def calculator(page: Page, game: Game) -> DOMWidget:
    return row(*(_throw(page, game, name) for name in THROWS), classes="throws")


def _throw(page: Page, game: Game, name: str) -> DOMWidget:
    throw, answer = THROWS[name], text()
    dials = {
        key: styled(IntSlider(usual, min=least, max=most, description=label), "dial")
        for key, (label, least, usual, most) in throw.dials.items()
    }

    def work_out() -> None:
        table = odds_table(game, name, **{key: dial.value for key, dial in dials.items()})
        cases = {
            case: list(rows.assign(per_mille=apportioned(list(rows["chance"]), 1000)).itertuples())
            for case, rows in table.groupby("case", sort=False)
        }
        answer.value = str(macros("analysis").odds(cases))

    page.keep_up(work_out, *dials.values())
    title = text(macros("analysis").throw(throw.title, throw.rule))
    return column(title, *dials.values(), answer, classes="card throw")


def risk_maps(page: Page, turn: OpenTurn) -> DOMWidget:
    choice = styled(ToggleButtons(options={x.capitalize(): x for x in DISASTERS}), "views")
    atlas, listed = text(classes="atlas large"), text(classes="list")

    @cache
    def drawn(disaster: str) -> tuple[str, str]:
        game, state = turn.game, turn.before
        risks, in_play = odds_table(game, disaster).itertuples(), getattr(game.settings, disaster)
        words = macros("analysis").risks(risks, state.control, disaster, in_play)
        return str(map_picture(turn.folder, risk_scene(game, state, disaster))), str(words)

    def show() -> None:
        atlas.value, listed.value = drawn(choice.value)

    page.keep_up(show, choice)
    return row(atlas, column(choice, listed, classes="card grow answer"), classes="top")
