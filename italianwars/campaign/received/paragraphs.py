"""A document's lines, with a tag on whatever is struck out or hidden."""

from collections.abc import Iterable

from italianwars.game_data.office.paragraphs import Paragraph
from italianwars.notation.tags import Tag, Tagged

STRUCK, HIDDEN = "This is struck out.", "This is hidden."


def text_of_paragraphs(paragraphs: Iterable[Paragraph]) -> str:
    """Words taken out of a line that stands are listed at the end, so that it keeps its number."""
    lines, aside = [], []
    for each in paragraphs:
        gone = " ".join(filter(None, (each.struck, each.deleted)))
        tagged = [struck(gone)] * bool(gone) + [hidden(each.hidden)] * bool(each.hidden)
        if each.text.lstrip().startswith(">"):
            tagged = []
        lines.append(each.text if each.text.strip() or not tagged else tagged.pop(0))
        aside += tagged
    return "".join(f"{line}\n" for line in (*lines, *aside))


def struck(words: str) -> str:
    return str(Tagged(Tag.SKIP, STRUCK, words))


def hidden(words: str) -> str:
    return str(Tagged(Tag.DOUBT, HIDDEN, words))
