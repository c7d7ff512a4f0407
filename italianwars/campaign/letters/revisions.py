"""Which of a power's files is its Return, by what survives zipping and copying."""

import re

from italianwars.campaign.letters.kinds import stem_of
from italianwars.campaign.letters.letter import Letter, Note
from italianwars.campaign.letters.owners import words_in_name
from italianwars.core.returns import Return
from italianwars.game_data.text import fold
from italianwars.notation import words
from italianwars.notation.quoting import own_lines

_NOT_A_REVISION = re.compile(
    r"\d{4}([-_. ])\d\d\1\d\d|\d\d?([-_.])\d\d?\2\d{2,4}"
    r"|(?<![a-z])(?:turn|part) ?\d+|\d+(?:st|nd|rd|th)",
    re.IGNORECASE,
)
_NUMBER = re.compile(r"(?<!\d)\d{1,3}(?!\d)")
_MARKED_NUMBER = re.compile(r"(?<![a-z])(?:v|r|rev|revision|version)[-_. ]?(\d{1,3})(?!\d)", re.I)
_LATER = {"revised", "corrected", "correction", "amended", "updated", "update", "new", "final"}
_ADDS = {"extra", "addendum", "addition", "additions", "additional"}


def assemble(
    power: str, second: bool, letters: list[Letter]
) -> tuple[Return, list[Letter], list[Note]]:
    """A power's Return, the letters that made it, and a note on each of the others.

    The latest letter replaces all before it. One named "extra", or marked `adds`, adds to it.
    """
    ordered = sorted(letters, key=_rank)
    extras = [
        letter for letter in ordered if letter.adds or _ADDS & set(words_in_name(letter.file))
    ]
    whole = [letter for letter in ordered if letter not in extras][-1:]
    used = whole + [x for x in extras if not (whole and _sent_before(x, whole[0]))]
    notes = [
        Note(letter.source, f"replaced by {used[0].source}, {_why(letter, used[0])}.", power)
        for letter in ordered
        if letter not in used
    ]
    text = used[0].text
    for letter in used[1:]:
        text, note = _added(text, letter)
        notes.append(Note(letter.source, note, power))
    notes += (Note(letter.file, remark, power) for letter in used for remark in letter.remarks)
    source = " + ".join(letter.source for letter in used)
    return Return(power, text, source, second), used, notes


def _sent_before(one: Letter, other: Letter) -> bool:
    return one.sent is not None and other.sent is not None and one.sent < other.sent


def _rank(letter: Letter) -> tuple[int, float, int, bool, str, str]:
    """A file that is no mail has no date, and so comes before any mail of its revision."""
    names = (letter.file, letter.attachment)
    return (
        _revision(letter.file, marked=letter.sent is not None),
        float("-inf") if letter.sent is None else letter.sent,
        _revision(letter.attachment, marked=False),
        any(_LATER & set(words_in_name(name)) for name in names),
        fold("".join(map(stem_of, names))),
        letter.source,
    )


def _revision(name: str, marked: bool) -> int:
    """A mail is saved under its subject, where only such as ``v2`` is a revision."""
    numbers = _MARKED_NUMBER.findall(name)
    if not numbers and not marked:
        numbers = _NUMBER.findall(_NOT_A_REVISION.sub(" ", name))
    return int(numbers[-1]) if numbers else 0


def _why(earlier: Letter, later: Letter) -> str:
    one, other = _rank(earlier), _rank(later)
    if one[0] != other[0] or (one[1] == other[1] and one[2] != other[2]):
        return "which has a higher revision number"
    if one[1] != other[1]:
        return "a mail" if earlier.sent is None else "which was sent later"
    return "whose name comes later"


def _added(text: str, extra: Letter) -> tuple[str, str]:
    """The extra lines go after the others, less any that repeat one, lest a sum be paid twice."""
    own = dict(own_lines(text))  # below an old mail, the extra lines would pass for old too
    lines = [own.get(number, "") for number in range(1, text.rstrip("\n").count("\n") + 2)]
    known = set(map(words.words_of, lines))
    new = [
        "" if words.words_of(line) in known else line
        for line in extra.text.rstrip("\n").split("\n")
    ]
    note = f"added to the Return from line {len(lines) + 1}, less any line already there."
    return "\n".join((*lines, *new)) + "\n", note
