"""What a waiting turn asks, and the memory by which a stale answer is known."""

import hashlib
from typing import ClassVar

import msgspec
from msgspec import Struct

from italianwars.core.english import capital
from italianwars.core.written import Syntax


class Question(Struct, frozen=True, kw_only=True):
    """Something the GM must answer with a line ``name: answer``. Each kind is a subclass.

    `about` holds the facts that an answer depends on; a form or a battle sheet is made from it.
    `asked_of` is the power whose choice it is, if not the GM's.
    `choices` are answers that would do; with `open_ended`, others may too.
    """

    WORD: ClassVar[str] = ""  # begins its name, if its answer is free text: a `Reply`
    NAMING: ClassVar[Syntax | None] = None  # or else, the ways to write its name
    CLERICAL: ClassVar[bool] = False  # it tells nobody anything of another's orders
    TAKES_RULINGS: ClassVar[bool] = False
    name: str
    prompt: str
    rule: str
    choices: tuple[str, ...] = ()
    open_ended: bool = False
    asked_of: str | None = None
    about: object = None

    @property
    def fingerprint(self) -> str:
        facts = msgspec.json.encode((self.name, self.about), order="deterministic")
        return hashlib.sha256(facts).hexdigest()[:16]

    @property
    def title(self) -> str:
        """Its name is made to be typed; this is made to be read."""
        return capital(self.name)


class Asked(Struct, frozen=True):
    """All that one run of a turn hands to the next.

    `questions` has each question's fingerprint when it was last put. `answers` has, for each
    answer line met so far, the fingerprint of the question that it was given to.
    """

    questions: dict[str, str] = {}
    answers: dict[str, str] = {}


NOTHING_ASKED = Asked()
