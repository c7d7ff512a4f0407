"""The start, the taking of cities, an army for each city, and the end."""

from italianwars.house_rules.quick_game.figures import FIGURES, NAME
from italianwars.plugin import (
    CURRENCIES,
    FIRST_TURN,
    Build,
    Disband,
    Event,
    Game,
    Option,
    Order,
    Piece,
    Retreat,
    Situation,
    State,
    Topic,
    TurnContext,
    Unit,
    UnitOrder,
    board_of,
    counted,
    distances,
    eliminate,
    end_game,
    listed,
    no_such_unit,
    powers_in_play,
    raise_unit,
)


class BuildFirst(Order, frozen=True):
    """The form for `build`, which is here a wish for the turn's end."""

    MENU, TITLE, LABEL = "Where to build first, if an army is due", "Build", "Home city"
    NOTE = "If an army is due after this turn, it goes to the first of these that is free."

    @classmethod
    def examples(cls, game: Game, state: State, power: str) -> list[Build]:
        return build_choices(game, power)

    @classmethod
    def options(cls, at: Situation) -> list[Option[Order]]:
        fresh = (order for order in cls.examples(*at.at_start) if order not in at.orders)
        return [Option(x, x.unit.area, area=x.unit.area) for x in fresh]


class DisbandFirst(Order, frozen=True):
    """The same for `disband`."""

    MENU, TITLE, LABEL = "What to disband first, if one must go", "Disband", "Army"
    NOTE = "If an army must go after this turn, the first of these does, wherever it has marched."

    @classmethod
    def examples(cls, game: Game, state: State, power: str) -> list[Disband]:
        return Disband.candidates(game, state, power)

    @classmethod
    def options(cls, at: Situation) -> list[Option[Order]]:
        return [x.option(at) for x in cls.examples(*at.at_start) if x not in at.orders]


class CityTaken(Event, frozen=True):
    TOPIC, RULE = Topic.YEAR_END, NAME
    power: str
    area: str
    before: str | None

    def sentence(self) -> str:
        return f"{self.power} took {self.area}" + f" from {self.before}" * bool(self.before) + "."


class ArmiesAdjusted(Event, frozen=True):
    """`picked` are the areas among the others that the program chose."""

    TOPIC, RULE = Topic.YEAR_END, NAME
    power: str
    cities: int
    built: tuple[str, ...] = ()
    disbanded: tuple[str, ...] = ()
    picked: tuple[str, ...] = ()

    def sentence(self) -> str:
        areas = self.built or self.disbanded
        armies = "an army" if len(areas) == 1 else "armies"
        did = f"{'built' if self.built else 'disbanded'} {armies} in {listed(areas)}"
        chose = f" The program chose {listed(self.picked)}." * bool(self.picked)
        return f"With {counted(self.cities, 'city', 'cities')}, {self.power} {did}.{chose}"


def set_out_armies(play: TurnContext) -> None:
    """Every starting unit of a power is an army, and only cities have controllers."""
    state = play.state
    state.powers = powers_in_play(play.game)
    state.balances = {currency: dict.fromkeys(state.powers, 0) for currency in CURRENCIES}
    pieces = [(power, x) for power in state.powers for x in play.tables.start[power].units]
    for power, piece in sorted(pieces, key=lambda each: each[1].kind == "G"):
        if piece.area not in state.field_units:
            state.put(raise_unit(play, power, "A", piece.area))
    state.control = {x: power for power in state.powers for x in home_cities(play.game, power)}


def home_cities(game: Game, power: str) -> list[str]:
    """The best first, and then by name."""
    areas = game.tables.board.areas
    cities = (name for name in game.tables.start[power].home if areas[name].city)
    return sorted(cities, key=lambda name: (-areas[name].city, name))


def cities_of(game: Game, state: State, power: str) -> list[str]:
    return [name for name in state.provinces(power) if game.tables.board.areas[name].city]


def cannot_order(game: Game, state: State, power: str, order: Order) -> str | None:
    """Builds and disbands are wishes for the turn's end: only what cannot change is judged."""
    match order:
        case Build(unit) if unit.kind != "A":
            return "the quick game has only armies"
        case Build(unit) if unit.area not in home_cities(game, power):
            return f"{unit.area} is not a home city of {power}"
        case Disband(unit) if all(each.piece != unit for each in state.units(power)):
            return no_such_unit(power, unit)
        case UnitOrder() | Retreat() | Build() | Disband():
            return None
    return "the quick game has no such order"


def vet_orders(play: TurnContext) -> None:
    """Refuse what has no place here. A disband's army is followed wherever it marches."""
    for power, order in play.orders(Order):
        if reason := cannot_order(play.game, play.state, power, order):
            play.refuse(power, order, reason, NAME)
            play.orders_of[power].remove(order)


def take_cities(play: TurnContext) -> None:
    control = play.state.control
    for area, unit in sorted(play.state.field_units.items()):
        if play.board.areas[area].city and control.get(area) != unit.power:
            play.announce(CityTaken(unit.power, area, control.get(area)))
            control[area] = unit.power


def grow_or_decline(play: TurnContext) -> None:
    state = play.state
    for power in list(state.powers):
        cities = len(cities_of(play.game, state, power))
        spare = cities - len(state.units(power))
        if not cities:
            eliminate(play, power)
        elif spare > 0:
            _build(play, power, cities, spare)
        elif spare < 0:
            _disband(play, power, cities, -spare)


def _build(play: TurnContext, power: str, cities: int, count: int) -> None:
    state = play.state
    wished = [order.unit.area for order in play.orders_by(power, Build)]
    sites = dict.fromkeys([*wished, *home_cities(play.game, power)])
    free = [x for x in sites if state.control.get(x) == power and x not in state.field_units]
    if built := tuple(free[:count]):
        for area in built:
            state.put(raise_unit(play, power, "A", area))
        picked = tuple(area for area in built if area not in wished)
        play.announce(ArmiesAdjusted(power, cities, built=built, picked=picked))


def _disband(play: TurnContext, power: str, cities: int, count: int) -> None:
    """Those named go first; then those in no city, and of these the farthest from home."""
    began = {unit.piece: unit.id for unit in play.before.units(power)}
    wished = [began.get(order.unit) for order in play.orders_by(power, Disband)]

    def turn_to_go(unit: Unit) -> tuple[int, bool, int, str]:
        away, homes = distances(play.board, "A", unit.area), play.tables.start[power].home
        far = min((away[home] for home in homes if home in away), default=len(play.board.areas))
        place = wished.index(unit.id) if unit.id in wished else len(wished)
        return place, play.board.areas[unit.area].city > 0, -far, unit.area

    going = sorted(play.state.units(power), key=turn_to_go)[:count]
    for unit in going:
        play.state.lift(unit)
    areas, picked = tuple(x.area for x in going), tuple(x.area for x in going if x.id not in wished)
    play.announce(ArmiesAdjusted(power, cities, disbanded=areas, picked=picked))


def build_choices(game: Game, power: str) -> list[Build]:
    return [Build(Piece("A", area)) for area in home_cities(game, power)]


def scores(game: Game, state: State) -> dict[str, int]:
    """A victory point for each city, whatever its worth."""
    playing = (x for x in game.tables.start if x in state.powers or x in state.eliminated)
    return {power: len(cities_of(game, state, power)) for power in playing}


def cities_to_win(game: Game, state: State) -> int:
    cities = sum(area.city > 0 for area in board_of(game, state).areas.values())
    return min(cities * FIGURES.of(game).winning_share // 100 + 1, cities)


def turns_left(game: Game, state: State) -> int:
    """With the one to be played."""
    played = (state.turn.year - FIRST_TURN.year) * game.settings.seasons + state.turn.season
    return FIGURES.of(game).turns - played


def see_if_the_evening_ends(play: TurnContext) -> None:
    game, state, last_year = play.game, play.state, play.settings.last_year
    points = scores(game, state)
    leader = max(points, key=points.__getitem__)
    if points[leader] >= cities_to_win(game, state):
        end_game(play, f"{leader} holds {points[leader]} cities")
    elif len(state.powers) < 2:
        end_game(play, "no rivals are left")
    elif turns_left(game, state) <= 1 or (
        last_year and play.turn.next(play.settings.seasons).year > last_year
    ):
        end_game(play, "its last turn has been played")
