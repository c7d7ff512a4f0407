"""Putting the papers in a campaign's folder: reports in a turn's record, drafts in the outbox."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from italianwars.campaign import files
from italianwars.campaign.check import check
from italianwars.campaign.config import Config, seated
from italianwars.campaign.folder import Folder
from italianwars.campaign.history import history
from italianwars.campaign.inbox import changing, current_stamp
from italianwars.campaign.open_turn import OpenTurn
from italianwars.campaign.record import Record
from italianwars.campaign.results import START, STATE, Results
from italianwars.campaign.sealing import Stage
from italianwars.errors import InputError, Problem
from italianwars.model.game import Game
from italianwars.model.outcome import Outcome, Sealed, Waiting
from italianwars.model.questions import absence_name
from italianwars.papers import edition as editions
from italianwars.papers.carried import Carried, carry
from italianwars.papers.drafts import drafts
from italianwars.papers.edition import REFERENCE, Edition, Files
from italianwars.papers.pdf import pdf
from italianwars.papers.reference import reference
from italianwars.plots.map import map_png
from italianwars.season import set_up
from italianwars.views.scene import Scene

CARRIED = "carried.json"
LOOSE = "papers"  # in the outbox: the papers that belong to no sealed turn
EARLIER = "last-turn"

Draw = Callable[[Scene], bytes]


def stage_papers(
    folder: Folder, stage: Stage, game: Game, outcome: Outcome, past: Sequence[Results], draw: Draw
) -> None:
    """A run's papers and drafts. `past` is the opening and each turn up to this one."""
    config = seated(folder.config(), game.tables.start)
    edition = Edition(config.name, game, outcome, _carried(folder, past), draw)
    if isinstance(outcome, Waiting):
        made = editions.papers(edition)
        files.write_all(stage.outbox / LOOSE, made)
        files.write_all(stage.outbox / EARLIER, _unsent(folder, config))
        files.write_all(stage.outbox, drafts(made, config) | _office(folder, config))
        return
    stamp = editions.reference_hash(config.name, game)
    changed = stamp != edition.carried.reference
    tables = (not changed and _last_reference(folder)) or pdf(reference(config.name, game.tables))
    made = editions.papers(edition, tables, changed or outcome.state.turn.is_spring)
    kept = {CARRIED: files.to_json(replace(edition.carried, reference=stamp))}
    files.write_all(stage.record.reports, made | kept)
    files.write_all(stage.outbox, drafts(made, config))


def write_drafts(folder: Folder) -> list[Path]:
    """Draft the mails that are now due, to the present addresses, with receipts and reminders.

    They are the opening's, or the last sealed turn's, or a waiting turn's once it has been run.
    """
    with changing(folder):
        opened = OpenTurn(folder)
        made, loose = _published(opened)
        mails = drafts(made, opened.config)
        if (waiting := _while_waiting(opened)) is not None:
            mails = {f"{EARLIER}/{name}": mail for name, mail in mails.items()}
            mails |= drafts(waiting, opened.config)
            made, loose = waiting, True
        mails |= _office(folder, opened.config)
        for old in files.files_under(folder.outbox):
            if old.suffix == ".eml" or (loose and folder.outbox / LOOSE in old.parents):
                files.discard(old)
        files.write_all(folder.outbox / LOOSE, made if loose else {})
        files.write_all(folder.outbox, mails)
    return [folder.outbox / name for name in mails]


def _unsent(folder: Folder, config: Config) -> Files:
    """The drafts that began the open turn. A run empties the outbox, and they may be unsent."""
    last = folder.last_record()
    if last and (sealed := _read(last.reports)):
        return drafts(sealed, config)
    if (kept := _read(folder.outbox / EARLIER)) or current_stamp(folder).frozen:
        return kept
    return {x.name: x.read_bytes() for x in sorted(folder.outbox.glob("*.eml"))}


def _published(opened: OpenTurn) -> tuple[Files, bool]:
    """The opening's or the last sealed turn's papers, and whether they had to be made afresh."""
    folder, last = opened.folder, opened.last
    if last and (sealed := _read(last.reports)):
        return sealed, False
    past = history(folder)
    game = last.game() if last else opened.game
    outcome = _replayed(folder, last, game, past[-2]) if last else set_up(game, opened.dice)
    tables = pdf(reference(opened.config.name, game.tables))
    return editions.papers(_edition(opened, game, outcome, past), tables, True), True


def _while_waiting(opened: OpenTurn) -> Files | None:
    """The papers of a turn that has been run and waits. After `--plain` they are made now."""
    if not opened.stamp.frozen:
        return None
    if waiting := _read(opened.folder.outbox / LOOSE):
        return waiting
    outcome = opened.preview()
    if not isinstance(outcome, Waiting) or opened.stamp_after(outcome) != opened.stamp:
        return {}  # answers have come in since, and only a run may publish what follows from them
    past = [*history(opened.folder), Results.of(outcome.turn.slug, opened.game, outcome)]
    return editions.papers(_edition(opened, opened.game, outcome, past))


def _edition(opened: OpenTurn, game: Game, outcome: Outcome, past: Sequence[Results]) -> Edition:
    draw = partial(map_png, folder=opened.folder.map)
    return Edition(opened.config.name, game, outcome, _carried(opened.folder, past), draw)


def _replayed(folder: Folder, record: Record, game: Game, before: Results) -> Sealed:
    """A turn that was sealed with `--plain`, and so has no papers."""
    outcome = record.inputs().resolve(game, before.state(), folder.dice())
    if isinstance(outcome, Sealed) and files.to_json(outcome.state) == record.read(STATE):
        return outcome
    what = "this turn has no papers, and no longer replays as it was sealed."
    raise InputError(Problem(record.place, what, "Undo it and run it again."))


def _office(folder: Folder, config: Config) -> Files:
    """Receipts and reminders, for as long as the open turn is taking Returns."""
    opened = OpenTurn(folder)
    frozen = opened.stamp.frozen
    if opened.before.over or (frozen and frozen.second):
        return {}
    checked = check(folder)
    outcome, read = checked.outcome, checked.receipts
    if isinstance(outcome, Waiting) and not outcome.steps_left[0].startswith("read_"):
        return editions.receipts(config, opened.before, read)
    second = bool(outcome and outcome.wants_second_returns)
    asked = [each.name for each in outcome.questions] if outcome else []
    missing = [x for x in opened.before.powers if absence_name(x, second) in asked]
    if second and not (frozen and any(sent.second for sent, _ in read)):
        missing = []  # their packets, not yet sent or only just, ask for the second Return
    state = outcome.state if outcome and second else opened.before
    late = editions.reminders(config, opened.game, state, missing if read else [], second=second)
    return editions.receipts(config, opened.before, read) | late


def _carried(folder: Folder, past: Sequence[Results]) -> Carried:
    """Go on from the latest sealed turn that has papers, which is nearly always the last."""
    carried, start = Carried(), 0
    for index in reversed(range(len(past) - 1)):
        name = past[index].name
        kept = folder.turns / name / "reports" / CARRIED
        if name != START and kept.is_file():
            place = kept.relative_to(folder.root).as_posix()
            carried, start = files.from_json(kept.read_bytes(), Carried, place), index + 1
            break
    for results in past[start:]:
        carried = carry(carried, results)
    return carried


def _last_reference(folder: Folder) -> bytes:
    last = folder.last_record()
    return b"".join(x.read_bytes() for x in last.reports.rglob(REFERENCE)) if last else b""


def _read(folder: Path) -> Files:
    return {x.relative_to(folder).as_posix(): x.read_bytes() for x in files.files_under(folder)}
