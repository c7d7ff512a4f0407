"""The 1494 start, and short ways to read text against it."""

from functools import cache

from italianwars.reading.gm import read_gm
from italianwars.reading.returns import read_return
from tests.kit import Trial


@cache
def start():
    return Trial()


def read(text, power="France", settled=None, trial=None):
    trial = trial or start()
    return read_return(text, trial.game, trial.state, power, settled)


def obeyed(text, power="France", settled=None, trial=None):
    readings = read(text, power, settled, trial)
    return [str(each.order) for each in readings if each.status in ("read", "warning")]


def statuses(text, power="France", settled=None):
    return [each.status for each in read(text, power, settled)]


def entries(text):
    return [line.entry for line in read_gm(text, start().game, start().state)]


def cases(table):
    """The rows of a table whose columns are parted by ``|``."""
    rows = [[cell.strip() for cell in row.split("|")] for row in table.strip().splitlines()]
    return [row if len(row) > 1 else row[0] for row in rows]
