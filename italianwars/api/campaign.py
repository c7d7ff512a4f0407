"""A campaign, for notebooks and scripts. What is slow to import is imported when first used."""

from collections.abc import Mapping
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Self

import pandas as pd

from italianwars.campaign.folder import Folder, read_turn
from italianwars.campaign.frames import Frames, battles, bids, books, happenings, position
from italianwars.campaign.history import turn_number
from italianwars.campaign.open_turn import OpenTurn
from italianwars.core.game import Game
from italianwars.core.outcome import Outcome, Sealed
from italianwars.core.state import State
from italianwars.errors import InputError, Problem
from italianwars.runner.messages import of_run

if TYPE_CHECKING:
    from geopandas import GeoDataFrame

    from italianwars.plots.accessor import CampaignPlots
    from italianwars.runner.record import TurnReport
    from italianwars.runner.run import Run


class RunResult:
    """A run of one turn. It shows itself in the words that ``italianwars run`` prints."""

    def __init__(self, run: "Run") -> None:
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
        return position.questions(self._run.outcome.questions)

    @property
    def notebook(self) -> Path | None:
        """The executed season notebook; None after a plain run."""
        return self._run.notebook

    def __repr__(self) -> str:
        return "\n".join(of_run(self._run))


class Campaign:
    """A campaign to study and to run. Every table is a new DataFrame, from the folder as it is."""

    def __init__(
        self,
        folder: Folder,
        turn: str | None = None,
        last: int | None = None,
        report: "TurnReport | None" = None,
    ) -> None:
        self._folder, self._turn, self._last, self._report = folder, turn, last, report
        self._kept: tuple[str, Frames] | None = None

    @classmethod
    def open(cls, folder: str | PathLike[str]) -> Self:
        """The campaign in a folder. Raises InputError if there is none that can be read."""
        return cls(Folder.open(folder))

    @classmethod
    def sample(cls) -> Self:
        """Three years to practise on, played in a temporary folder when first asked for."""
        from italianwars.runner.demo import sample_folder

        return cls(sample_folder())

    @classmethod
    def after(cls, report: "TurnReport") -> Self:
        """The campaign with the season notebook's turn in it, whether or not that is sealed."""
        return cls(report.frames.folder, report=report)

    def as_of(self, turn: str) -> Self:
        """The campaign just after a sealed turn, such as ``1494-spring``, or at its ``start``."""
        past = self._whole().past
        name = past[turn_number(past, turn)].name
        return type(self)(self._folder, name, self._last, self._report)

    def last(self, turns: int) -> Self:
        """Only the latest turns. `history` and `ledger` begin with where those turns began."""
        if not isinstance(turns, int) or turns < 1:
            what, remedy = "that is no number of turns.", "Give a whole number, 1 or more."
            raise InputError(Problem(f"last({turns!r})", what, remedy))
        return type(self)(self._folder, self._turn, turns, self._report)

    def run(self, turn: str | None = None, *, plain: bool = False) -> RunResult:
        """Seal the open turn, or leave it waiting for answers, as ``italianwars run`` does.

        With `turn`, refuse unless that turn is the open one, so that a cell run twice cannot seal
        two. `plain` skips the notebook and the papers.
        """
        from italianwars.runner.run import run_turn

        self._expect_the_present("run")
        meant = None if turn is None else read_turn(turn)
        return RunResult(run_turn(self._folder, meant, plain=plain))

    def forecast(
        self,
        runs: int = 100,
        years: int = 2,
        *,
        by: str = "power",
        orders: Mapping[str, str] | None = None,
        workers: int | None = None,
    ) -> pd.DataFrame:
        """Let the automa play on from the open turn: by power, province, battle or run."""
        from italianwars.analysis.tables import forecast_table

        self._expect_the_present("forecast")
        return forecast_table(self._folder, runs, years, by=by, orders=orders, workers=workers)

    def odds(self, throw: str, **modifiers: int) -> pd.DataFrame:
        """The chance of each outcome of a throw, such as ``battle`` or ``famine``."""
        from italianwars.analysis.tables import odds_table

        return odds_table(self._frames().game, throw, **modifiers)

    @property
    def plot(self) -> "CampaignPlots":
        """Charts and maps, such as ``plot.treasury(ax=ax)``."""
        from italianwars.plots.accessor import CampaignPlots

        return CampaignPlots(self._frames())

    @property
    def turns(self) -> list[str]:
        """The sealed turns' names, in order."""
        return [results.name for results in self._frames().past[1:]][-(self._last or 0) :]

    @property
    def history(self) -> pd.DataFrame:
        """Each power after each turn: florins, debt, income, prestige, provinces and more."""
        return self._frames().history.copy()

    @property
    def moves(self) -> pd.DataFrame:
        """Each unit's order in each turn: power, unit, order, origin, target, succeeded, reason."""
        return self._frames().by_turn(happenings.MOVES).copy()

    @property
    def events(self) -> pd.DataFrame:
        """All that happened: turn, kind, topic, power, area, rule, public, text."""
        return self._frames().by_turn(happenings.EVENTS).copy()

    @property
    def battles(self) -> pd.DataFrame:
        """Each side of each battle: power, points, supports, commander, result, settled_by."""
        return self._frames().by_turn(battles.BATTLES).copy()

    @property
    def losses(self) -> pd.DataFrame:
        """Each troop unit or leader hit: battle, power, id, name, arm, men_lost, fate."""
        return self._frames().by_turn(battles.LOSSES).copy()

    @property
    def bids(self) -> pd.DataFrame:
        """Each bid: power, lot, desired, top, won, paid, and the lot's winner and price."""
        return self._frames().by_turn(bids.BIDS).copy()

    @property
    def ledger(self) -> pd.DataFrame:
        """Two rows a posting: turn, account, currency, amount, reason, kind and more."""
        return self._frames().ledger.copy()

    @property
    def dice(self) -> pd.DataFrame:
        """Every roll: turn, name, sides, faces, total, and whether the GM entered it."""
        return self._frames().by_turn(books.DICE).astype({"turn": "str"})

    @property
    def faces(self) -> pd.DataFrame:
        """Every die of every roll, in numbers: turn, name, die, sides, face, entered."""
        return self._frames().by_turn(books.FACES).copy()

    @property
    def treasury(self) -> pd.DataFrame:
        """Each power's florins, added up from the ledger."""
        return self._frames().standing[["power", "florins"]].copy()

    @property
    def score(self) -> pd.DataFrame:
        """Each power's prestige, influence and victory_points."""
        return self._frames().standing.drop(columns="florins")

    @property
    def units(self) -> pd.DataFrame:
        """Every army, fleet and garrison: power, kind, area, points, id, siege."""
        return position.units(self._frames().state)

    @property
    def troops(self) -> pd.DataFrame:
        """Every troop unit on a roster: id, power, unit, name, arm, men, points."""
        return position.troops(*self._position())

    @property
    def leaders(self) -> pd.DataFrame:
        """The Leaders Directory: id, power, name, status, and the unit that he is with."""
        return position.leaders(*self._position())

    @property
    def cards(self) -> pd.DataFrame:
        """Every card in a hand or in play: id, title, power, status, target."""
        return position.cards(*self._position())

    @property
    def loans(self) -> pd.DataFrame:
        """Every loan outstanding: power, principal, interest, owed, due."""
        return position.loans(self._frames().state)

    @property
    def treaties(self) -> pd.DataFrame:
        """Every treaty and marriage in force: kind, power, other, terms, secret, since."""
        return position.treaties(self._frames().state)

    @property
    def control(self) -> pd.DataFrame:
        """Every province: area, power (empty for nobody), walls (0 for none)."""
        return position.control(*self._position())

    @property
    def provinces(self) -> "GeoDataFrame":
        """Every area, seas too, with its outline: area, power, walls, kind, city, geometry."""
        from italianwars.campaign.frames.geography import provinces

        return provinces(*self._position(), self._folder.own_map())

    @property
    def house(self) -> pd.DataFrame:
        """What the house rules keep: rule, part, key, field, text, number."""
        return position.house(self._frames().state)

    @property
    def questions(self) -> pd.DataFrame:
        """What the open turn waits for: name (as in gm.txt), prompt, choices, asked_of, rule."""
        playing = self._playing()
        return position.questions(playing.questions if playing else ())

    @property
    def tabletop(self) -> pd.DataFrame:
        """Each force in each open battle: power, unit, role, edge, arrives, points, stands."""
        playing = self._playing()
        return position.tabletop(playing.ready_battles if playing else ())

    @property
    def orders(self) -> pd.DataFrame:
        """How the open turn's Returns read: power, line, typed, order, status, note."""
        source = self._frames().past[-1] if self._turn or self._report else OpenTurn(self._folder)
        return position.orders(source.orders())

    def __repr__(self) -> str:
        fixed = self._turn or (self._report and self._whole().past[-1].name)
        when = f"as of {fixed}" if fixed else f"{self._folder.open_turn()} is open"
        window = f", last {self._last}" if self._last else ""
        return f"<Campaign {self._folder.config().name!r}, {when}{window}>"

    def _repr_png_(self) -> bytes:
        from italianwars.plots.accessor import campaign_png

        return campaign_png(self._frames())

    def _whole(self) -> Frames:
        return self._report.frames if self._report else Frames.of(self._folder)

    def _frames(self) -> Frames:
        """Kept until a turn is sealed or undone. Before the first, the tables may yet change."""
        seal = "the report's" if self._report else self._folder.last_seal()
        if not (seal and self._kept and self._kept[0] == seal):
            whole = self._whole()
            turns = turn_number(whole.past, self._turn) if self._turn else len(whole.past) - 1
            self._kept = seal, whole.within(turns, self._last)
        return self._kept[1]

    def _position(self) -> tuple[Game, State]:
        frames = self._frames()
        return frames.game, frames.state

    def _playing(self) -> Outcome | None:
        """What the report's turn has come to, or a run of the open turn would."""
        if self._turn:
            return None
        if self._report:
            return self._report.outcome
        turn = OpenTurn(self._folder)
        return None if turn.before.over else turn.preview()

    def _expect_the_present(self, verb: str) -> None:
        if self._turn or self._report:
            what = f"this is the campaign as of {self._frames().past[-1].name}, with no open turn."
            raise InputError(Problem(verb, what, f"Use Campaign.open(folder).{verb}()."))
