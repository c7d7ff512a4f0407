"""The seven tables of §2.0, each read with what its layout and colours say."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from msgspec import Struct

from italianwars.core.board import Board
from italianwars.core.cards import Card
from italianwars.core.court import Cardinal
from italianwars.core.manifests import Allowance, Innovation, Leader, Lot, Province, TroopType
from italianwars.game_data import catalogue as the
from italianwars.game_data.catalogue import Table
from italianwars.game_data.club import manifests, prose_cards
from italianwars.game_data.club.bands import Bands
from italianwars.game_data.folder import TAGS_FILE
from italianwars.game_data.layout import Entry, Layout, fill_powers_down, some
from italianwars.game_data.names import Spelling
from italianwars.game_data.reader import FolderReader
from italianwars.game_data.records import Records


class ClubTables:
    def __init__(self, reader: FolderReader, powers: Spelling) -> None:
        self._reader, self._powers, self._problems = reader, powers, reader.problems
        self._taken: set[str] = set()
        self._bands: dict[Table[Struct], Bands] = {}

    def innovations(self) -> Records[Innovation]:
        table = the.INNOVATIONS
        return self._reader.read(table, self._banded(table), manifests.name_arms, self._ids("I"))

    def armies(self) -> tuple[Records[TroopType], Records[Allowance]]:
        """Allowances among the armies take the place of a CSV file's, but not of a sheet's."""
        reader, table, found = self._reader, the.ARMIES, dict[str, int]()

        def gather(layout: Layout) -> None:
            found.update(manifests.allowances_in(layout, self._bands[table].titles, self._problems))

        steps = (self._banded(table), fill_powers_down, gather, manifests.name_arms, self._ids(""))
        armies, allowances = reader.read(table, *steps), reader.read(the.ALLOWANCES)
        source = reader.sources.get(the.ALLOWANCES.name)
        stated = {row.power for row in allowances if source and source.sheets}
        owners = {x.cells["power"]: (x, row.power) for x, row in armies.rows.items()}
        owners |= {power: (entry, power) for entry, power in owners.values()}
        new = {owners[x][0]: Allowance(owners[x][1], found[x]) for x in found if x in owners}
        new = {entry: row for entry, row in new.items() if row.power not in stated}
        allowances.rows |= new
        told = some((f"{row.power} {row.points}" for row in new.values()), 13)
        reader.note(table, [f"Mercenary allowances, in place of that table's: {told}."] * bool(new))
        return armies, allowances

    def lots(self, *, least_prices: bool) -> Records[Lot]:
        table, waive = the.MERCENARIES, partial(manifests.waive_least_prices, wanted=least_prices)
        return self._reader.read(
            table, self._banded(table), manifests.name_arms, waive, self._ids("M")
        )

    def leaders(self) -> Records[Leader]:
        table = the.LEADERS
        return self._reader.read(
            table, self._banded(table), fill_powers_down, manifests.mark_leaders, self._ids("L")
        )

    def provinces(self, board: Board) -> Records[Province]:
        rows = self._reader.read(the.PROVINCES, self._banded(the.PROVINCES))
        if layout := self._reader.layouts.get(the.PROVINCES):
            areas = {
                x: board.areas[row.area] for x, row in rows.rows.items() if row.area in board.areas
            }
            manifests.compare_values(layout, areas)
        return rows

    def cards(self, folder: Path) -> Records[Card]:
        lasting: list[Entry] = []

        def find_lasting(layout: Layout) -> None:
            lasting.extend(prose_cards.lasting_entries(layout, self._problems))

        cards = self._reader.read(
            the.CARDS, self._banded(the.CARDS), prose_cards.read_prose, find_lasting
        )
        tags = prose_cards.read_tags(folder, self._problems)
        prose_cards.tag_cards(cards, tags, lasting, self._problems)
        told = f"Tagged in {TAGS_FILE}: {some(str(tag.id) for tag in tags)}."
        self._reader.note(the.CARDS, [told] * bool(tags.rows))
        return cards

    def cardinals(self) -> Records[Cardinal]:
        numbered = partial(manifests.give_ids, letter="C", taken=set())
        return self._reader.read(the.CARDINALS, self._banded(the.CARDINALS), numbered)

    def _banded(self, table: Table[Struct]) -> Callable[[Layout], None]:
        bands = self._bands[table] = Bands(
            table, self._powers, self._reader.meanings.of(table.name)
        )
        return partial(bands.apply, problems=self._problems)

    def _ids(self, letter: str) -> Callable[[Layout], None]:
        return partial(manifests.give_ids, letter=letter, taken=self._taken)
