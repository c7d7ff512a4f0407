"""The programme for club night: who plays whom, in which round and on which table."""

from collections.abc import Mapping, Sequence

from msgspec import Struct

from italianwars.core.battlefield import ReadyBattle
from italianwars.core.calendar import Turn
from italianwars.core.english import counted
from italianwars.core.game import Game
from italianwars.papers.document import (
    Aside,
    Band,
    Block,
    Cell,
    Document,
    Heading,
    Row,
    paragraphs,
    table,
)
from italianwars.views.programme import order_of_play
from italianwars.views.stakes import odds_in_words, only_if_in_words, stakes_in_words

MOST_SEQUELS = 12  # sheets of battles that may follow; the programme lists all


class Evening(Struct, frozen=True):
    """`players` has their names, by power."""

    campaign: str
    game: Game
    turn: Turn
    players: Mapping[str, str]
    battles: Sequence[ReadyBattle]

    @property
    def called(self) -> list[ReadyBattle]:
        return [each for each in self.battles if not each.only_if]

    @property
    def sequels(self) -> list[ReadyBattle]:
        return [each for each in self.battles if each.only_if]

    def played_by(self, power: str) -> str:
        """``Ann (France)``."""
        return f"{self.players[power]} ({power})" if power in self.players else power


def programme(evening: Evening) -> Document:
    tables = counted(evening.game.settings.club_tables, "table")
    stakes = (
        block
        for each in evening.called
        for block in paragraphs(
            [*stakes_in_words(each), odds_in_words(evening.game, each)], each.sheet.name
        )
    )
    note = (
        "Nobody is needed twice in a round. Battles that share a table cannot both come about. "
        "Enter each result as it comes, and a battle that follows from it is asked for at once."
    )
    return Document(
        campaign=evening.campaign,
        title="Club Night",
        subtitle=f"{counted(len(evening.called), 'battle')} on {tables}, {evening.turn}",
        readers="Secret: for the game master",
        blocks=[
            *_order_of_play(evening, evening.battles),
            Aside(note),
            Heading("What is at stake"),
            *stakes,
        ],
    )


def public_programme(evening: Evening) -> list[Block]:
    """The same rounds, without the battles that may follow."""
    return _order_of_play(evening, evening.called)


def _order_of_play(evening: Evening, shown: Sequence[ReadyBattle]) -> list[Block]:
    rows: list[Row] = []
    rounds = order_of_play(evening.battles, evening.players, evening.game.settings.club_tables)
    for number, tables in enumerate(rounds, 1):
        games = [(at, x) for at, each in enumerate(tables, 1) for x in each if x in shown]
        rows += [Band(f"Round {number}")] * bool(games)
        rows += (_row(evening, at, each) for at, each in games)
    return table("Table 7, Battle 36, Players 43, Size 14", rows)


def _row(evening: Evening, number: int, ready: ReadyBattle) -> Row:
    sheet, field = ready.sheet, ready.scenario.field
    sides = [side.power for side in sheet.sides]
    helpers = ", ".join(evening.played_by(x) for x in sheet.powers if x not in sides)
    players = " against ".join(map(evening.played_by, sides))
    return [
        str(number),
        Cell(f"{sheet.name}\n{only_if_in_words(ready)}", "noted"),
        Cell(f"{players}\n{f'with supports of {helpers}' * bool(helpers)}", "noted"),
        f"{field.width} × {field.depth} in",
    ]
