"""Players' answers to questions: telling one from a Return, and matching it to its question."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from italianwars.campaign.received.background import Background
from italianwars.campaign.received.content import Content
from italianwars.campaign.received.revisions import without_its_intent
from italianwars.campaign.received.texts import Received
from italianwars.core.gm import AFTER
from italianwars.core.questions import Question
from italianwars.errors import InputError
from italianwars.notation import slots
from italianwars.notation.line import Context, Line
from italianwars.notation.quoting import own_lines
from italianwars.notation.tags import read_tag
from italianwars.notation.words import shortened, uncommented, word_set, words_of
from italianwars.reading.gm import read_gm
from italianwars.rules.battles.battle import BattleQuestion, BattleResult
from italianwars.rules.battles.losses import Loss
from italianwars.rules.cards.late_play import LatePlay
from italianwars.rules.cards.playing import PlayCard
from italianwars.rules.returns import LineQuestion, read_line_name

_NOT = word_set("not dont never cant cannot wont if unless or except")
_YES, _NO = word_set("yes yeah yep accept agree agreed ok"), word_set("no nope refuse decline")
_OF_A_LINE = re.compile(r"(?i)line .{2,30}? \d+ ?:")
_CONCEDING = re.compile(r"(?i)\W*(i|we) concede\W*")
_MOST_LINES = 150  # of a reply, that are looked at


class PlayersReply(Struct, frozen=True):
    """`lines` are the player's own words."""

    file: str
    power: str
    lines: tuple[str, ...]

    @classmethod
    def of(cls, received: Received, power: str) -> Self:
        own = (uncommented(x) for _, x in own_lines(received.text) if not read_tag(x))
        return cls(received.file, power, tuple(filter(None, own))[:_MOST_LINES])

    def __str__(self) -> str:
        return f"{self.power} writes “{shortened(' / '.join(self.lines), 200)}”"


class OfferedAnswer(Struct, frozen=True):
    """The line of gm.txt, or a battle's lines, that a player's words come to.

    It `is_exact` if he sent that very line, in answer to a question of his own.
    """

    reply: PlayersReply
    question: Question
    said: str
    line: str
    is_exact: bool
    plays_a_card: bool = False


def is_reply(content: Content, power: str, second: bool, known: Background) -> bool:
    """Whether it is kept out of the Return, which it would change or unfreeze."""
    meant = [x.typed for x in content.readings if x.status != "not read"]
    if meant and all(map(_OF_A_LINE.match, meant)):
        return True
    frozen, received = known.frozen, content.received
    if not frozen or frozen.files is None or received.file in frozen.files:
        return False
    if (second and not frozen.second) or content.means_all_hold or received.saved_over:
        return False
    text = without_its_intent(received.text, power, known)  # which would hide the order after it
    if text != received.text:
        content = Content(replace(received, text=text), power, known)
    only_cards = content.orders and all(isinstance(x, PlayCard) for x in content.orders)
    if only_cards and known.game.settings.late_cards:
        return True
    put = {name: x.choices for name, x in frozen.put.items() if x.power == power}
    return not content.is_a_return or all(
        any(_answer(typed, name, choices, known) for name, choices in put.items())
        for typed in meant
    )


def offered_answers(
    replies: Iterable[PlayersReply],
    questions: Sequence[Question],
    known: Background,
    fits: Callable[[str], bool],
) -> list[OfferedAnswer]:
    """The latest for each question, from the power that it was put to. `fits` tries a line."""
    found = {}
    for reply in replies:
        own = [each for each in questions if _asked_of(each) == reply.power]
        for battle in (x for x in questions if isinstance(x, BattleQuestion)):
            if (report := _report(reply, battle, known)) and fits(report):
                said = " / ".join(reply.lines[:3])
                found[battle.name, reply.power] = OfferedAnswer(reply, battle, said, report, False)
        for offer in _late_cards(reply, questions, known, fits):
            found[offer.line, reply.power] = offer
        for said in reply.lines:
            named = [each for each in own if _is_named(said, each.name)]
            for question in named or _spoken_of(said, own, known):
                lines = (f"{question.name}: {x}" for x in _readings(said, question, known))
                if line := next(filter(fits, lines), None):
                    offer = OfferedAnswer(reply, question, said, line, bool(named))
                    found[question.name, reply.power] = offer
    return list(found.values())


def _late_cards(
    reply: PlayersReply,
    questions: Sequence[Question],
    known: Background,
    fits: Callable[[str], bool],
) -> Iterator[OfferedAnswer]:
    """A card comes before its player's own battle if it can, and otherwise at the turn's end."""
    battles = [each for each in questions if isinstance(each, BattleQuestion)]
    if not (battles and known.game.settings.late_cards):
        return
    battle = next((x for x in battles if reply.power in x.about.powers), battles[0])
    for said in reply.lines:
        for reading in known.read(said, reply.power):
            if isinstance(order := reading.order, PlayCard):
                moments = battle.name, AFTER
                plays = (LatePlay(reply.power, order.card, order.target, when=x) for x in moments)
                if line := next(filter(fits, map(str, plays)), None):
                    yield OfferedAnswer(reply, battle, said, line, False, plays_a_card=True)


def _report(reply: PlayersReply, battle: BattleQuestion, known: Background) -> str:
    """The result and its losses, from a power that was there; nothing without a result."""
    entries: list[BattleResult | Loss] = []
    for said in reply.lines if reply.power in battle.about.powers else ():
        said = f"{reply.power} concedes" if _CONCEDING.fullmatch(said) else said
        for text in (said, f"{battle.name}: {said}", f"loss {battle.about.name} {said}"):
            with suppress(InputError):
                read = [x.entry for x in read_gm(text, known.game, known.state)]
                entries += (x for x in read if isinstance(x, BattleResult | Loss))
                break
    own = sorted((x for x in entries if x.question == battle.name), key=lambda x: x.name)
    return "\n".join(map(str, own)) if own and isinstance(own[0], BattleResult) else ""


def _asked_of(question: Question) -> str | None:
    line = read_line_name(question.name) if isinstance(question, LineQuestion) else None
    return line[0] if line else question.asked_of


def _is_named(said: str, name: str) -> bool:
    return ":" in said and words_of(said.partition(":")[0]) == words_of(name)


def _spoken_of(said: str, questions: list[Question], known: Background) -> list[Question]:
    """Of several, those that share the most words with the reply."""
    asked = [each for each in questions if each.asked_of]
    words = _words(said, known)
    shared = [len(words & set(words_of(each.name))) for each in asked]
    return [each for each, count in zip(asked, shared, strict=True) if count == max(shared)]


def _readings(said: str, question: Question, known: Background) -> Iterator[str]:
    """A question that takes free text is the judge of it; others take one of their choices."""
    if _is_named(said, question.name):
        answer = said.partition(":")[2].strip()
        is_free = question.open_ended and not question.TAKES_RULINGS
        if isinstance(question, LineQuestion) or (is_free and _is_plain(answer, known)):
            yield answer
    elif question.open_ended and _is_plain(said, known) and any(map(str.isdigit, said)):
        yield said
    if choice := _answer(said, question.name, question.choices, known):
        yield choice


def _is_plain(answer: str, known: Background) -> bool:
    """In gm.txt a ruling may stand for an answer, and no player may make one."""
    with suppress(InputError):
        return not read_gm(answer, known.game, known.state)
    return True


def _answer(said: str, name: str, choices: Sequence[str], known: Background) -> str | None:
    """The one choice that the words name."""
    words = _words(said.partition(":")[2] if _is_named(said, name) else said, known)
    named = [x for x in choices if set(words_of(x)) <= words]
    fullest = [x for x in named if not any(set(words_of(x)) < set(words_of(y)) for y in named)]
    return fullest[0] if len(fullest) == 1 and not words & _NOT else None


def _words(said: str, known: Background) -> set[str]:
    """With each area under its own name, and yes and no under theirs."""
    line = Line(said[:200], Context.of(known.game, known.state))
    hits = (x for at in range(len(line.words)) for x in line.hits(slots.area, at))
    words = {*line.words, *(w for x in hits if not x.note for w in words_of(str(x.value)))}
    return words | {"yes" if x in _YES else "no" for x in words & (_YES | _NO)}
