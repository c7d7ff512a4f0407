"""Whose a letter is, by its name, its heading and its sender."""

import re
from collections.abc import Iterator, Mapping, Sequence

from italianwars.campaign.letters.kinds import MAIL, stem_of, suffix_of
from italianwars.campaign.letters.letter import Letter
from italianwars.errors import InputError, Problem
from italianwars.game_data.names import POWERS
from italianwars.game_data.text import fold
from italianwars.notation.headings import heading, power_named

_ABOUT = {"to", "with", "against", "on", "vs", "v", "versus", "attack", "attacks", "about", "in"}
_SECOND = re.compile(r"\b(?:second|2 nd)\b(?! (?:thoughts?|version|draft|try|attempt|revision))")


def words_in_name(name: str) -> list[str]:
    """``PapalStates_v2.txt`` has the words papal, states, v, 2 and txt."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name)
    return [fold(word) for word in re.findall(r"[^\W\d_]+|\d+", spaced)]


def powers_in(name: str, powers: Sequence[str]) -> list[str]:
    """The powers that a name or subject speaks for; "France to Milan" speaks only for France."""
    spellings = {fold(also): power for power in powers for also in (power, *POWERS.get(power, ()))}
    words = words_in_name(name)
    found = (
        spellings.get("".join(words[start : start + length]))
        for start in range(len(words))
        for length in (1, 2, 3)
        if not start or words[start - 1] not in _ABOUT
    )
    named = list(dict.fromkeys(filter(None, found)))
    return named or list(filter(None, [power_named(stem_of(name), powers)]))


def owner(letter: Letter, powers: Sequence[str], senders: Mapping[str, str]) -> tuple[str, bool]:
    """The power whose Return this is, and whether it is Spring's second."""
    headed = heading(letter.text, powers)
    claims = [claim for claim in _claims(letter, headed.power, powers, senders) if claim[1]]
    fitting = [power for power in powers if all(power in named for _, named in claims)]
    if claims and not fitting:
        said = ", but ".join(f"{how} {' or '.join(named)}" for how, named in claims)
        remedy = (
            "Ask the player whose it is, and save the orders under that name and heading alone."
        )
        raise InputError(Problem(letter.source, f"It is not clear whose this is: {said}.", remedy))
    if len(fitting) > 1 or not claims:
        # A subject is often about another power, so it speaks only where nothing else does.
        hinted = powers_in(letter.subject, powers) or powers_in(letter.file, powers)
        fitting = [power for power in fitting if power in hinted]
    if len(fitting) != 1:
        what = "Neither its name nor its heading says which power in the game sent it."
        remedy = f"Name it for one ({', '.join(powers)}), or take it out of the inbox."
        raise InputError(Problem(letter.source, what, remedy))
    names = " ".join(words_in_name(f"{letter.file} {letter.attachment}"))
    return fitting[0], letter.second or headed.second or bool(_SECOND.search(names))


def _claims(
    letter: Letter, headed: str | None, powers: Sequence[str], senders: Mapping[str, str]
) -> Iterator[tuple[str, list[str]]]:
    """Each thing that says whose the letter is, with the powers that it allows."""
    if suffix_of(letter.file) != MAIL:
        yield "its name says", powers_in(letter.file, powers)
    elif named := power_named(stem_of(letter.file), powers):
        yield "its name says", [named]
    yield "the attachment's name says", powers_in(letter.attachment, powers)
    yield "its heading says", [headed] if headed else []
    for address in filter(None, letter.senders):
        plays = [x for x in powers if senders.get(x, "").strip().casefold() == address]
        yield f"{address} plays", plays
