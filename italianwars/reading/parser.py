"""One pass down a Return's lines, with what a line does to those below it."""

import re
from collections.abc import Mapping

from msgspec.structs import astuple, replace

from italianwars.core.calendar import SEASONS, Turn
from italianwars.core.orders import Order
from italianwars.core.returns import Reading
from italianwars.core.state import State
from italianwars.core.units import Piece
from italianwars.notation import slots, units
from italianwars.notation.grammar import Grammar, Meaning
from italianwars.notation.headings import HeadingLine, heading_line
from italianwars.notation.lexicon import pieces
from italianwars.notation.line import Context, Exhausted
from italianwars.notation.quoting import STOP_READING, quoted_lines
from italianwars.notation.words import shortened, uncommented, visible
from italianwars.reading.orders import Clause, read_line, unbulleted
from italianwars.reading.printed import printed_about_unit, printed_by_form
from italianwars.reading.prose import NO_CONDITIONS
from italianwars.rules.armies.muster import Muster
from italianwars.rules.upkeep import Build

IGNORE = "ignore"
MOST_CHARACTERS = 30_000  # of the writer's own lines, without comments and quoted mail

_LONGEST_LABEL = 80
_ALL_HOLD = re.compile(
    r"\W*(((all|both|every\w+)( (of )?(my|the))?( (other|remaining))?"
    r"( units?| armies| fleets| else| others| rest)?"
    r"|(the )?(rest|others|other units)):?( will| to)? (h|holds?|stands?|stays?( put)?)"
    r"|hold( (all|everything|everywhere)( units| else)?)?|no (orders|moves))"
    r"( this (turn|season))?( please)?[.! ]*",
    re.I,
)
_LABEL = re.compile(
    r"\W*(?:spring |my )?(?:(build|disband|retreat|strategic|discard|bid)\w*( move\w*| orders)?"
    r"|moves|movement)\W*",
    re.I,
)
_NOTHING = re.compile(
    r"\W*([a-z ]{3,30}[:-] ?(none|nil|nothing|n/a)|no (builds|bids)"
    r"|maintain (all( (my|the))?( units)?|everything)"
    r"|(total|treasury|balance)( spent| left)?:? [\d.,]+ ?\w+( \d+ ?\w+)?)\W*",
    re.I,
)
_PRESS = re.compile(r"[^\w>]*press( release)?(\W*$|:)", re.I)
_SIGNATURE = "--"
_WRAPPED = 55  # characters, past which a mail program may have broken a line
_PROVISO = re.compile(
    r"\W*((but |and )?(only )?if|unless|otherwise|provided|or else|but not)\b", re.I
)


class ReturnParser:
    """Its `readings` are in the order of the lines.

    `holding` has each line that only says to hold, by its reading's index, with the unit it names.
    `guessed` tells whether knowing what the Return builds or buys might change a reading.
    """

    def __init__(
        self, context: Context, state: State, grammar: Grammar[Order], settled: Mapping[int, str]
    ) -> None:
        self.context, self.state, self.grammar, self.settled = context, state, grammar, settled
        self.readings: list[Reading] = []
        self.holding: dict[int, Piece | None] = {}
        self.guessed = False
        self._pieces = pieces(context.board)
        self._built: set[Piece] = set()  # by the lines so far
        self._label = ""  # such as "retreat", from a line "Retreats:" above
        self._talk = False  # whether the lines are press or a signature
        self._doubted: dict[str, int] = {}  # "power" or "turn": the line of a heading in question
        self._above = (0, "")  # the last line's number and text

    def read(self, lines: list[tuple[int, str]]) -> int | None:
        """Returns the number of the first line past the limit, if there is one."""
        if self.settled:
            lines = [(n, visible(self.settled.get(n, "")) or typed) for n, typed in lines]
        quoted, room = quoted_lines([typed for _, typed in lines]), MOST_CHARACTERS
        for index, (number, typed) in enumerate(lines):
            bare, by_gm = uncommented(typed), number in self.settled
            if number > self._above[0] + 1:
                self._label, self._talk = "", False
            self._talk = self._talk or bare == _SIGNATURE or bool(_PRESS.match(bare))
            if by_gm and typed.lower() == IGNORE:
                self._pass_over(number, typed, "The GM set this line aside.")
            elif index in quoted and (not by_gm or typed.lower() == STOP_READING):
                self._pass_over(number, typed, quoted[index])
            elif bare:
                if (room := room - len(bare)) < 0:
                    return number
                try:
                    self._line(number, bare)
                except Exhausted:
                    return number
            self._above = number, bare
        return None

    def _pass_over(self, number: int, typed: str, why: str) -> None:
        self.readings.append(Reading(number, shortened(typed, 200), "not read", None, why))

    def _add(self, number: int, typed: str, verdict: Meaning[Order]) -> None:
        status, orders, note, choices = verdict
        for order in orders or (None,):
            self.readings.append(Reading(number, typed, status, order, note, choices))

    def _line(self, number: int, text: str) -> None:
        order = printed_about_unit(text, self.context.board, self._pieces) or self._by_form(text)
        if order and not (self._label or self._doubted) and self._needs_no_mending(order):
            self.readings.append(Reading(number, text, "read", order))
            if isinstance(order, Build):
                self._built.add(order.unit)
            return
        self.guessed = self.guessed or order is not None
        parts = self._under_label(text) or self._parts(text)
        no_order = not any(verdict.entries for _, verdict in parts)
        if no_order and (found := heading_line(text, self.context.powers)):
            verdict = self._heading(number, found)
            hides_an_order = found.other_words and verdict.status == "not read"
            self._add(number, text, parts[0][1] if hides_an_order else verdict)
        elif self._doubted and number not in self.settled:
            line = min(self._doubted.values())
            self._pass_over(number, text, f"This waits on the question about line {line}.")
        elif no_order and self._talk and not self._nearly_read(parts, text):
            self._pass_over(number, text, "This is press, or a signature.")
        elif not (no_order and (self._joins(number, text) or self._aside(number, text))):
            for typed, verdict in parts:
                self._add(number, typed, verdict)

    def _by_form(self, text: str) -> Order | None:
        names = self.context.lexicon
        if names and text[0].islower() and text.partition(" ")[0] in self.grammar.verbs:
            order = printed_by_form(text, self.grammar, names, self.context.power)
            return order and replace(order)  # receipts tell equal lines apart by identity
        return None

    def _needs_no_mending(self, order: Order) -> bool:
        """Whether every unit that it names stands on the board, or is being built."""
        for value in astuple(order):
            if isinstance(value, Piece) and not self.state.unit(value) and value not in self._built:
                return isinstance(order, Build)
        return True

    def _parts(self, text: str) -> list[Clause]:
        parts = read_line(text, self.grammar, self.context)
        orders = parts[0][1].entries
        self.guessed = self.guessed or len(orders) != 1 or str(orders[0]) != text
        return parts

    def _under_label(self, text: str) -> list[Clause]:
        """Under "Retreats:", ``A Turin - Saluzzo`` is no advance."""
        parts = self._parts(f"{self._label} {unbulleted(text)}") if self._label else []
        if not all(verdict.entries for _, verdict in parts):
            return []
        note = f"The label above makes this a “{self._label}” order."
        return [
            (text, v._replace(status="warning", note=f"{note} {v.note}".strip())) for _, v in parts
        ]

    def _aside(self, number: int, text: str) -> bool:
        """Deal with a line that is no order but bears on others, and say whether it was one."""
        if _PROVISO.match(text) and (text.endswith(":") or self._order_above(number)):
            choices = self._parts(text)[0][1].choices
            self._add(number, text, Meaning("question", (), NO_CONDITIONS, choices))
            return True
        if len(text) > _LONGEST_LABEL:
            return False
        label, unit = _LABEL.fullmatch(text), self._bare_unit(text)
        if label or text.endswith(":"):
            self._label = (label[1] or "").lower() if label else ""
        if unit or _ALL_HOLD.fullmatch(text):
            self.holding[len(self.readings)] = unit
            self._pass_over(number, text, "A unit with no other order holds.")
        elif self._keeps_units(text):
            self._pass_over(number, text, "A unit is kept unless it is disbanded.")
        elif label or _NOTHING.fullmatch(text):
            self._pass_over(number, text, "This is a label, and gives no order.")
        else:
            return False
        return True

    def _bare_unit(self, text: str) -> Piece | None:
        """The writer's unit, where the line is a form's ``A Turin`` with nothing filled in."""
        line = self.grammar.line(unbulleted(text), self.context)
        hits = line.hits(units.only_own_unit, 0) if line.word(0) in units.KINDS else []
        named = [hit.value for hit in hits if hit.end == len(line.words) and not hit.note]
        return named[0] if len(named) == 1 and isinstance(named[0], Piece) else None

    def _keeps_units(self, text: str) -> bool:
        """``keep A Milan`` speaks of upkeep, and must not replace the unit's order."""
        line = self.grammar.line(unbulleted(text), self.context)
        verb, at = line.word(0), 1 + (line.word(1) == "for")
        if verb not in ("keep", "maintain") and not (
            verb == "pay" and line.word(at) in units.KINDS
        ):
            return False
        hits = line.hits(slots.each_of(units.only_own_unit), at)
        return any(hit.end == len(line.words) for hit in hits)

    def _order_above(self, number: int) -> bool:
        return any(last.order and last.line == number - 1 for last in self.readings[-1:])

    def _nearly_read(self, parts: list[Clause], text: str) -> bool:
        """Whether it offers an order other than to hold, or begins as a unit's does."""
        choices = (choice for _, verdict in parts for choice in verdict.choices)
        line = self.grammar.line(unbulleted(text), self.context)
        led = line.word(0) in units.KINDS and line.hits(units.only_own_unit, 0)
        return bool(led) or (":" not in text and any(x[-2:] != " H" for x in choices))

    def _joins(self, number: int, text: str) -> bool:
        ways = (self._carries_on, self._lists_on, self._ends_paragraph)
        return any(way(number, text) for way in ways)

    def _lists_on(self, number: int, text: str) -> bool:
        """An army list written downwards, under the army's name."""
        if not self.readings or number - 1 in self.settled:
            return False
        above = self.readings[-1]
        listing, bare_unit = isinstance(above.order, Muster), len(self.readings) - 1 in self.holding
        if above.line != number - 1 or not (listing or bare_unit or above.typed.endswith(":")):
            return False
        (joined, verdict), *others = self._parts(f"{above.typed}{',' * listing} {unbulleted(text)}")
        if others or [type(order) for order in verdict.entries] != [Muster]:
            return False
        self._replace_last(1, number, [(joined, verdict)])
        return True

    def _ends_paragraph(self, number: int, text: str) -> bool:
        """Sentences that a mail program has wrapped, and that read only when put together."""
        count = 0
        for above in reversed(self.readings[-5:]):
            wrapped = above.status == "question" and len(above.typed) > _WRAPPED
            if not wrapped or above.line != number - count - 1 or above.line in self.settled:
                break
            count += 1
            text = f"{above.typed} {text}"
        parts = self._parts(text) if count else []
        if not (parts and all(verdict.entries for _, verdict in parts)):
            return False
        self._replace_last(count, number, [(text, verdict) for _, verdict in parts])
        return True

    def _replace_last(self, count: int, number: int, parts: list[Clause]) -> None:
        del self.readings[-count:]
        self.holding.pop(len(self.readings), None)
        for typed, verdict in parts:
            note = f"This line and the one above were read as one order. {verdict.note}".strip()
            self._add(number, typed, verdict._replace(status="warning", note=note))

    def _carries_on(self, number: int, text: str) -> bool:
        """Join the line to the one above, if a mail program has broken one order in two."""
        above = [each for each in self.readings[-2:] if each.line == number - 1]
        bare_unit = self.holding.get(len(self.readings) - 1)
        if len(above) != 1 or not (bare_unit or above[0].order or above[0].status == "question"):
            return False
        (joined, verdict), *others = self._parts(f"{above[0].typed} {text}")
        if others or len(verdict.entries) != 1 or verdict.entries[0] == above[0].order:
            return False
        if number - 1 in self.settled or (bare_unit and not text.startswith(("-", "to "))):
            return False
        self._replace_last(1, number, [(joined, verdict)])
        return True

    def _heading(self, number: int, found: HeadingLine) -> Meaning[Order]:
        power, turn = self.context.power, self.state.turn
        said = Turn(found.year or turn.year, turn.season if found.season is None else found.season)
        self._label = ""
        if found.power not in (None, power):
            self._doubted["power"] = number
            why = f"This is {power}'s Return, but the line names {found.power}."
        elif said != turn:
            self._doubted["turn"] = number
            named = said if found.year and found.season is not None else found.year
            why = f"The turn is {turn}, but the line says {named or SEASONS[said.season]}."
        else:
            self._doubted.pop("power" if found.power else "", None)
            self._doubted.pop("" if found.season is None else "turn", None)
            return Meaning("not read", note="This is a heading.")
        note = f"{why} Are the lines below it {power}'s orders for {turn}?"
        return Meaning("question", (), note, (f"{power}, {turn}", STOP_READING))
