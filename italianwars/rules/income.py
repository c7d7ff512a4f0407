"""The year's income (§8.2)."""

from msgspec import Struct

from italianwars.core.english import listed
from italianwars.core.events import Event, Topic
from italianwars.core.game import Game, board_of
from italianwars.core.hooks import hook
from italianwars.core.money import DUCAT, money
from italianwars.core.state import State
from italianwars.core.turn import TurnContext
from italianwars.rules.holdings import countries_of, is_besieged

CITY_WITH_A_ROW = "Genoa"


class IncomeItem(Struct, frozen=True):
    """One source of income: what it gave, and the places or dice that gave it."""

    kind: str
    florins: int
    detail: str


class IncomeCollected(Event, frozen=True):
    TOPIC, RULE = Topic.INCOME, "§8.2"
    power: str
    items: tuple[IncomeItem, ...]

    def sentence(self) -> str:
        parts = [
            f"{money(item.florins)} from {item.kind.lower()}"
            + f" ({item.detail})" * item.kind.endswith("income")
            for item in self.items
        ]
        total = money(sum(item.florins for item in self.items))
        return f"{self.power} collected {total}" + (f": {listed(parts)}." if parts else ".")


def collect_income(play: TurnContext) -> None:
    for power in play.state.powers:
        items = fixed_income(play.game, play.state, power)
        for country, rows in income_rows(play.game, play.state, power).items():
            items.append(_roll_for(play, country, rows))
        for modifier in play.state.modifiers_on(power, "income"):
            items.append(IncomeItem("Other income", modifier.amount, modifier.label))
        for item in items:
            play.credit(power, item.florins, item.kind, item.detail)
        play.announce(IncomeCollected(power, tuple(items)))


def fixed_income(game: Game, state: State, power: str) -> list[IncomeItem]:
    """From provinces, cities and seas, as the board now stands."""
    areas, prices = board_of(game, state).areas, game.tables.prices
    own = state.provinces(power)
    abroad = [unit for unit in state.units(power) if unit.area not in state.control]
    fields = own + [unit.area for unit in abroad if unit.kind != "G"]
    towns = own + [unit.area for unit in abroad if unit.kind == "G"]
    stricken = {*state.famine, *state.rebellions}

    provinces = [name for name in fields if not areas[name].is_sea and name not in stricken]
    seas = [name for name in fields if not areas[name].is_province]
    cities = [name for name in towns if areas[name].city and city_pays(game, state, name)]
    sources = (
        ("Provinces", len(provinces) * prices.province_income, provinces),
        ("Cities", sum(areas[name].city for name in cities) * prices.city_income, cities),
        ("Seas", len(seas) * prices.sea_income, seas),
    )
    return [
        IncomeItem(kind, florins, ", ".join(sorted(names)))
        for kind, florins, names in sources
        if names
    ]


@hook
def city_pays(game: Game, state: State, area: str) -> bool:
    """Whether a city yields its income this year."""
    stricken = area in state.famine or area in state.rebellions
    return (not stricken or area in state.garrisons) and not is_besieged(state, area)


def income_rows(game: Game, state: State, power: str) -> dict[str, tuple[str, ...]]:
    """The rows of variable income that a power rolls, by the country that they belong to."""
    rows = {
        country: game.tables.start[country].variable_income
        for country in countries_of(state, power)
    }
    if state.control.get(CITY_WITH_A_ROW) == power:
        rows[CITY_WITH_A_ROW] = (CITY_WITH_A_ROW,)
    known = game.tables.variable_income.keys()
    return {country: names for country, names in rows.items() if names and set(names) <= known}


def _roll_for(play: TurnContext, country: str, rows: tuple[str, ...]) -> IncomeItem:
    table = play.tables.variable_income
    roll = play.roll(f"income {country}", *(len(table[row]) for row in rows))
    ducats = sum(table[row][face - 1] for row, face in zip(rows, roll.faces, strict=True))
    return IncomeItem("Variable income", ducats * DUCAT, f"{country}, rolled {roll}")
