"""The open turn as the Desk last read it, and what the GM should do next."""

from contextlib import suppress
from functools import cached_property

from italianwars.campaign.folder import Folder
from italianwars.campaign.open_turn import OpenTurn
from italianwars.campaign.received.replies import OfferedAnswer, PlayersReply
from italianwars.campaign.received.texts import Note
from italianwars.core.english import counted, listed
from italianwars.core.gm import GmLine
from italianwars.core.outcome import Sealed, Waiting
from italianwars.core.questions import Question
from italianwars.core.returns import Reading, Return
from italianwars.errors import InputError, Problem
from italianwars.rules.battles.battle import BattleQuestion
from italianwars.rules.returns import AbsenceQuestion, read_absence_name
from italianwars.rules.rulings import LineNotUsed

RETURNS, QUESTIONS, PREVIEW, RULINGS = "Returns", "Questions", "Preview", "Rulings"
PAPERS, TABLES, CAMPAIGN = "Papers and mail", "Tables", "Campaign"


def awaits_second(name: str) -> bool:
    """Whether a question of this name is about a second Spring Return that has not come."""
    return name.startswith("absent ") and name.endswith(" second")


class DeskState:
    """Every change is made against one reading of the folder, so none can reach another turn."""

    def __init__(self, folder: Folder) -> None:
        self.folder, self.opened = folder, OpenTurn(folder)
        self.turn, self.game, self.before = self.opened.turn, self.opened.game, self.opened.before
        self.seal, self.gm, self.config = folder.last_seal(), self.opened.gm, self.opened.config
        self.outcome: Sealed | Waiting | None = None
        self.problems: tuple[Problem, ...] = ()
        try:
            self.outcome = None if self.before.over else self.opened.preview()
        except InputError as error:
            self.problems = error.problems

    @property
    def is_current(self) -> bool:
        return self.folder.last_seal() == self.seal

    def expect_current(self) -> None:
        if not self.is_current:
            what = "this page was out of date, so nothing was done."
            raise InputError(Problem(str(self.turn), what, f"{self.folder.open_turn()} is open."))

    @cached_property
    def sent(self) -> tuple[Return, ...]:
        with suppress(InputError):  # `problems` has it
            return self.opened.sent
        return ()

    @property
    def notes(self) -> tuple[Note, ...]:
        with suppress(InputError):
            return self.opened.notes
        return ()

    @property
    def words(self) -> tuple[PlayersReply, ...]:
        """What the players have sent that is no part of a Return."""
        with suppress(InputError):
            return self.opened.inbox.replies + self.opened.inbox.talk
        return ()

    @cached_property
    def receipts(self) -> list[tuple[Return, tuple[Reading, ...]]]:
        with suppress(InputError):
            return self.opened.receipts(self.gm)
        return self.opened.receipts("") if self.sent else []

    @cached_property
    def lines(self) -> tuple[GmLine, ...]:
        with suppress(InputError):
            return self.opened.gm_lines
        return ()

    @cached_property
    def open_questions(self) -> tuple[Question, ...]:
        """None that the players must first be shown by a run, which freezes their Returns."""
        if not isinstance(self.outcome, Waiting):
            return ()
        unshown = self.opened.stamp_after(self.outcome).frozen and not self.opened.stamp.frozen
        return () if unshown else self.outcome.questions

    @property
    def absences(self) -> list[Question]:
        return [each for each in self.open_questions if isinstance(each, AbsenceQuestion)]

    @property
    def missing(self) -> dict[str, Question]:
        """The question about each power whose Return is awaited."""
        return {read_absence_name(each.name)[0]: each for each in self.absences}

    @property
    def questions(self) -> list[Question]:
        return [each for each in self.open_questions if not isinstance(each, AbsenceQuestion)]

    @cached_property
    def offered(self) -> list[OfferedAnswer]:
        """The players' replies to the open questions."""
        return self.opened.offered_answers(self.questions) if self.questions else []

    @property
    def unused(self) -> dict[str, LineNotUsed]:
        """Stale and idle answers, by their place in gm.txt."""
        events = self.outcome.events if self.outcome else ()
        return {each.place: each for each in events if isinstance(each, LineNotUsed)}

    @property
    def needs_reopening(self) -> bool:
        return any("'reopen'" in problem.remedy for problem in self.problems)

    @property
    def is_due(self) -> bool:
        """Whether a run is the next thing to do."""
        return self.outcome is not None and not self.open_questions

    @property
    def run_words(self) -> str:
        return f"Run {'and seal ' * isinstance(self.outcome, Sealed)}{self.turn}"

    def _unsent(self) -> str:
        """A word about the questions that have come up since the last papers."""
        stamp = self.opened.stamp
        new = [x for x in self.questions if stamp.frozen and x.name not in stamp.asked.questions]
        if any(isinstance(each, BattleQuestion) for each in new):
            return " Run the turn for the battle sheets, or enter the results now."
        return " Answer now, or run the turn for papers that ask the players." * bool(new)

    def _answered_since_the_run(self) -> bool:
        """Whether the turn has got further than its last papers say."""
        now = self.outcome.asked.answers if self.outcome else {}
        new = now.keys() - self.opened.stamp.asked.answers.keys()
        return any(not answer.startswith("line ") for answer in new)

    def advice(self, *, mailed: bool = False) -> tuple[str, str, str]:
        """What to do next: a headline, the particulars, and the tab to do it on."""
        if self.before.over:
            return "The game is over", "Send the last papers. The charts tell its story.", PAPERS
        if self.needs_reopening:
            changed = " ".join(f"{each.place}: {each.what}" for each in self.problems)
            remedy = (
                "Take out the late file, on its receipt, or reopen the turn, which all are told."
            )
            return "The Returns are frozen", f"{changed} {remedy}", RETURNS
        if self.problems:
            tab = RULINGS if self.problems[0].place.startswith("gm.txt") else RETURNS
            return "The turn cannot run yet", "\n".join(map(str, self.problems)), tab
        if self.absences:
            powers = listed(self.missing)
            first = not (self.sent or mailed) and len(self.absences) > 1
            whose = f"Send the mails under {PAPERS}" if first else f"Nothing yet from {powers}"
            take = "Fetch the Returns" if self.config.mail else "Drop the Returns in"
            remedy = f"{take} as they come, or call the powers absent."
            second = awaits_second(self.absences[0].name)
            kind = "second Return" if second else "Return"
            if second and self._answered_since_the_run():
                whose = "Run the turn for the mails that ask for them"
            return f"Waiting for {counted(len(self.absences), kind)}", f"{whose}. {remedy}", RETURNS
        if self.questions:
            names = " · ".join(each.title for each in self.questions)
            headline = f"{counted(len(self.questions), 'question')} to answer"
            return headline, f"{names}.{self._unsent()}", QUESTIONS
        if isinstance(self.outcome, Waiting):
            asked = (each.name for each in self.outcome.questions)
            stops = dict.fromkeys("the second Returns" if awaits_second(x) else x for x in asked)
            particulars = f"The turn will stop, with papers to send, for: {listed(stops)}."
            return "Ready to run", particulars, RETURNS
        tab = QUESTIONS if self.opened.stamp.frozen else RETURNS
        return "Ready to seal", "Nothing is left to answer. A run makes the papers.", tab
