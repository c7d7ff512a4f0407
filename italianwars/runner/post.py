"""A campaign's papers: a turn's reports, and the drafts, receipts and reminders in the outbox."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from italianwars.campaign import files
from italianwars.campaign.digests import digest_of
from italianwars.campaign.folder import Folder
from italianwars.campaign.history import history
from italianwars.campaign.inbox import changing
from italianwars.campaign.notices import Notices, open_notices
from italianwars.campaign.open_turn import OpenTurn
from italianwars.campaign.record import Record
from italianwars.campaign.results import START, STATE, Results
from italianwars.campaign.sealing import Stage
from italianwars.core.calendar import Turn
from italianwars.core.game import Game
from italianwars.core.outcome import Outcome, Sealed, Waiting
from italianwars.core.returns import Reading, Return
from italianwars.errors import InputError, Problem
from italianwars.papers import edition as editions
from italianwars.papers.carried import Carried, carry
from italianwars.papers.drafts import Envelope, drafts, drafts_of, sender
from italianwars.papers.edition import REFERENCE, Edition, Files, receipt_mail, reminder_mail
from italianwars.papers.player_page import Postmark
from italianwars.papers.reference import reference
from italianwars.papers.turn_map import TurnMap, draw_turn_map
from italianwars.rules.returns import absence_name
from italianwars.runner.kept_papers import LOOSE, loose_papers, sealed_papers, with_index
from italianwars.season import set_up
from italianwars.views.scene import Scene

CARRIED = "carried.json"
EARLIER = "last-turn"

Draw = Callable[[Scene], TurnMap]


class Publication(Struct, frozen=True):
    """The papers of a sealed turn, of a waiting one, or with no `turn` of the opening.

    `version` changes when a turn is played again; a waiting turn has none.
    `unkept` are files for the outbox, if the papers had to be made afresh.
    """

    turn: Turn | None
    version: str
    papers: Files
    unkept: Files = {}


class Office:
    """Receipts and reminders, for as long as the open turn is taking Returns.

    `read` has the Returns that have come, and `awaited` the powers that may be reminded.
    """

    def __init__(self, opened: OpenTurn) -> None:
        self._opened, self._state, self.second = opened, opened.before, False
        self.read: list[tuple[Return, tuple[Reading, ...]]] = []
        self.awaited: list[str] = []
        frozen = opened.stamp.frozen
        if opened.before.over or (frozen and frozen.second):
            return
        checked = opened.check()
        outcome, self.read = checked.outcome, checked.receipts
        if not (outcome and outcome.wants_returns):
            return
        self.second = outcome.wants_second_returns
        if self.second:
            self._state = outcome.state
            if not frozen:
                return  # only a run may ask for the second Returns
        asked = [each.name for each in outcome.questions]
        self.awaited = [x for x in opened.before.powers if absence_name(x, self.second) in asked]

    @property
    def has_begun(self) -> bool:
        """Whether anybody has sent the Return that is now awaited."""
        return any(sent.second == self.second for sent, _ in self.read)

    def receipts(self) -> Iterator[Envelope]:
        """For each Return that a player has sent, unless the GM has yet to rule on his files."""
        opened = self._opened
        for sent, readings in self.read:
            if not sent.stand_in:
                dropped = opened.inbox.dropped.get((sent.power, sent.second), ())
                yield receipt_mail(opened.config.name, opened.turn, sent, readings, dropped)

    def reminder(self, power: str) -> Envelope:
        name, game = self._opened.config.name, self._opened.game
        return reminder_mail(name, game, self._state, power, second=self.second)


def stage_papers(
    folder: Folder, stage: Stage, game: Game, outcome: Outcome, past: Sequence[Results], draw: Draw
) -> None:
    """A run's papers and drafts. `past` is the opening and each turn up to this one."""
    opened = OpenTurn(folder)
    config, notices = opened.config, open_notices(opened, sealing=isinstance(outcome, Sealed))
    edition = replace(_edition(opened, game, outcome, past, notices), draw=draw)
    if isinstance(outcome, Waiting):
        made = editions.papers(edition)
        files.write_all(stage.outbox / LOOSE, with_index(made, outcome.turn.slug))
        files.write_all(stage.outbox / EARLIER, _unsent(opened, notices))
        files.write_all(stage.outbox, drafts(made, config, notices) | _office(opened, notices))
        return
    stamp = editions.reference_hash(config.name, game)
    changed = stamp != edition.carried.reference
    earlier = sealed_papers(opened.last) if opened.last and not changed else {}
    same = next((file for name, file in earlier.items() if name.endswith(REFERENCE)), b"")
    tables = same or edition.printed(reference(config.name, game.tables))
    made = editions.papers(edition, tables, changed or outcome.state.turn.is_spring)
    kept = {CARRIED: files.to_json(replace(edition.carried, reference=stamp))}
    files.write_all(stage.record.reports, made | kept)
    files.write_all(stage.outbox, drafts(made, config, notices, _replacing(folder, outcome.turn)))


def write_drafts(folder: Folder) -> list[Path]:
    """Draft the mails that are now due, to the present addresses, with receipts and reminders.

    They are the opening's, or the last sealed turn's, or a waiting turn's once it has been run.
    """
    with changing(folder):
        opened = OpenTurn(folder)
        notices = open_notices(opened)
        latest = _published(opened, notices)
        mails = drafts(latest.papers, opened.config, notices, _replacing(folder, latest.turn))
        if opened.stamp.frozen:
            latest = _while_waiting(opened, notices)
            mails = {f"{EARLIER}/{name}": mail for name, mail in mails.items()}
            mails |= drafts(latest.papers, opened.config, notices)
        mails |= _office(opened, notices)
        for old in files.files_under(folder.outbox):
            if old.suffix == ".eml":
                files.discard(old)
        keep_loose(folder, latest)
        files.write_all(folder.outbox, mails)
    return [folder.outbox / name for name in mails]


def publications(opened: OpenTurn, notices: Notices) -> list[Publication]:
    """The papers that stand, the latest last. Any that are not on the disk are made afresh."""
    if not opened.stamp.frozen:
        return [_published(opened, notices)]
    sealed = _sealed(opened)
    return [*([sealed] if sealed else []), _while_waiting(opened, notices)]


def keep_loose(folder: Folder, made: Publication) -> None:
    """Put papers that were made afresh in the outbox. The caller holds the lock."""
    if made.unkept:
        files.discard(folder.outbox / LOOSE)
        files.write_all(folder.outbox / LOOSE, made.unkept)


def _replacing(folder: Folder, turn: Turn | None) -> str:
    if turn and (folder.undone / f"{turn.slug}-1").exists():
        return f"{turn} was undone and played again. These papers replace any earlier ones of it."
    return ""


def _unsent(opened: OpenTurn, notices: Notices) -> Files:
    """The drafts that began the open turn. A run empties the outbox, and they may be unsent."""
    folder = opened.folder
    if sealed := _sealed(opened):
        return drafts(sealed.papers, opened.config, notices, _replacing(folder, sealed.turn))
    kept = sorted((folder.outbox / EARLIER).glob("*.eml"))
    if not kept and not opened.stamp.frozen:
        kept = sorted(folder.outbox.glob("*.eml"))
    return {x.name: x.read_bytes() for x in kept}


def _sealed(opened: OpenTurn) -> Publication | None:
    if (last := opened.last) and (papers := sealed_papers(last)):
        return Publication(last.turn, last.seal(), papers)
    return None


def _published(opened: OpenTurn, notices: Notices) -> Publication:
    """The opening's or the last sealed turn's papers."""
    if sealed := _sealed(opened):
        return sealed
    folder, last = opened.folder, opened.last
    turn, version = (last.turn, last.seal()) if last else (None, _opening_version(opened))
    made_for = digest_of(files.to_json((version, notices, sender(opened.config))))
    if kept := loose_papers(folder, made_for):
        return Publication(turn, version, kept)
    past = history(folder)
    game = last.game() if last else opened.game
    outcome = _replayed(folder, last, game, past[-2]) if last else set_up(game, opened.dice)
    edition = _edition(opened, game, outcome, past, notices)
    made = editions.papers(edition, edition.printed(reference(edition.campaign, game.tables)), True)
    return Publication(turn, version, made, with_index(made, made_for))


def _opening_version(opened: OpenTurn) -> str:
    tables = editions.reference_hash(opened.config.name, opened.game)
    return digest_of(files.to_json((opened.before, opened.game.settings, tables)))


def _while_waiting(opened: OpenTurn, notices: Notices) -> Publication:
    """The papers of a turn that has been run and waits. After `--plain` they are made now."""
    turn = opened.turn
    if kept := loose_papers(opened.folder, turn.slug):
        return Publication(turn, "", kept)
    outcome = opened.preview()
    if not isinstance(outcome, Waiting) or opened.stamp_after(outcome) != opened.stamp:
        # Answers have come in since, and only a run may publish what follows from them.
        return Publication(turn, "", {})
    past = [*history(opened.folder), Results.of(turn.slug, opened.game, outcome)]
    made = editions.papers(_edition(opened, opened.game, outcome, past, notices))
    return Publication(turn, "", made, with_index(made, turn.slug))


def _edition(
    opened: OpenTurn, game: Game, outcome: Outcome, past: Sequence[Results], notices: Notices
) -> Edition:
    config, carried, gm = opened.config, _carried(opened.folder, past), sender(opened.config)
    postmark = Postmark(opened.dice.pledge[:16], gm.address if gm else "")
    names = {power: player.name for power, player in config.players.items() if player.name}
    draw = partial(draw_turn_map, folder=opened.folder.own_map())
    return Edition(config.name, game, outcome, carried, draw, notices, postmark, names)


def _replayed(folder: Folder, record: Record, game: Game, before: Results) -> Sealed:
    """A turn that was sealed with `--plain`, or whose papers have since been changed."""
    outcome = record.inputs().resolve(game, before.state(), folder.dice())
    if isinstance(outcome, Sealed) and files.to_json(outcome.state) == record.read(STATE):
        return outcome
    what = "this turn has no papers, and no longer replays as it was sealed."
    raise InputError(Problem(record.place, what, "Undo it and run it again."))


def _office(opened: OpenTurn, notices: Notices) -> Files:
    office = Office(opened)
    late = office.awaited if office.has_begun else []
    return drafts_of([*office.receipts(), *map(office.reminder, late)], opened.config, notices)


def _carried(folder: Folder, past: Sequence[Results]) -> Carried:
    """Go on from the latest sealed turn that has papers, which is nearly always the last."""
    carried, start = Carried(), 0
    for index in reversed(range(len(past) - 1)):
        name = past[index].name
        kept = folder.turns / name / "reports" / CARRIED
        if name != START and kept.is_file():
            found = files.from_json(kept.read_bytes(), Carried, folder.name_of(kept))
            carried, start = (found, index + 1) if found.has_honours else (carried, 0)
            break
    for results in past[start:]:
        carried = carry(carried, results)
    return carried
