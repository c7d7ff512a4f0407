"""How a phrase of the card vocabulary is read from a cell, and printed back."""

import re
from collections.abc import Iterable
from difflib import get_close_matches
from functools import cache
from typing import Literal

from msgspec import Struct

from italianwars.core.money import CURRENCIES, DUCAT, Currency, money

Who = Literal["player", "target"]

WAR, ARCHITECTURE, AGRICULTURE = "war", "military architecture", "agriculture"
FIELDS = (WAR, ARCHITECTURE, AGRICULTURE, "science", "the arts")
COUNTED = ("province", "city", "port", "army", "fleet", "cardinal", "knighthood", "prodigy")
THIS_TURN, THIS_YEAR, WHILE_IN_PLAY = "this turn", "this year", "while in play"

# Each standing effect's rules text. {} is its amount; one without is simply had or not had.
MODIFIERS = {
    "fortify": "has {} to fortification rolls",
    "siege": "has {} to the turns that its sieges take",
    "siege-defence": "has {} to the turns that sieges of its cities take",
    "battle": "has {} in battles settled by dice (noted on the sheet for others)",
    "diplomacy": "has {} to Diplomacy",
    "awards": "has {} to the awards of chivalry that it may make",
    "assassination-defence": "has {} to its defence against assassins",
    "spying-defence": "has {} to its defence against spies",
    "income": "has {} to yearly income",
    "upkeep": "has {} to the upkeep of each unit",
    "relief-price": "has {} to the price of famine relief",
    "relief-barred": "cannot relieve famine",
    "famine-proof": "is safe from famine",
    "ban-proof": "cannot be excommunicated",
    "pope-influencer": "is the Pope Influencer",
}
IN_FLORINS = ("income", "upkeep", "relief-price")

_NUMBER = r"\d{1,4}"
_DUCATS, _FLORINS = rf"{_NUMBER}(?:\.\d\d?)? ?(?:ducats?|d)", rf"{_NUMBER} ?(?:florins?|fl|f)"
_MONEY = rf"{_DUCATS}(?: ?{_FLORINS})?|{_FLORINS}"
# Each slot of a phrase: what it matches, and an example for messages.
_SLOTS = {
    "who": ("player|target", "player"),
    "sum": (rf"{_MONEY}|{_NUMBER} (?:prestige|influence)", "2d"),
    "money": (_MONEY, "1d"),
    "number": (_NUMBER, "2"),
    "signed": (rf"[+-] ?{_NUMBER}", "+1"),
    "change": (rf"[+-] ?(?:{_MONEY})", "+1d"),
    "most": (_NUMBER, "4"),
    "field": ("|".join(FIELDS), WAR),
    "counted": ("|".join(COUNTED), "port"),
    "rolled": (
        "|".join(x for x in MODIFIERS if "{}" in MODIFIERS[x] and x not in IN_FLORINS),
        "siege",
    ),
    "priced": ("|".join(IN_FLORINS), "income"),
    "flag": ("|".join(x for x in MODIFIERS if "{}" not in MODIFIERS[x]), "ban-proof"),
    "span": (rf"{THIS_TURN}|{THIS_YEAR}|{WHILE_IN_PLAY}|for [1-9] years?", THIS_YEAR),
    "season": ("spring|summer|fall|winter", "Spring"),
    "names": (".+", "Venice or Genoa"),
}
_WORDS = ("field", "counted", "rolled", "priced", "flag", "season", "names")


class Slots(Struct, frozen=True):
    """What fills a phrase. `word` is its field, modifier, thing counted, season or names."""

    who: Who = "player"
    amount: int = 0
    currency: Currency = "florins"
    word: str = ""
    span: str = ""
    most: int = 0

    @property
    def names(self) -> list[str]:
        return re.split(" or ", self.word, flags=re.IGNORECASE)

    def names_it(self, name: str) -> bool:
        return name.casefold() in map(str.casefold, self.names)

    def fill(self, phrase: str, who: str = "") -> str:
        """The phrase with its slots filled, naming its subject `who` if that is given."""
        cash = money(self.amount)
        return phrase.format(
            who=who or self.who,
            sum=cash if self.currency == "florins" else f"{self.amount} {self.currency}",
            money=cash,
            number=self.amount,
            signed=f"{self.amount:+}",
            change="+" * (self.amount >= 0) + cash,
            most=self.most,
            span=self.span,
            **dict.fromkeys(_WORDS, self.word),
        )


def read_phrase(text: str, phrases: Iterable[str], what: str) -> tuple[str, Slots]:
    """The first phrase that the text fits. Raises ValueError with the nearest ones if none does."""
    tidy = " ".join(re.sub("[−–—]", "-", text).split()).rstrip(".")
    tidy = re.sub("^the ", "", tidy, flags=re.IGNORECASE)
    known = list(phrases)
    for phrase in known:
        if found := _pattern(phrase).fullmatch(tidy):
            return phrase, _slots(found.groupdict())
    examples = list(map(example_of, known))
    near = " or ".join(f"'{x}'" for x in get_close_matches(tidy.lower(), examples, 2, 0))
    raise ValueError(
        f"Write {what} in the card vocabulary. The nearest forms are {near}; "
        "the manual's page on cards lists them all."
    )


def example_of(phrase: str) -> str:
    return phrase.format(**{slot: example for slot, (_, example) in _SLOTS.items()})


@cache
def _pattern(phrase: str) -> re.Pattern[str]:
    slotted = re.sub(r"\{(\w+)\}", lambda slot: f"(?P<{slot[1]}>{_SLOTS[slot[1]][0]})", phrase)
    return re.compile(slotted, re.IGNORECASE | re.ASCII)


def _slots(found: dict[str, str]) -> Slots:
    low = {name: text.lower() for name, text in found.items()}
    figure = next((low[x] for x in ("sum", "money", "number", "signed", "change") if x in low), "0")
    word = next((low[x] for x in _WORDS if x in low), "")
    return Slots(
        who="target" if low.get("who") == "target" else "player",
        amount=_amount(figure),
        currency=next((x for x in CURRENCIES if x in figure), "florins"),
        word=found.get("names") or (word.capitalize() if "season" in low else word),
        span=low.get("span", ""),
        most=int(low.get("most", 0)),
    )


def _amount(figure: str) -> int:
    size = sum(
        int(whole) * DUCAT + int(part.ljust(2, "0")) if ducats else int(whole)
        for whole, part, ducats in re.findall(r"(\d+)\.?(\d*) ?(d?)", figure)
    )
    return -size if figure.startswith("-") else size
