"""The open turn as the folder now has it: read, checked and tried, with nothing written."""

from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property, partial

from msgspec import Struct
from msgspec.structs import replace

from italianwars.automa import absences
from italianwars.campaign import freeze
from italianwars.campaign.config import seated
from italianwars.campaign.digests import digests, portable
from italianwars.campaign.files import CONFIG
from italianwars.campaign.folder import SEED, Folder
from italianwars.campaign.inbox import current_stamp, gm_file, gm_text
from italianwars.campaign.received.background import Background
from italianwars.campaign.received.inbox import Inbox, read_inbox
from italianwars.campaign.received.replies import OfferedAnswer, offered_answers
from italianwars.campaign.received.texts import Note
from italianwars.campaign.record import Inputs
from italianwars.campaign.results import START, OrderLine, Results
from italianwars.campaign.settings import check_unchanged
from italianwars.campaign.stamp import Stamp
from italianwars.core.calendar import SEASONS, Turn
from italianwars.core.game import board_of
from italianwars.core.gm import GmLine, Ruling
from italianwars.core.outcome import Outcome, Sealed, Waiting
from italianwars.core.questions import Question
from italianwars.core.returns import Reading, Return
from italianwars.core.state import State
from italianwars.errors import InputError, Problem
from italianwars.game_data import check_still_in_play, load_game, table_files
from italianwars.notation.file_lines import file_rulings
from italianwars.notation.lexicon import lexicon
from italianwars.reading.gm import read_gm
from italianwars.rules.battles.losses import Loss
from italianwars.rules.elimination import SetEliminated
from italianwars.rules.rulings import Reopen
from italianwars.season import set_up
from italianwars.views.receipts import receipt


class Checked(Struct, frozen=True):
    """Where the open turn stands. There is no `outcome` if a run would be refused."""

    turn: Turn
    receipts: list[tuple[Return, tuple[Reading, ...]]]
    missing: list[str]
    notes: tuple[Note, ...]
    outcome: Sealed | Waiting | None
    problems: tuple[Problem, ...]
    offered: list[OfferedAnswer]


class OpenTurn:
    """Each part is read when first used, so a fault in the inbox does not hide the board."""

    def __init__(self, folder: Folder) -> None:
        self.folder = folder
        config = folder.config()
        self.game = load_game(folder.data, config.settings)
        self.config = seated(config, self.game.tables.start)
        self.dice = folder.dice()
        self.last = folder.last_record()
        self.before = self._state_before()
        self.turn = self.before.turn

    @cached_property
    def opening(self) -> Results:
        """The start under the present tables and settings; the first sealed turn keeps its own."""
        return Results.of(START, self.game, set_up(self.game, self.dice))

    @cached_property
    def stamp(self) -> Stamp:
        return current_stamp(self.folder)

    @cached_property
    def gm(self) -> str:
        current_stamp(self.folder)
        return gm_text(self.folder.inbox)

    @cached_property
    def inbox(self) -> Inbox:
        return read_inbox(self.folder.inbox, self.background)

    @cached_property
    def background(self) -> Background:
        return Background(
            game=self.game,
            state=self.before,
            powers=tuple(dict.fromkeys((*self.before.powers, *self._restored()))),
            config=self.config,
            rulings=file_rulings(self.gm, lexicon(self.game.tables).powers),
            frozen=self.stamp.frozen,
            earlier=lambda power: [x.text for x in self._earlier_returns if x.power == power],
        )

    @cached_property
    def _earlier_returns(self) -> list[Return]:
        """Those of the last year. A damaged record is for `verify` to report."""
        with suppress(InputError, OSError):
            records = map(self.folder.record, self.folder.sealed()[-len(SEASONS) :])
            return [sent for record in records for sent in record.inputs().returns]
        return []

    def _restored(self) -> list[str]:
        """The powers that gm.txt brings back. A fault there must not hide the Returns."""
        try:
            rulings = [line.entry for line in self.gm_lines]
        except InputError:
            return []
        return [x.power for x in rulings if isinstance(x, SetEliminated) and not x.out]

    @property
    def sent(self) -> tuple[Return, ...]:
        return tuple(replace(each, source=portable(each.source)) for each in self.inbox.returns)

    @property
    def notes(self) -> tuple[Note, ...]:
        """What in the inbox was passed over, and why."""
        gm_name = gm_file(self.folder.inbox).name
        return tuple(note for note in self.inbox.notes if note.file != gm_name)

    @cached_property
    def returns(self) -> tuple[Return, ...]:
        """Those sent, and those that stand-ins write."""
        at, sent, standing = (self.game, self.before), self.sent, self.config.stand_ins
        return (*sent, *absences.stand_in_returns(*at, sent, self.gm, self.dice, standing))

    @cached_property
    def inputs(self) -> Inputs:
        """Stand-ins' Returns and answers are sealed with the rest, and never worked out again."""
        gm, asked = self.gm, self.stamp.asked
        if any(each.stand_in for each in self.returns):
            run = absences.with_answers(self.game, self.before, self.returns, gm, self.dice, asked)
            gm, asked = run.gm, run.asked
        return Inputs(self.game.settings, self.returns, gm, asked, self.inbox.held)

    def receipts(self, gm: str) -> list[tuple[Return, tuple[Reading, ...]]]:
        """How each Return reads, with the unclear lines that `gm` settles."""
        first = {sent.power: sent for sent in self.sent if not sent.second}
        read = partial(receipt, self.game, self.before, gm=gm, asked=self.stamp.asked)
        return [
            (sent, read(sent, first=first.get(sent.power) if sent.second else None))
            for sent in self.sent
        ]

    def orders(self) -> list[OrderLine]:
        read = self.receipts(self.gm)
        return [OrderLine.of(sent.power, line) for sent, lines in read for line in lines]

    def preview(self) -> Sealed | Waiting:
        """What a run would come to. Raises InputError for whatever a run would refuse."""
        if self.before.over:
            remedy = "To play on, undo the last turn."
            raise InputError(Problem(self.folder.root.name, "the game is over.", remedy))
        freeze.check_frozen(self.stamp, self._hashes, self.reopens)
        self._check_not_repeated()
        return self.inputs.resolve(self.game, self.before, self.dice)

    def check(self) -> Checked:
        """A fault in gm.txt is reported beside the receipts, and does not hide them."""
        problems: tuple[Problem, ...] = ()
        try:
            outcome = self.preview()
        except InputError as error:
            outcome, problems = None, error.problems
        try:
            receipts = self.receipts(self.gm)
        except InputError:
            receipts = self.receipts("")
        senders = {sent.power for sent in (self.returns if outcome else self.sent)}
        missing = [power for power in self.before.powers if power not in senders]
        offered = self.offered_answers(outcome.questions if outcome else ())
        return Checked(self.turn, receipts, missing, self.notes, outcome, problems, offered)

    def _check_not_repeated(self) -> None:
        """Refuse a ruling or a loss that the last turn applied, unless it is written otherwise."""
        changes = (line for line in self.gm_lines if isinstance(line.entry, Ruling | Loss))
        again = [line for line in changes if line.typed.strip() in self.last_gm_lines]
        if self.last and again:
            last, mark = self.last.turn, f"'# {self.turn}'"
            what = f"this line was already applied in {last}. Was gm.txt left open in an editor?"
            remedy = f"Take out that turn's lines; or, to apply this one again, end it with {mark}."
            raise InputError(*(Problem(line.place, what, remedy) for line in again))

    @cached_property
    def last_gm_lines(self) -> set[str]:
        """An editor that is left open on gm.txt may save them again after their turn is sealed."""
        return set(map(str.strip, gm_text(self.last.inbox).splitlines())) if self.last else set()

    def stamp_after(self, outcome: Outcome) -> Stamp:
        files = (name for names in self.inbox.files.values() for name in names)
        return freeze.stamp_after(self.stamp, outcome, self._hashes, self.reopens, files)

    def offered_answers(self, questions: Sequence[Question]) -> list[OfferedAnswer]:
        """What the players' replies would answer, for the GM to accept."""

        def fits(line: str) -> bool:
            with suppress(InputError):
                tried = replace(self.inputs, gm=f"{self.inputs.gm}\n{line}")
                return bool(tried.resolve(self.game, self.before, self.dice))
            return False

        return offered_answers(self.inbox.replies, questions, self.background, fits)

    @cached_property
    def _hashes(self) -> dict[str, str]:
        tables = digests(self.folder.data, table_files(self.folder.data, self.game.rules))
        hashes = freeze.hashes_of(self.returns, self.game.settings, tables, self.dice.pledge)
        return hashes | freeze.settled_lines(self.gm_lines)

    @cached_property
    def gm_lines(self) -> tuple[GmLine, ...]:
        return read_gm(self.gm, self.game, self.before)

    @cached_property
    def reopens(self) -> int:
        """How many times gm.txt says 'reopen'."""
        return sum(isinstance(line.entry, Reopen) for line in self.gm_lines)

    def _state_before(self) -> State:
        if self.last is None:
            if given := self.game.tables.opening:
                self._check_in_play(given)
            return self.opening.state()
        if self.last.manifest().pledge != self.dice.pledge:
            what = "this is not the seed that the sealed turns were played with."
            raise InputError(Problem(SEED, what, "Restore it from a backup."))
        check_unchanged(self.last.inputs().settings, self.game.settings, CONFIG)
        state = self.last.trusted_state()
        self._check_in_play(state)
        return state

    def _check_in_play(self, state: State) -> None:
        check_still_in_play(replace(self.game.tables, board=board_of(self.game, state)), state)
