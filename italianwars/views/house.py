"""What house rules show. Each hook is given only what its reader may know."""

from collections.abc import Callable, Mapping, Sequence

from msgspec import Struct

from italianwars.core.game import Game
from italianwars.core.hooks import hook
from italianwars.core.orders import Order
from italianwars.core.state import State
from italianwars.views.scene import Mark


class Listing(Struct, frozen=True):
    """A table for the papers. `heads` has each column's share of the width: ``City 3, Men 1>``."""

    title: str
    heads: str
    rows: Sequence[Sequence[str]]
    note: str = ""


class Clock(Struct, frozen=True):
    """A time for negotiation. `decide` takes the votes for each of the `minutes` on offer."""

    minutes: tuple[int, ...]
    decide: Callable[[Mapping[int, int]], int]


class OrderChoices(Struct, frozen=True):
    """Orders of one sort. An entry that is text only shows how one is typed; the rest are legal."""

    title: str
    entries: Sequence[Order | str]

    @property
    def choices(self) -> list[str]:
        return [str(each) for each in self.entries if isinstance(each, Order)]

    @property
    def examples(self) -> list[str]:
        """The first choice with each opening word, then the patterns."""
        firsts: dict[str, str] = {}
        for line in self.choices:
            firsts.setdefault(line.partition(" ")[0], line)
        return [*firsts.values(), *(each for each in self.entries if isinstance(each, str))]


@hook
def is_plain(game: Game) -> bool:
    """Whether it is the board alone, so that money, rulers and troops go unmentioned."""
    return False


@hook
def clock(game: Game) -> Clock | None:
    """The Desk shows it in a tab of its own."""
    return None


@hook
def marks(game: Game, state: State) -> Sequence[Mark]:
    """Signs for the map, from what everyone knows."""
    return ()


@hook
def listings(game: Game, known: State, reader: str | None) -> Sequence[Listing]:
    """Tables for a power's packet; with no `reader`, for the Turn Results."""
    return ()


@hook
def menus(game: Game, known: State, power: str) -> Sequence[OrderChoices]:
    """More lists for the Return form, beside those that orders declare."""
    return ()
