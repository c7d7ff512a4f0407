"""What `Campaign.run` returns."""

from pathlib import Path

import pandas as pd

from italianwars.campaign import frames
from italianwars.core.outcome import Sealed
from italianwars.runner.messages import of_run
from italianwars.runner.run import Run


class RunResult:
    """A run of one turn. It shows itself in the words that ``italianwars run`` prints."""

    def __init__(self, run: Run) -> None:
        self._run = run

    @property
    def turn(self) -> str:
        """The turn that was run, such as ``1494-spring``."""
        return self._run.outcome.turn.slug

    @property
    def sealed(self) -> bool:
        """False if the turn waits for answers."""
        return isinstance(self._run.outcome, Sealed)

    @property
    def questions(self) -> pd.DataFrame:
        """What it waits for: name (as in gm.txt), prompt, choices, asked_of, rule."""
        return frames.questions(self._run.outcome.questions)

    @property
    def notebook(self) -> Path | None:
        """The executed season notebook; None after a plain run."""
        return self._run.notebook

    def __repr__(self) -> str:
        return "\n".join(of_run(self._run))
