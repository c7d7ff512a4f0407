"""Once a turn has shown players anything, its Returns, tables and settings stay as they are."""

from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from italianwars.campaign.digests import digest_of
from italianwars.campaign.settings import unusual
from italianwars.campaign.stamp import STAMP, UNKNOWN, Frozen, PutToPower, Stamp
from italianwars.core.gm import GmLine, Reply
from italianwars.core.outcome import Outcome, Waiting
from italianwars.core.returns import Return
from italianwars.core.settings import FOR_PAPERS, Settings
from italianwars.errors import InputError, Problem
from italianwars.rules.returns import read_line_name

_SECOND = "'s second Return"
_REOPEN = "add a line 'reopen' to gm.txt, which every player will see."


def hashes_of(
    returns: Iterable[Return], settings: Settings, tables: Mapping[str, str], pledge: str
) -> dict[str, str]:
    """A hash of each thing that freezes, under the name by which the GM is told of a change."""
    hashes = {"the seed": pledge}
    for sent in returns:
        text = "\n".join(map(str.rstrip, sent.text.rstrip().splitlines()))
        hashes[_return_name(sent.power, sent.second)] = digest_of(text.encode())
    hashes |= {f"data/{name}": x for name, x in tables.items() if not name.startswith("tabletop/")}
    # Defaults are left out, so that a release with a new setting changes nothing.
    for key, value in unusual(settings).items():
        if key not in FOR_PAPERS:
            hashes[f"the setting {key}"] = str(value)
    return hashes


def settled_lines(lines: Iterable[GmLine]) -> dict[str, str]:
    """The GM's `line` answers are part of the Returns that they settle, and freeze with them."""
    settled = {}
    for line in lines:
        if isinstance(line.entry, Reply) and (found := read_line_name(line.entry.name)):
            power, number, second = found
            name = f"gm.txt's reading of line {number} of {_return_name(power, second)}"
            settled[name] = line.entry.text
    return settled


def check_frozen(stamp: Stamp, hashes: Mapping[str, str], reopens: int) -> None:
    """Refuse a change for which gm.txt has no `reopen` of its own."""
    if reopens < stamp.reopens:
        what = "a 'reopen' line has been taken out after it took effect."
        raise InputError(Problem("gm.txt", what, "Put it back."))
    if reopens == stamp.reopens and stamp.frozen == UNKNOWN:
        what = f"it is missing, so nothing shows whether the Returns of {stamp.turn} were frozen."
        raise InputError(Problem(f"inbox/{STAMP}", what, f"Restore it, or {_REOPEN}"))
    if reopens == stamp.reopens and (changed := _changes(stamp.frozen, hashes)):
        what = f"changed after {stamp.turn} showed the players something."
        remedy = f"Put it back as it was, or {_REOPEN}"
        raise InputError(*(Problem(name, what, remedy) for name in changed))


def stamp_after(
    stamp: Stamp, outcome: Outcome, hashes: Mapping[str, str], reopens: int, files: Iterable[str]
) -> Stamp:
    """What the next run must know of this one."""
    frozen, changed = stamp.frozen, bool(_changes(stamp.frozen, hashes))
    if changed or (frozen is None and _shows_something(outcome)):
        stamp = replace(stamp, reopens=reopens)
    if _shows_something(outcome) or (frozen and not isinstance(outcome, Waiting)):
        second = not outcome.before_second_returns or bool(frozen and frozen.second and not changed)
        put = {x.name: PutToPower(x.asked_of, x.choices) for x in outcome.questions if x.asked_of}
        put = (frozen.put if frozen else {}) | put
        frozen = Frozen(_among(hashes, second), second, tuple(files), put)
    elif changed:
        frozen = None
    return replace(stamp, asked=outcome.asked, frozen=frozen)


def _return_name(power: str, second: bool) -> str:
    return power + (_SECOND if second else "'s Return")


def _shows_something(outcome: Outcome) -> bool:
    asks = (not question.CLERICAL for question in outcome.questions)
    return outcome.wants_second_returns or any(asks)


def _changes(frozen: Frozen | None, hashes: Mapping[str, str]) -> list[str]:
    if frozen is None:
        return []
    return sorted(dict(_among(hashes, frozen.second).items() ^ frozen.hashes.items()))


def _among(hashes: Mapping[str, str], second: bool) -> dict[str, str]:
    return {name: value for name, value in hashes.items() if second or not name.endswith(_SECOND)}
