"""The effects that a card's prose suggests. The GM confirms each; none is obeyed without him."""

import re
from collections.abc import Iterator
from contextlib import suppress

from italianwars.core.cards import Card, Effect

_SUM = r"(\d+(?:\.\d\d?)?) ?(ducats?|florins?|prestige|influence|d\b|f\b)"
_SIGNED = r"([+-] ?\d+)"
_YEARLY = r"(?:each|every|per|a) (?:year|spring)|yearly|annual"
_VERBS = {
    "gains": "gains?|receives?|collects?|gets?|earns?|adds?|takes?",
    "loses": "loses?|forfeits?",
    "pays": "pays?|costs?:?|spends?",
}
_VERB_OR_SUM = rf"\b(?:{'|'.join(_VERBS.values())})(?!\w)|([+-])? ?{_SUM}"
_FIELDS = {
    "military architecture": "architect|fortif",
    "agriculture": "agricultur|farm",
    "war": "military|\\bwar",
    "science": "scien|medic|mathem|astronom",
    "the arts": "\\bart|paint|sculpt|music|poet",
}
_PLAIN = {
    "access to (?:the |a )?household": "access to household",
    "secret marriage|marr\\w+ in secret": "secret marriage",
    "(?<!secret )marriage(?! in secret)": "marriage",
    "gott hilf mir": "ban is lifted|player is ban-proof this year",
    "(?:pope|papal) influencer": "player is pope-influencer while in play",
    "(?:second|extra|additional) award": "player has awards +1 this year",
    "famine (?:strikes|breaks out)": "famine strikes",
    "famine (?:ends|is relieved)": "famine ends",
    "plague (?:strikes|breaks out)": "plague strikes",
    "rebels rise|(?:rebellion|revolt) breaks out": "rebels rise",
    "(?:gains?|receives?|appoints?) (?:a|one) (?:new )?cardinal": "cardinal joins player",
    "(?:gains?|receives?|choose) (?:a|one) military innovation": "military innovation",
}


def suggested(card: Card) -> list[str]:
    """Phrases of the card vocabulary."""
    text = re.sub("[−–]", "-", f"{card.title}. {card.text}".casefold())
    found = [*_talents(text)] or [*_plots(text), *_plain(text), *_sums(text)]
    readable = []
    for phrase in dict.fromkeys(found):
        with suppress(ValueError):
            readable.append(str(Effect.parse(phrase)))
    return readable


def _talents(text: str) -> Iterator[str]:
    field = next((name for name, words in _FIELDS.items() if re.search(words, text)), "")
    if field and "prodigy" in text and re.search("innovation|invent|devise", text):
        yield f"innovation of {field}"
    elif field and "prodigy" in text and (cost := re.search(_SUM, text)):
        yield f"prodigy of {field} at {cost[1]} {cost[2]} a year"


def _plots(text: str) -> Iterator[str]:
    change = re.search(_SIGNED, text)
    if "assassin" in text and change:
        yield f"assassination {change[1]}"
    elif re.search(r"\bsp(?:y|ies|ying)\b", text):
        yield f"spying {change[1]}" if change else "spy"


def _plain(text: str) -> Iterator[str]:
    for words, phrases in _PLAIN.items():
        yield from phrases.split("|") if re.search(words, text) else ()
    if drawn := re.search(r"draws? (\d) (?:more |extra )?cards?", text):
        yield f"player draws {drawn[1]}"


def _sums(text: str) -> Iterator[str]:
    for sentence in re.split(r"[.;!](?: |$)", text):
        verb = ""
        for said in re.finditer(_VERB_OR_SUM, sentence):
            if not said[2]:
                verb = next(x for x, words in _VERBS.items() if re.fullmatch(words, said[0]))
                continue
            verb = {"+": "gains", "-": "loses"}.get(said[1], verb)
            amount = f"{said[2]} {said[3]}"
            others = re.search("target|opponent|rival|another|enemy", sentence[: said.start()])
            if "church property" in text:
                yield f"church property worth {amount}"
            elif verb == "gains" and re.search(_YEARLY, sentence):
                yield f"player gains {amount} each year"
            elif verb:
                yield f"{'target' if others and verb != 'pays' else 'player'} {verb} {amount}"
