"""A campaign on disk, and a Desk worked without a browser."""

from ipywidgets import Button

from italianwars.campaign.config import Config
from italianwars.campaign.create import create
from italianwars.core.settings import Settings
from italianwars.runner.run import run_turn
from italianwars.widgets.desk import clerk, post
from italianwars.widgets.desk.state import DeskState

TURIN = [
    ("france.txt", b"A Avignon - Turin\nA Swiss S A Avignon - Turin\n"),
    ("savoy.txt", b"A Turin H\n"),
]


def new_campaign(path):
    return create(path, Config(settings=Settings(famine=False, plague=False)), seed=1)


def quiet_turn(folder):
    clerk.add_lines(DeskState(folder), ["absent all: hold"])
    run_turn(folder, plain=True)


def to_battle(folder):
    post.take_in(DeskState(folder), TURIN)
    quiet_turn(folder)
    return DeskState(folder)


def walk(widget):
    yield widget
    for child in getattr(widget, "children", ()):
        yield from walk(child)


def button(page, words):
    return next(x for x in walk(page.widget) if isinstance(x, Button) and x.description == words)


def shown(page):
    return " ".join(x.value for x in walk(page.body) if isinstance(getattr(x, "value", 0), str))
