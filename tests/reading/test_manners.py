"""Lines as players of Diplomacy and Machiavelli write them."""

from pathlib import Path

import pytest

from italianwars.reading.returns import read_return
from tests.kit import Trial

ROWS = Path(__file__).with_name("manners.txt").read_text(encoding="utf-8").splitlines()
LINES = [[x.strip() for x in row.split("|")] for row in ROWS if not row.startswith("#")]


@pytest.mark.parametrize(("typed", "meant"), LINES)
def test_a_line_reads_as_it_is_meant(typed, meant):
    trial = Trial()
    readings = read_return(typed, trial.game, trial.state, "Milan")
    asked = any(x.status == "question" for x in readings)
    assert ("?" if asked else "; ".join(str(x.order) for x in readings if x.order)) == meant
