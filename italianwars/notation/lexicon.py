"""The names of a board, its powers and its tables, each indexed once and only when needed."""

from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache

from italianwars.core.board import Board
from italianwars.core.court import Cardinal
from italianwars.core.manifests import Leader
from italianwars.core.tables import Tables
from italianwars.core.units import AUTONOMOUS, Piece
from italianwars.notation import gazetteer
from italianwars.notation.names import ALIAS, CODE, EXACT, SHORT, Names

Spelling = tuple[str, str, int]


def _with_aliases(name: str, aliases: Iterable[str]) -> Iterator[Spelling]:
    yield name, name, EXACT
    for alias in aliases:
        yield alias, name, CODE if len(alias) <= 3 else ALIAS


@lru_cache(maxsize=16)
def area_names(board: Board) -> Names[str]:
    return Names(
        entry
        for name, area in board.areas.items()
        for others in [gazetteer.AREAS.get(name, "").split(", ")]
        for entry in _with_aliases(name, [*area.aliases, *others, name.replace(" of ", " ")])
    )


@lru_cache(maxsize=16)
def pieces(board: Board) -> dict[str, Piece]:
    """Every unit that an order could name, by its printed form."""
    every = (Piece(kind, area) for kind in ("A", "F", "G") for area in board.areas)
    return {str(piece): piece for piece in every}


@lru_cache(maxsize=64)
def power_names(powers: tuple[str, ...]) -> Names[str]:
    return Names(
        entry
        for name in powers
        for others in [gazetteer.POWERS.get(name, "").split(", ")]
        for entry in _with_aliases(name, [*others, name.replace(" ", "-")])
    )


def _numbers(name: str) -> set[str]:
    """The other forms of a troop's name, singular and plural."""
    forms = {f"{name}s", f"{name}es", name.removesuffix("s"), name.replace("-", " ")}
    endings = [("men", "man"), ("man", "men"), ("y", "ies"), ("ies", "y"), ("i", "o"), ("i", "e")]
    return forms | {name.removesuffix(a) + b for a, b in endings if name.endswith(a)}


def _troop(name: str, value: str, cost: int) -> Iterator[Spelling]:
    yield name, value, cost
    yield from ((form, value, cost + ALIAS) for form in sorted(_numbers(name)))


def _people(every: Iterable[Leader | Cardinal]) -> Iterator[Spelling]:
    """Each by ID, by full name, or by any ending of the name."""
    for each in every:
        short = each.name.partition(",")[0].partition(" (")[0]
        yield each.id, each.id, EXACT
        yield each.name, each.id, EXACT
        yield short, each.id, ALIAS
        for parts in (short.replace("'", " ").replace("’", " ").split(), short.split()):
            if parts and len(parts[-1]) > 3 and not parts[-1].isupper():  # no king's number
                yield from ((" ".join(parts[at:]), each.id, CODE) for at in range(1, len(parts)))


class Lexicon:
    """The names in one set of tables."""

    def __init__(self, tables: Tables) -> None:
        self.tables = tables
        self.powers = tuple(power for power in tables.start if power != AUTONOMOUS)
        self._troops: dict[str, Names[str]] = {}

    @cached_property
    def lots(self) -> Names[str]:
        lots = self.tables.lots.values()
        named = (entry for lot in lots for entry in _troop(lot.name, lot.id, ALIAS))
        return Names([*((lot.id, lot.id, EXACT) for lot in lots), *named])

    @cached_property
    def leaders(self) -> Names[str]:
        return Names(_people(self.tables.leaders.values()))

    @cached_property
    def cardinals(self) -> Names[str]:
        return Names(_people(self.tables.cardinals.values()))

    @cached_property
    def innovations(self) -> Names[str]:
        every = self.tables.innovations.values()
        return Names((text, each.name, EXACT) for each in every for text in (each.name, each.id))

    @cached_property
    def cards(self) -> Names[int]:
        return Names((card.title, card.id, ALIAS) for card in self.tables.cards.values())

    @cached_property
    def chivalry(self) -> Names[str]:
        return Names(
            (spelling, each.name, EXACT if spelling == each.name else ALIAS)
            for each in self.tables.chivalry.values()
            for name in (each.name, each.id, each.title, *each.aliases)
            for bare in [name.removeprefix("Order of ")]
            for saint in (bare, bare.replace("St ", "Saint "), bare.replace("Saint ", "St "))
            for spelling in (name, saint, f"Order of {saint}")
        )

    def troops(self, power: str) -> Names[str]:
        """What a power may list. Its own troops win over a lot or another's of the same name."""
        if power not in self._troops:
            self._troops[power] = Names(self._troop_entries(power))
        return self._troops[power]

    def _troop_entries(self, power: str) -> Iterator[Spelling]:
        for troop in self.tables.troop_types.values():
            yield troop.id, troop.id, EXACT
            yield from _troop(troop.name, troop.name, EXACT if troop.power == power else 2 * SHORT)
        for innovation in self.tables.innovations.values():
            if innovation.troop:
                yield innovation.id, innovation.id, EXACT
                yield from _troop(innovation.troop, innovation.troop, EXACT)
        for lot in self.tables.lots.values():
            yield lot.id, lot.id, EXACT
            yield from _troop(lot.name, lot.id, SHORT + ALIAS)


@lru_cache(maxsize=16)
def lexicon(tables: Tables) -> Lexicon:
    return Lexicon(tables)
