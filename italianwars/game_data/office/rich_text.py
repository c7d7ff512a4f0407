"""Rich text (.rtf), by striprtf, which drops all formatting: so that is first put into the text."""

import re
from collections.abc import Iterator

from striprtf.striprtf import rtf_to_text

from italianwars.game_data.office.paragraphs import Flow, Standing

# Characters that no text holds. Each says how the words after it stand.
_SIGNS: dict[Standing, str] = {
    "text": "\ufdd0",
    "struck": "\ufdd1",
    "deleted": "\ufdd2",
    "hidden": "\ufdd3",
}
_STANDINGS = {sign: standing for standing, sign in _SIGNS.items()}
_LOOKS: dict[str, Standing] = {
    "deleted": "deleted",
    "mvf": "deleted",
    "aside": "hidden",
    "v": "hidden",
    "strike": "struck",
    "striked": "struck",
}
_ASIDE = re.compile(r"(?:header|footer)[lrf]?|footnote|annotation")
_INSTEAD = {
    "cell": "\\tab ",
    "nestcell": "\\tab ",
    # A list's bullets and numbers are not read.
    "listtext": "\\*",
    "pntext": "\\*",
    # Text boxes are read.
    "shp": "",
    "shpinst": "",
    "shptxt": "\\par ",
    # striprtf's patterns for these take more than linear time.
    "field": "",
    "fonttbl": "\\*",
}
_TOKEN = re.compile(r"[{}]|(?:\\\*\s{0,2})?\\([a-z]{1,32})(-?\d{1,10})? ?|\\.", re.DOTALL)


def read_rtf(data: bytes, flow: Flow) -> None:
    signed = "".join(_signed(data.decode("cp1252", errors="replace")))
    text = rtf_to_text(signed, errors="replace")
    text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")  # joins the pairs
    for found in re.finditer("([\ufdd0-\ufdd3]?)([^\ufdd0-\ufdd3]+)", text):
        flow.write(found[2], _STANDINGS.get(found[1], "text"))


def _signed(source: str) -> Iterator[str]:
    """The source, with a sign wherever the standing changes."""
    groups: list[frozenset[str]] = [frozenset()]
    at = 0
    while token := _TOKEN.search(source, at):
        yield source[at : token.start()]
        at, before = token.end(), groups[-1]
        word, number, written = token[1] or "", token[2], token[0]
        if written == "{":
            groups.append(before)
        elif written == "}":
            groups.pop()
            if len(groups) == 1:
                yield written
                return
        elif word == "bin":
            at, written = at + abs(int(number or 0)), ""
        elif word == "plain":
            groups[-1] &= {"aside"}
        elif word in _LOOKS:
            groups[-1] = before - {word} if number == "0" else before | {word}
        elif _ASIDE.fullmatch(word):
            groups[-1], written = before | {"aside"}, ""
        yield _INSTEAD.get(word, written)
        if groups[-1] != before:
            yield _SIGNS[next((_LOOKS[x] for x in _LOOKS if x in groups[-1]), "text")]
    raise ValueError("cut short")
