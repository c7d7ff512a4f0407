"""What the GM is told of a run, a check or an audit, as lines of plain text."""

import errno
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from italianwars.campaign.folder import SEED
from italianwars.campaign.open_turn import Checked
from italianwars.core.english import counted, listed
from italianwars.core.outcome import Outcome, Waiting
from italianwars.core.questions import Question
from italianwars.core.returns import Reading
from italianwars.errors import InputError
from italianwars.rules.returns import AbsenceQuestion, absence_name, read_absence_name
from italianwars.rules.rulings import LineNotUsed

if TYPE_CHECKING:
    from italianwars.campaign.verify import Audit
    from italianwars.runner.run import Run

_FULL = (errno.ENOSPC, errno.EDQUOT)


def explained(fault: InputError | OSError) -> str:
    """What was refused, and what to do about it."""
    if isinstance(fault, InputError):
        return str(fault)
    if fault.errno in _FULL:
        remedy = "The disk is full: make room, and try again."
    elif isinstance(fault, PermissionError):
        remedy = (
            "Close any program that has it open, such as Excel, and see that you may write there."
        )
    else:
        remedy = "See to that, and try again."
    place = f"{fault.filename}: " if fault.filename else ""
    return f"{place}{fault.strerror or fault}. {remedy}"


def of_run(run: "Run") -> Iterator[str]:
    outcome = run.outcome
    yield from map(str, run.notes)
    yield from _unused(outcome)
    if isinstance(outcome, Waiting):
        yield f"{outcome.turn} is waiting for {counted(len(outcome.questions), 'answer')}."
        yield from _questions(outcome.questions)
        yield "\nThen run the turn again."
    elif outcome.state.over:
        yield f"{outcome.turn} is sealed, and the game is over."
    else:
        yield f"{outcome.turn} is sealed. {outcome.state.turn} is open."
    if run.notebook:
        yield f"The turn {'so far' if isinstance(outcome, Waiting) else 'in full'}: {run.notebook}"
        if not isinstance(outcome, Waiting):
            yield f"The Turn Results and each power's packet: {run.notebook.parent / 'reports'}"
        yield "Mail drafts, and any battle sheets, are in outbox/."
    if run.untidy:
        yield f"The inbox or outbox is not yet cleared. {explained(run.untidy)}"
        yield "The next command will clear the inbox; no Return will be played twice."


def of_check(checked: Checked) -> Iterator[str]:
    yield f"{checked.turn}: {counted(len(checked.receipts), 'Return')} in."
    for sent, readings in checked.receipts:
        yield f"\n{sent.power}{', second Return' * sent.second} ({sent.source})"
        yield from map(_reading, readings) if readings else ["  empty: all hold"]
    if checked.notes:
        yield "\nAlso in the inbox:"
        yield from (f"  {note}" for note in checked.notes)
    if checked.missing:
        yield f"\nNothing yet from {listed(checked.missing)}."
    if checked.outcome:
        yield from _unused(checked.outcome)
        if isinstance(checked.outcome, Waiting):
            yield "\nA run would wait for answers."
            yield from _questions(checked.outcome.questions)
        else:
            yield "\nA run would seal the turn."
    for each in checked.offered:
        yield f"\n{each.reply.power} answers “{each.said}”. To accept that, add to gm.txt:"
        yield from (f"  {line}" for line in each.line.splitlines())


def of_audit(audit: "Audit") -> Iterator[str]:
    yield from audit.faults
    yield f"Checked {counted(audit.files, 'file')} in {counted(audit.turns, 'sealed turn')}."
    yield f"Replayed {counted(audit.replayed, 'turn')} from the sealed inputs."
    if audit.other_rules:
        first, last = audit.other_rules[0], audit.other_rules[-1]
        yield (
            f"Not replayed, being sealed under another version of the rules: "
            f"{counted(len(audit.other_rules), 'turn')}, {first} to {last}. Hashes only."
        )
    if audit.pledge:
        yield f"Proved {counted(audit.proved, 'roll')} from the seed, whose hash is {audit.pledge}."
    if audit.entered:
        yield f"The GM entered {counted(len(audit.entered), 'roll')}:"
        yield from (f"  {roll}" for roll in audit.entered)
    if audit.over and not audit.faults:
        yield f"The game is over. To let the players check the dice, give them {SEED}"
        yield "and the table that 'italianwars show DIR dice --csv' prints."
    yield (
        f"Found {counted(len(audit.faults), 'fault')}." if audit.faults else "The record is sound."
    )


def in_columns(rows: Sequence[Sequence[object]]) -> Iterator[str]:
    """A table, with its text to the left and its numbers to the right."""
    widths = [max(len(str(cell)) for cell in column) for column in zip(*rows, strict=True)]
    sides = [">" if isinstance(cell, int) else "<" for cell in rows[-1]]
    for row in rows:
        cells = zip(row, sides, widths, strict=True)
        yield "  ".join(f"{cell!s:{side}{width}}" for cell, side, width in cells).rstrip()


def _unused(outcome: Outcome) -> Iterator[str]:
    return (event.sentence() for event in outcome.events if isinstance(event, LineNotUsed))


def _reading(reading: Reading) -> str:
    typed = reading.typed.strip()
    read_as = f"  =>  {reading.order}" if reading.order and str(reading.order) != typed else ""
    remark = ": ".join(filter(None, (reading.status * (reading.status != "read"), reading.note)))
    return f"  {reading.line:>3}  {typed}{read_as}" + (f"  [{remark}]" if remark else "")


def _questions(questions: Sequence[Question]) -> Iterator[str]:
    yield "Answer each with a line in inbox/gm.txt."
    absent = [each for each in questions if isinstance(each, AbsenceQuestion)]
    if len(absent) > 1:
        _, second = read_absence_name(absent[0].name)
        yield "\nReturns are missing. Wait for them, or call the powers absent:"
        yield from (f"    {each.name}: {each.choices[0]}" for each in absent)
        yield f"  or all at once, and with {listed(absent[0].choices[1:], 'or')} for a stand-in:"
        yield f"    {absence_name('all', second)}: {absent[0].choices[0]}"
    for question in questions:
        if len(absent) < 2 or question not in absent:
            yield f"\n{question.prompt} ({question.rule})"
            yield from (f"    {question.name}: {choice}" for choice in question.choices)
            if question.open_ended or not question.choices:
                yield f"    {question.name}: ..."
