"""Florins, prestige and influence, which move only by postings (§8.1)."""

from collections import Counter
from collections.abc import Iterable
from typing import Annotated, Literal

from msgspec import Meta, Struct

DUCAT = 100
MOST_FLORINS = 1_000_000 * DUCAT  # the limit on any sum typed, far inside int64

Currency = Literal["florins", "prestige", "influence"]
CURRENCIES: tuple[Currency, ...] = ("florins", "prestige", "influence")

# A table's column of this type takes sums as people write them: 1d 50f, 150f.
Florins = Annotated[int, Meta(ge=0, le=MOST_FLORINS, title="sum of money")]


class Posting(Struct, frozen=True):
    """A positive amount moved between two accounts, and so balanced by its very form.

    An account is a power, or a part of the outside world such as ``Upkeep``.
    `kind` groups postings for statements and charts.
    """

    source: str
    sink: str
    amount: int
    currency: Currency
    kind: str
    reason: str

    def change_for(self, account: str) -> int:
        return self.amount * ((self.sink == account) - (self.source == account))


def net_changes(postings: Iterable[Posting]) -> Counter[tuple[str, str]]:
    """What the postings add to each account and currency, or take from it."""
    moved: Counter[tuple[str, str]] = Counter()
    for posting in postings:
        moved[posting.source, posting.currency] -= posting.amount
        moved[posting.sink, posting.currency] += posting.amount
    return moved


def money(florins: int) -> str:
    """A sum in the notation: ``3d``, ``50f``, ``1d 50f``."""
    ducats, rest = divmod(abs(florins), DUCAT)
    sign = "-" if florins < 0 else ""
    if ducats and rest:
        return f"{sign}{ducats}d {rest}f"
    return f"{sign}{rest}f" if rest else f"{sign}{ducats}d"
