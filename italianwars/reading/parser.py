"""One pass down a Return's lines, with what a line does to those below it."""

import re
from collections.abc import Mapping

from msgspec.structs import replace

from italianwars.core.calendar import SEASONS, Turn
from italianwars.core.orders import Order
from italianwars.core.returns import Reading
from italianwars.core.state import State
from italianwars.core.units import Piece
from italianwars.notation import slots, units
from italianwars.notation.grammar import Grammar, Meaning
from italianwars.notation.headings import HeadingLine, heading_line
from italianwars.notation.lexicon import pieces
from italianwars.notation.line import Context, Exhausted, Line
from italianwars.notation.quoting import IN_A_FORWARD, STOP_READING, THIS_TURN, quoted_lines
from italianwars.notation.tags import LATER_TEXTS, Tag, Tagged, read_tag
from italianwars.notation.words import shortened, uncommented, without_invisibles
from italianwars.reading import asides
from italianwars.reading.joining import Joiner, readings_of
from italianwars.reading.orders import Clause, read_line, unbulleted
from italianwars.reading.printed import needs_no_mending, printed_about_unit, printed_by_form
from italianwars.reading.prose import NO_CONDITIONS, hedged
from italianwars.rules.movement.orders import UnitOrder
from italianwars.rules.upkeep import Build

ADD, REPLACE, IGNORE = "add", "replace", "ignore"
MOST_CHARACTERS = 30_000  # of the writer's own lines, without comments and quoted mail

HOLDS = "A unit with no other order holds."
KEPT = "A unit is kept unless it is disbanded."
NOTHING_TO_DO = "This says that there is nothing to do."
A_HEADING = "This is a heading."

_LONGEST_LABEL = 80
_POWER_LABEL = re.compile(r"\W*(?:power|country|nation|faction)\s*[:=]\s*(\w.{0,60})", re.I)
_PRESS = re.compile(r"[^\w>]*press( release)?(\W*$|:(?! *[\"“]))", re.I)
_SIGNATURE = "--"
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
        self.added: list[int] = []  # where each later text begins that amends those above
        self._joiner = Joiner(self.readings, self.holding, set(settled), self._parts)
        self._pieces = pieces(context.board)
        self._built: set[Piece] = set()  # by the lines so far
        self._label = ""  # such as "retreat", from a line "Retreats:" above
        self._talk = False  # whether the lines are press or a signature
        self._doubted: dict[str, int] = {}  # "power" or "turn": the line of a heading in question
        self._introduced = ""  # why the lines are in doubt, under an introduction
        self._set_aside = ""  # why the lines of a later text are not read
        self._above = (0, "")  # the last line's number and text

    def read(self, lines: list[tuple[int, str]]) -> int | None:
        """Returns the number of the first line past the limit, if there is one."""
        tags = {number: read_tag(typed) for number, typed in lines if typed[0] == "["}
        later = {n: tagged for n, tagged in tags.items() if tagged and tagged.tag in LATER_TEXTS}
        if self.settled:
            settled = {
                n: without_invisibles(text) for n, text in self.settled.items() if n not in later
            }
            lines = [(n, settled.get(n) or typed) for n, typed in lines]
        quoted, room = quoted_lines([typed for _, typed in lines]), MOST_CHARACTERS
        for index, (number, typed) in enumerate(lines):
            bare, by_gm = uncommented(typed), number in self.settled
            if number > self._above[0] + 1:
                self._label, self._talk = "", False
            self._talk = self._talk or bare == _SIGNATURE or bool(_PRESS.match(bare))
            tagged, why = None if by_gm else tags.get(number), quoted.get(index)
            if why == IN_A_FORWARD and not by_gm:
                tagged, why = Tagged(Tag.DOUBT, why, typed), None
            if number in later:
                self._later_text(number, later[number])
            elif by_gm and typed.lower() == IGNORE:
                self._pass_over(number, typed, "The GM set this line aside.")
            elif self._set_aside or (why and (not by_gm or typed.lower() == STOP_READING)):
                self._pass_over(number, tagged.text if tagged else typed, why or self._set_aside)
            elif bare:
                if (room := room - len(tagged.text if tagged else bare)) < 0:
                    return number
                try:
                    self._tagged(number, tagged) if tagged else self._line(number, bare)
                except Exhausted:
                    return number
            self._above = number, bare
        return None

    def _pass_over(self, number: int, typed: str, why: str) -> None:
        self.readings.append(Reading(number, shortened(typed, 200), "not read", None, why))

    def _add(self, number: int, typed: str, verdict: Meaning[Order]) -> None:
        self.readings += readings_of(number, typed, verdict)

    def _later_text(self, number: int, tagged: Tagged) -> None:
        self._label = self._introduced = self._set_aside = ""
        self._doubted, self._talk = {}, False
        self._joiner.fixed.add(number)
        answer = ADD if tagged.tag is Tag.ADD else self.settled.get(number, "").strip(". ").lower()
        if answer == ADD:
            self.added.append(number)
            self._pass_over(number, tagged.text, "This later text adds to the lines above.")
        elif answer == REPLACE:
            self.readings[:] = [_replaced(x, number) for x in self.readings]
            self.holding.clear()
            self._pass_over(number, tagged.text, "This later text replaces the lines above.")
        elif answer == IGNORE:
            self._set_aside = "The GM set this later text aside."
            self._pass_over(number, tagged.text, self._set_aside)
        else:
            self._set_aside = f"This waits on the question about line {number}."
            self._add(number, tagged.text, Meaning("question", (), tagged.note, (ADD, REPLACE)))

    def _tagged(self, number: int, tagged: Tagged) -> None:
        tag, note, text = tagged
        if tag is not Tag.MEANS:
            self._doubt(number, text, note, always=tag is Tag.ASK)
            return
        first = len(self.readings)
        self._line(number, note)
        self.readings[first:] = [replace(x, typed=text) for x in self.readings[first:]]

    def _doubt(self, number: int, typed: str, why: str, *, always: bool = False) -> None:
        """Ask about a line that may not be meant, if to obey it would do anything."""
        text = uncommented(typed.lstrip("> "))
        self._joiner.fixed.add(number)
        verdicts = [verdict for _, verdict in self._parts(text)] if text else []
        orders = [x for verdict in verdicts for x in verdict.entries if self._is_own(x)]
        offered = tuple(choice for verdict in verdicts for choice in verdict.choices)
        choices = ("; ".join(map(str, orders)),) if orders else offered
        if asides.ALL_HOLD.fullmatch(text) or (always and not orders):
            choices = ("all hold",)
        if choices or any(verdict.status == "question" for verdict in verdicts):
            note = why if always else f"{why} Is it an order of {self.context.power}'s, to obey?"
            self._add(number, shortened(typed, 200), Meaning("question", (), note, choices))
        else:
            self._pass_over(number, typed, why)

    def _is_own(self, order: Order) -> bool:
        return not isinstance(order, UnitOrder) or (
            self.context.owns(order.unit) or order.unit in self._built
        )

    def _line(self, number: int, text: str) -> None:
        if asides.introduces(text) and self._introduction(number, text):
            return
        if self._introduced and number not in self.settled:
            if not THIS_TURN.match(text):
                self._doubt(number, text, self._introduced)
                return
            self._introduced = ""
        order = printed_about_unit(text, self.context.board, self._pieces) or self._by_form(text)
        plain = not (self._label or self._doubted)
        if order and plain and needs_no_mending(order, self.state, self._built):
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
        elif no_order and (named := _POWER_LABEL.fullmatch(text)):
            self._add(number, text, self._heading(number, self._misspelt_heading(named[1])))
        elif self._doubted and number not in self.settled:
            line = min(self._doubted.values())
            self._pass_over(number, text, f"This waits on the question about line {line}.")
        elif no_order and self._talk and not self._nearly_read(parts, text):
            self._pass_over(
                number, text, 'This is a signature, or press. To have it printed: press "…"'
            )
        elif not (no_order and (self._joiner.joins(number, text) or self._aside(number, text))):
            for typed, verdict in parts:
                self._add(number, typed, verdict)

    def _introduction(self, number: int, text: str) -> bool:
        """Whether it is one that is not understood, and so puts the lines below it in doubt."""
        line = self._words(text)
        verdicts = [verdict for _, verdict in self._parts(text)]
        if self._talk or _PROVISO.match(text) or any(x.entries for x in verdicts):
            return False
        found = heading_line(text, self.context.powers)
        if asides.is_understood(line) or (found and not found.other_words):
            self._introduced = ""
            return False
        self._introduced, self._label = f"This follows “{shortened(text, 40)}”.", ""
        self._joiner.fixed.add(number)
        if any(x.choices for x in verdicts) or found:
            self._add(number, text, verdicts[0])
        else:
            self._pass_over(number, text, "It is not clear what this introduces.")
        return True

    def _misspelt_heading(self, name: str) -> HeadingLine:
        """``Power: Florance``. Only the writer's own power, however spelt, raises no question."""
        line = self.grammar.line(name, self.context)
        named = {hit.value for hit in line.hits(slots.power, 0)} if line.words else set()
        power = self.context.power
        return HeadingLine(power if power in named else str(min(named, key=str, default=name)))

    def _by_form(self, text: str) -> Order | None:
        names = self.context.lexicon
        if names and text[0].islower() and text.partition(" ")[0] in self.grammar.verbs:
            order = printed_by_form(text, self.grammar, names, self.context.power)
            return order and replace(order)  # receipts tell equal lines apart by identity
        return None

    def _words(self, text: str) -> Line:
        return self.grammar.line(unbulleted(text), self.context)

    def _parts(self, text: str) -> list[Clause]:
        parts = read_line(text, self.grammar, self.context)
        orders = parts[0][1].entries
        self.guessed = self.guessed or len(orders) != 1 or str(orders[0]) != text
        return parts

    def _under_label(self, text: str) -> list[Clause]:
        """Under "Retreats:", ``A Turin - Saluzzo`` is no advance."""
        parts = self._parts(f"{self._label} {unbulleted(text)}") if self._label else []
        if not all(verdict.entries for _, verdict in parts):
            unclear = parts[0][1].choices or any(map(str.isdigit, text))
            unread = self._parts(text)[0][1].status == "not read"
            talk = unread and not asides.NOTHING.fullmatch(text)
            return [(text, verdict) for _, verdict in parts] if unclear and talk else []
        note = f"The label above makes this a “{self._label}” order."
        return [(text, verdict.warning(note)) for _, verdict in parts]

    def _hedges_an_order(self, text: str) -> bool:
        """``never send A Swiss: nothing``, but not ``Retreats if needed: none``."""
        line = self._words(text)
        named = (line.hits(units.unit_as_written, at) for at in range(len(line.words)))
        return hedged(line) and any(named)

    def _aside(self, number: int, text: str) -> bool:
        """Deal with a line that is no order but bears on others, and say whether it was one."""
        order_above = any(last.order and last.line == number - 1 for last in self.readings[-1:])
        if _PROVISO.match(text) and (text.endswith(":") or order_above):
            choices = self._parts(text)[0][1].choices
            self._add(number, text, Meaning("question", (), NO_CONDITIONS, choices))
            return True
        if len(text) > _LONGEST_LABEL:
            return False
        label, unit = asides.LABEL.fullmatch(text), asides.bare_unit(self._words(text))
        if label or text.endswith(":"):
            self._label = (label[1] or "").lower() if label else ""
        if unit or asides.ALL_HOLD.fullmatch(text):
            self.holding[len(self.readings)] = unit
            self._pass_over(number, text, HOLDS)
        elif asides.keeps_units(self._words(text)):
            self._pass_over(number, text, KEPT)
        elif label or (asides.NOTHING.fullmatch(text) and not self._hedges_an_order(text)):
            self._pass_over(number, text, "This is a label." if label else NOTHING_TO_DO)
        else:
            return False
        return True

    def _nearly_read(self, parts: list[Clause], text: str) -> bool:
        """Whether it offers an order other than to hold, or begins as a unit's does."""
        choices = (choice for _, verdict in parts for choice in verdict.choices)
        line = self._words(text)
        led = line.word(0) in units.KINDS and line.hits(units.only_own_unit, 0)
        return bool(led) or (":" not in text and any(x[-2:] != " H" for x in choices))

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
            return Meaning("not read", note=A_HEADING)
        note = f"{why} Are the lines below it {power}'s orders for {turn}?"
        return Meaning("question", (), note, (f"{power}, {turn}", STOP_READING))


def _replaced(reading: Reading, line: int) -> Reading:
    note = f"The later text, from line {line}, replaces this."
    status = "replaced" if reading.order else "not read"
    return replace(reading, status=status, note=note, choices=())
