"""Checking the sealed turns: their files, their chain, their dice, and a replay of each."""

from collections.abc import Iterator
from contextlib import suppress

from msgspec import Struct

from italianwars.campaign.files import entries
from italianwars.campaign.folder import SEED, Folder
from italianwars.campaign.inbox import set_aside
from italianwars.campaign.record import MANIFEST, NOTEBOOK, Manifest, Record
from italianwars.campaign.results import Results
from italianwars.campaign.spares import sealed_notebook, spare_path, was_only_run
from italianwars.campaign.stamp import inbox_stamp, read_stamp
from italianwars.core.dice import Dice
from italianwars.core.game import Game
from italianwars.core.money import net_changes
from italianwars.core.outcome import Sealed
from italianwars.errors import InputError, Problem
from italianwars.game_data.opening import first_turn_of
from italianwars.rules.start import DicePledged
from italianwars.season import RULES_VERSION, set_up


class Audit(Struct):
    """What was checked, and what was found. `entered` names the GM's own rolls.

    `notes` name the sealed notebooks that have been saved over, which costs the record nothing.
    """

    faults: list[str] = []
    notes: list[str] = []
    turns: int = 0
    files: int = 0
    replayed: int = 0
    other_rules: list[str] = []
    proved: int = 0
    entered: list[str] = []
    pledge: str = ""
    seal: str = ""
    over: bool = False


def verify(folder: Folder) -> Audit:
    """Changes nothing. A fault in one turn does not stop the others being checked."""
    audit, dice = Audit(), None
    try:
        dice = folder.dice()
        audit.pledge = dice.pledge
    except InputError as error:
        audit.faults.append(str(error))
    records = folder.records()
    strays = set(entries(folder.turns)) - {record.path for record in records}
    audit.faults += sorted(f"turns/{path.name}: added, and no sealed turn." for path in strays)
    before, sound = None, True
    for record in records:
        sound = _check_turn(audit, folder, record, before, dice, sound)
        before = record
    try:
        audit.faults += _end_faults(folder, before)
    except InputError as error:
        audit.faults.append(str(error))
    audit.faults = list(dict.fromkeys(audit.faults))
    return audit


def _check_turn(
    audit: Audit,
    folder: Folder,
    record: Record,
    before: Record | None,
    dice: Dice | None,
    sound_before: bool,
) -> bool:
    """Whether the turn's files are as sealed, so that the next can be replayed from them."""
    audit.turns += 1
    try:
        manifest = record.manifest()
        audit.files += len(manifest.files)
        audit.seal = record.seal()
        changed = dict(_changed_files(record, manifest))
        if changed.get(NOTEBOOK) == "changed" and (note := _saved_over(folder, record)):
            audit.notes.append(f"{record.place}{NOTEBOOK}: {note}")
            del changed[NOTEBOOK]
        audit.faults += [f"{record.place}{name}: {how}." for name, how in changed.items()]
        if NOTEBOOK in changed and sealed_notebook(folder, record):
            audit.notes.append(f"'italianwars repair' puts back {record.place}{NOTEBOOK}.")
        broken = list(_chain_faults(record, manifest, before))
        audit.faults += broken
        if changed:
            return False
        audit.over = record.results.state().over
        if dice and _check_dice(audit, record, manifest, dice):
            can_replay, version = sound_before and not broken, manifest.rules_version
            if version != RULES_VERSION:
                is_older = version < RULES_VERSION
                can_replay = can_replay and is_older and _replays_alike(record, before, dice)
                audit.other_rules += [] if can_replay else [record.turn.slug]
            elif can_replay:
                audit.faults += _replay_faults(record, before, dice)
            audit.replayed += can_replay
    except InputError as error:
        audit.faults.append(str(error))
        return False
    return True


def _replays_alike(record: Record, before: Record | None, dice: Dice) -> bool:
    """An earlier release's turn mostly does; where it does not, that is no fault of the record."""
    with suppress(InputError):
        return not any(_replay_faults(record, before, dice))
    return False


def _changed_files(record: Record, manifest: Manifest) -> Iterator[tuple[str, str]]:
    now = record.hashes()
    for name in sorted(now.keys() | manifest.files.keys()):
        if now.get(name) != manifest.files.get(name):
            how = "missing" if name not in now else "changed" if name in manifest.files else "added"
            yield name, how


def _saved_over(folder: Folder, record: Record) -> str:
    """A note on a notebook that was run again; nothing if it or its spare was edited."""
    changed = "changed since it was sealed, as by running it again."
    if sealed := sealed_notebook(folder, record):
        safe = f"{changed} The sealed one is safe, and 'italianwars repair' puts it back."
        return safe if was_only_run(sealed, record.read(NOTEBOOK)) else ""
    if spare_path(folder, record).exists():
        return ""
    return (
        f"{changed} No copy is left, so do not rely on what it shows: "
        "Run All draws the turn afresh from the other files, which are the record."
    )


def _chain_faults(record: Record, manifest: Manifest, before: Record | None) -> Iterator[str]:
    expected = before.manifest().opens if before else first_turn_of(record.data)
    if manifest.turn != record.turn:
        yield f"{record.place}: this is the record of {manifest.turn}."
    elif record.turn != expected:
        yield f"turns/{expected.slug}/: missing."
    elif manifest.follows != (before.seal() if before else ""):
        yield f"{(before or record).place}{MANIFEST}: changed, or not what {record.turn} followed."


def _end_faults(folder: Folder, last: Record | None) -> Iterator[str]:
    """The inbox's stamp vouches for the last turn, as each turn does for the one before."""
    stamp, open_turn = inbox_stamp(folder), folder.open_turn()
    if stamp is None:
        return
    if stamp.turn == open_turn:
        if last and stamp.follows != last.seal():
            yield f"{last.place}{MANIFEST}: changed."
    elif stamp.turn not in folder.sealed() and not read_stamp(set_aside(folder, open_turn)):
        yield f"turns/{open_turn.slug}/: missing."


def _check_dice(audit: Audit, record: Record, manifest: Manifest, dice: Dice) -> bool:
    """Prove each roll from the seed; False if it is not the seed that was pledged."""
    pledged = [n.facts["pledge"] for n in record.results.events() if n.kind == DicePledged.__name__]
    if any(pledge != dice.pledge for pledge in (manifest.pledge, *pledged)):
        audit.faults.append(f"{SEED}: not the seed whose hash was published.")
        return False
    opening = record.opening.rolls() if not manifest.follows else []
    for roll in (*opening, *record.results.rolls()):
        if roll.entered:
            faces = " ".join(map(str, roll.faces))
            audit.entered.append(f"{record.turn.slug}: roll {roll.name}: {faces}")
        elif roll.faces == dice.faces(record.turn, roll.name, roll.sides):
            audit.proved += 1
        else:
            audit.faults.append(f"{record.place}dice.json: '{roll.name}' is not from the seed.")
    return True


def _replay_faults(record: Record, before: Record | None, dice: Dice) -> Iterator[str]:
    game = record.game()
    if before is None:
        yield from _differences(record, record.opening, game, set_up(game, dice))
    start = before.results if before else record.opening
    outcome = record.inputs().resolve(game, start.state(), dice)
    if not isinstance(outcome, Sealed):
        raise InputError(Problem(record.place, "replayed, the turn does not come to its end.", ""))
    yield from _differences(record, record.results, game, outcome)
    began, moved = start.state(), net_changes(outcome.postings)
    for currency, held in outcome.state.balances.items():
        for power in held:
            if held[power] != began.balance(power, currency) + moved[power, currency]:
                yield f"{record.place}: the ledger does not add up to {power}'s {currency}."


def _differences(record: Record, kept: Results, game: Game, outcome: Sealed) -> Iterator[str]:
    again = Results.of(kept.name, game, outcome)
    for part in (Results.state, Results.postings, Results.rolls, Results.scores):
        if part(again) != part(kept):
            yield f"{record.place}: replayed, '{kept.name}' differs in its {part.__name__}."
