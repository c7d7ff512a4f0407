"""Staging a turn out of sight, then sealing it by one rename or leaving it to wait."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from italianwars.campaign import files
from italianwars.campaign.config import FORMAT
from italianwars.campaign.digests import digests
from italianwars.campaign.files import CONFIG
from italianwars.campaign.folder import Folder
from italianwars.campaign.inbox import catch_up, changing, clear_outbox, sent_files
from italianwars.campaign.open_turn import OpenTurn
from italianwars.campaign.record import INPUTS, KEPT_STAMP, MANIFEST, Manifest, Record
from italianwars.campaign.results import START, Results
from italianwars.campaign.stamp import inbox_stamp, stamp_inbox
from italianwars.campaign.table_edits import keep_answers
from italianwars.core.calendar import Turn
from italianwars.core.outcome import Sealed
from italianwars.errors import InputError, Problem
from italianwars.game_data import table_files
from italianwars.house_rules import rules_of
from italianwars.season import RULES_VERSION

STAGE_VARIABLE = "ITALIANWARS_STAGE"  # tells the notebook's kernel which stage is its own


class Stage:
    """A run's own folder: the record as it will be sealed, and what will go in the outbox."""

    def __init__(self, path: Path, turn: Turn) -> None:
        self.path = path
        self.record, self.outbox = Record(path / "turn", turn), path / "outbox"
        self.marker, self.map = path / "finished", path / "map"


class StagedRun:
    """One run of the open turn. Until `commit`, the campaign is as it was."""

    def __init__(self, folder: Folder) -> None:
        self.folder = folder
        self._as_read = _sources(folder)
        self.turn = OpenTurn(folder)
        self.outcome = self.turn.preview()
        # A name of its own, so that the kernel of a killed run cannot write into it.
        self.stage = Stage(folder.work / secrets.token_hex(4), self.turn.turn)

    def lay_out(self) -> None:
        """Copy into the stage all that the turn is played from."""
        folder, record = self.folder, self.stage.record
        for sent in sent_files(folder.inbox):
            files.copy(sent, record.inbox / sent.name)
        for table in _tables(folder):
            files.copy(table, record.data / table.relative_to(folder.data))
        files.write_all(record.path, {INPUTS: files.to_json(self.turn.inputs)})
        if self.turn.last is None:
            files.write_all(record.path / START, self.turn.opening.files())

    def commit(self) -> None:
        """Seal the turn, or stamp the inbox with what it has asked."""
        if isinstance(self.outcome, Sealed):
            self._complete_record()
        self._check_untouched()
        if isinstance(self.outcome, Sealed):
            if inbox_stamp(self.folder) is None:
                stamp_inbox(self.folder, self.turn.stamp)
            files.move(self.stage.record.path, self.folder.record(self.turn.turn).path)
        else:
            stamp_inbox(self.folder, self.turn.stamp_after(self.outcome))

    def tidy(self) -> None:
        """Clear the inbox of a sealed turn, and put this run's papers in the outbox."""
        if isinstance(self.outcome, Sealed):
            keep_answers(self.folder.data, self.outcome)
        catch_up(self.folder)
        clear_outbox(self.folder)
        for paper in files.files_under(self.stage.outbox):
            files.move(paper, self.folder.outbox / paper.relative_to(self.stage.outbox))

    def _complete_record(self) -> None:
        record, last = self.stage.record, self.turn.last
        results = Results.of(record.turn.slug, self.turn.game, self.outcome).files()
        stamp = files.to_json(self.turn.stamp_after(self.outcome))
        files.write_all(record.path, results | {KEPT_STAMP: stamp})
        opens, pledge = self.outcome.state.turn, self.turn.dice.pledge
        follows, hashes = last.seal() if last else "", record.hashes()
        manifest = Manifest(FORMAT, RULES_VERSION, record.turn, opens, pledge, follows, hashes)
        files.write_all(record.path, {MANIFEST: files.to_json(manifest)})
        files.flush_tree(record.path)

    def _check_untouched(self) -> None:
        """A Return that arrives during the run must be neither lost nor left for the next turn."""
        if changed := self._as_read.items() ^ _sources(self.folder).items():
            what, remedy = "it changed while the turn was running.", "Run the turn again."
            raise InputError(*(Problem(name, what, remedy) for name in sorted(dict(changed))))


@contextmanager
def attempt(folder: Folder, turn: Turn | None = None) -> Iterator[StagedRun]:
    """Lock the campaign, refuse bad input, and stage the open turn."""
    with changing(folder, turn):
        staged = StagedRun(folder)
        try:
            staged.lay_out()
            yield staged
        finally:
            files.discard(folder.work)  # with whatever killed runs left there


def _tables(folder: Folder) -> list[Path]:
    return table_files(folder.data, rules_of(folder.config().settings))


def _sources(folder: Folder) -> dict[str, str]:
    read = [folder.root / CONFIG, *sent_files(folder.inbox), *_tables(folder)]
    return digests(folder.root, read)
