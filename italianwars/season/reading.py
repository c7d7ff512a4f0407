"""Gathering the Returns: who is absent, and which lines the GM must settle (§7.1, §7.8)."""

from collections.abc import Iterable

from msgspec.structs import replace

from italianwars.core.gm import GmLine, Reply
from italianwars.core.orders import Order, Phase
from italianwars.core.questions import Question
from italianwars.core.returns import Reading, Return
from italianwars.core.turn import TurnContext, reject
from italianwars.notation.words import lines_of
from italianwars.reading.returns import as_printed, read_return
from italianwars.rules.returns import (
    STAND_INS,
    AbsenceQuestion,
    Absent,
    FileQuestion,
    LineQuestion,
    absence_name,
    line_name,
    read_line_name,
)

TOO_LATE = "This belongs in Spring's first Return, whose results are out (ruling)."


def read_returns(play: TurnContext) -> None:
    play.questions += (FileQuestion.of(held, play.state.powers) for held in play.held)
    _gather(play, second=False)


def read_second_returns(play: TurnContext) -> None:
    """With two Spring Returns, army lists and orders follow the builds and bids."""
    _gather(play, second=True)


def read_settled(play: TurnContext, sent: Return) -> tuple[Reading, ...]:
    """Read a Return with the GM's `line` answers in place, and ask about what is still unclear."""
    readings = read_return(sent.text, play.game, play.state, sent.power)
    lines = lines_of(sent.text)
    settled = {}
    for number in _numbers_answered(play, sent, len(lines)):
        if answered := play.answers.to(_about_line(sent, number, lines)):
            settled[number] = answered[-1].entry.body()
    if settled:
        readings = read_return(sent.text, play.game, play.state, sent.power, settled)
    unclear = {each.line: each for each in reversed(readings) if each.status == "question"}
    for number, reading in sorted(unclear.items()):
        question = _about_line(sent, number, lines, reading, by_gm=number in settled)
        play.answers.to(question)
        play.questions.append(question)
    return tuple(map(_judge_as_second, readings)) if sent.second else readings


def _judge_as_second(reading: Reading) -> Reading:
    """Refuse, in Spring's second Return, an order whose step is past."""
    if reading.order and reading.order.PHASE is Phase.FUNDING:
        return replace(reading, status="refused", note=TOO_LATE)
    return reading


def obeyed(readings: Iterable[Reading]) -> list[Order]:
    return [each.order for each in readings if each.order and each.stands]


def _gather(play: TurnContext, *, second: bool) -> None:
    sent = {each.power: each for each in play.returns if each.second == second}
    which = ("second" if second else "first") if play.settings.has_two_returns(play.turn) else ""
    for power in play.state.powers:
        if power in sent:
            _take_in(play, sent[power])
        elif power not in play.absent and _is_called_absent(play, power, second):
            play.absent.add(power)
            play.announce(Absent(power, which=which))


def _take_in(play: TurnContext, sent: Return) -> None:
    play.absent.discard(sent.power)  # one with nothing to build may send only the second
    if sent.stand_in:  # it answers its own questions, so it is not among the `absent`
        _absence_line(play, sent.power, sent.second)
        if not sent.second or all(each.power != sent.power for each in play.happened(Absent)):
            play.announce(Absent(sent.power, sent.stand_in))
    # A simulation leaves no record to be replayed, so it need not read its own words.
    unread = play.prompter and not (play.answers.lines or sent.second)
    readings = (unread and as_printed(sent, play.state)) or read_settled(play, sent)
    play.readings[sent.power] = play.readings.get(sent.power, ()) + readings
    play.orders_of.setdefault(sent.power, []).extend(obeyed(readings))


def _is_called_absent(play: TurnContext, power: str, second: bool) -> bool:
    line = _absence_line(play, power, second)
    if line is None:
        prompt = f"{power} has sent no {'second ' * second}Return. Wait for it, or call it absent."
        name = absence_name(power, second)
        question = AbsenceQuestion(name=name, prompt=prompt, rule="§7.8", choices=STAND_INS)
        play.questions.append(question)
    elif line.entry.body().casefold() not in STAND_INS:
        reject(line, "that is no way to play a power.", f"Write one of: {', '.join(STAND_INS)}.")
    return line is not None


def _absence_line(play: TurnContext, power: str, second: bool) -> GmLine | None:
    named = play.answers.named
    return named(absence_name(power, second)) or named(absence_name("all", second))


def _numbers_answered(play: TurnContext, sent: Return, last: int) -> list[int]:
    names = (line.entry.name for line in play.answers.lines if isinstance(line.entry, Reply))
    answered = filter(None, map(read_line_name, names))
    own = {n for power, n, second in answered if (power, second) == (sent.power, sent.second)}
    return sorted(number for number in own if 1 <= number <= last)


def _about_line(
    sent: Return, number: int, lines: list[str], unclear: Reading | None = None, by_gm: bool = False
) -> Question:
    author = "Your answer was" if by_gm else f"{sent.power} wrote"
    return LineQuestion(
        name=line_name(sent.power, number, sent.second),
        prompt=f"{author} '{unclear.typed}'. {unclear.note}" if unclear else "",
        rule="§7.1",
        choices=(*unclear.choices, "ignore") if unclear else (),
        open_ended=True,
        about=lines[number - 1].strip() if number <= len(lines) else "",
    )
