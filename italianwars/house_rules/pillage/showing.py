"""What the map and the papers show of the rule."""

from collections.abc import Iterator

from italianwars.house_rules.pillage import looting
from italianwars.house_rules.pillage.deck import CARDS, MarkedCard
from italianwars.house_rules.pillage.state import FIGURES, PART
from italianwars.plugin import Game, Listing, Mark, State, board_of, listed, money, total


def marks(game: Game, state: State) -> Iterator[Mark]:
    for area, level in PART.of(state).levels.items():
        yield Mark(f"pillage {level}", area, f"P{level}")
    for area in sorted({unit.area for unit in looting.unpaid_units(state)}):
        yield Mark("unpaid troops", area, "U")


def listings(game: Game, known: State, reader: str | None) -> list[Listing]:
    if reader:
        tables = [_own_looters(game, known, reader), _marked_in_hand(game, known, reader)]
    else:
        tables = [_pillaged(game, known), _looters(known), _spent(game, known)]
    return [table for table in tables if table.rows]


def _pillaged(game: Game, known: State) -> Listing:
    areas, price = board_of(game, known).areas, game.tables.prices.city_income
    rows = [
        (area, known.control.get(area, "nobody"), str(level), money(areas[area].city * price))
        for area, level in PART.of(known).levels.items()
    ]
    heads = "City 3, Controller 3, Pillage level 2>, Income lost a year 3>"
    return Listing("Pillaged cities", heads, rows)


def _looters(known: State) -> Listing:
    rows = [(unit.power, str(unit)) for unit in looting.unpaid_units(known)]
    note = "Each ruins the city where it ends a turn."
    return Listing("Unpaid this year", "Power 1, Unit 1", rows, note)


def _spent(game: Game, known: State) -> Listing:
    cards = game.tables.cards
    rows = [(str(x), cards[x].title) for x in sorted(PART.of(known).spent) if x in cards]
    return Listing("Once-only cards that have been played", "Card 1>, Title 8", rows)


def _own_looters(game: Game, known: State, power: str) -> Listing:
    figures, rows = FIGURES.of(game), []
    for unit in looting.unpaid_units(known):
        if unit.power == power:
            terms = looting.shared_terms(game, known, unit)
            why = listed(f"{amount:+} {label}" for label, amount in terms) if terms else ""
            rows.append((str(unit), str(unit.points), f"{total(terms):+}", why))
    note = (
        f"Each turn each troop unit rolls 1D{figures.looting_die}, {figures.mercenary:+} if "
        f"mercenary and {figures.veteran:+} if veteran. On {figures.loses_on} or more it loses "
        f"{figures.percent_lost}% of its full strength."
    )
    heads = "Unit 3, Points 1>, Modifier 2>, Where it stands 6"
    return Listing("Your unpaid troops", heads, rows, note)


def _marked_in_hand(game: Game, known: State, power: str) -> Listing:
    rows = [
        (str(row.card), game.tables.cards[row.card].title, _meaning(row))
        for row in CARDS.of(game)
        if row.card in known.cards.hand(power) and (row.weak or row.once_only)
    ]
    return Listing("Your weak and once-only cards", "Card 1>, Title 4, Mark 6", rows)


def _meaning(row: MarkedCard) -> str:
    weak = ["Weak: takes effect even if discarded."] * row.weak
    return " ".join(weak + ["Once only: leaves the game when played."] * row.once_only)
