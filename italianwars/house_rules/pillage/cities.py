"""Sacking a city, its lost income and its recovery."""

from collections.abc import Iterable, Iterator

from italianwars.house_rules.pillage.state import FIGURES, NAME, PART, RUINED, PillageEvent
from italianwars.plugin import (
    Advance,
    DeskForm,
    Dislodged,
    Game,
    InvalidRuling,
    Option,
    Order,
    OrderResult,
    Piece,
    Ruling,
    Situation,
    State,
    Syntax,
    Topic,
    TurnContext,
    Unit,
    Usual,
    board_of,
    first_refusal,
    listed,
    money,
    no_such_unit,
    whose,
)

SACK = "(pillage~ | sack~ | plunder~)"


class Pillage(Order, frozen=True):
    """Sack the city where the army ends its move. Name the army by where it begins."""

    RULE, MENU, TITLE, LABEL = NAME, "Pillage", "Pillage", "Army"
    NOTE = "It sacks the city where it ends its move, even if that is where it began."
    SYNTAX = Syntax(
        f"{SACK} [with] <unit:own*>",
        f"<unit:own> [- | will | to] {SACK}",
        example="pillage A Turin",
    )

    unit: Piece

    def __str__(self) -> str:
        return f"pillage {self.unit}"

    @classmethod
    def examples(cls, game: Game, state: State, power: str) -> list[Order | str]:
        return [*(cls(army.piece) for army, _ in sacks(game, state, power, ())), "pillage ARMY"]

    @classmethod
    def options(cls, at: Situation) -> Iterator[Option[Order]]:
        for army, area in () if at.halted else sacks(*at.at_ready, at.orders):
            florins = levels_raised(at.game, at.ready, army, area) * FIGURES.of(at.game).plunder
            note = f"{area} is your own city." * (at.known.control.get(area) == at.power)
            if (order := cls(army.piece)) not in at.orders:
                yield Option(order, f"{army}: {area}, for {money(florins)}", note, army.area)


class CityPillaged(PillageEvent, frozen=True):
    power: str
    area: str
    level: int
    florins: int

    def sentence(self) -> str:
        return (
            f"{whose(self.power)} army sacked {self.area} and carried off {money(self.florins)}. "
            f"The city is at pillage {self.level}."
        )


class NothingPillaged(PillageEvent, frozen=True):
    power: str
    unit: Piece
    reason: str

    def sentence(self) -> str:
        return f"{whose(self.power)} {self.unit} pillaged nothing: {self.reason}."


class CitiesRecovered(PillageEvent, frozen=True):
    """Each city with its new level."""

    TOPIC = Topic.INCOME
    levels: tuple[tuple[str, int], ...]

    def sentence(self) -> str:
        cities = (
            f"{area} (now pillage {level})" if level else f"{area} (now whole)"
            for area, level in self.levels
        )
        return f"Pillaged cities paid no income, and began to recover: {listed(cities)}."


def level_of(state: State, area: str) -> int:
    return PART.of(state).levels.get(area, 0)


def set_level(state: State, area: str, level: int) -> None:
    with PART.changing(state) as held:
        held.levels.pop(area, None)
        if level > 0:
            held.levels[area] = level


def safe_from_pillage(game: Game, state: State, area: str) -> str | None:
    """Why an army in the province could not sack its city."""
    rebels = state.rebellions.get(area)
    return first_refusal(
        (not board_of(game, state).areas[area].city, f"{area} has no city"),
        (area in state.garrisons, f"{area} has a garrison"),
        (rebels and rebels.holds_city, f"rebels hold the city of {area}"),
        (level_of(state, area) >= RUINED, f"{area} has nothing left to take"),
    )


def levels_raised(game: Game, state: State, army: Unit, area: str) -> int:
    most = 1 if len(army.troops) <= FIGURES.of(game).small_army else 2
    return min(most, RUINED - level_of(state, area))


def sack_cities(play: TurnContext) -> None:
    """After sieges, so that a city may be sacked in the turn that it falls."""
    results = {(x.power, x.order.unit): x for x in play.happened(OrderResult)}
    done: set[Piece] = set()
    for power, order in play.orders(Pillage):
        result = results.get((power, order.unit))
        if result is None:
            play.refuse(power, order, no_such_unit(power, order.unit))
        elif reason := _hopeless(play, result, done):
            play.refuse(power, order, reason)
        else:
            done.add(order.unit)
            _sack(play, result)


def _hopeless(play: TurnContext, result: OrderResult, done: set[Piece]) -> str | None:
    """Why the order could come to nothing, whatever the other powers wrote."""
    order = result.order
    if order.unit.kind != "A":
        return "only an army pillages"
    if order.unit in done:
        return f"{order.unit} has that order already"
    if result.power in play.halted:
        return play.halted[result.power][0]
    ends = [order.to, order.unit.area] if isinstance(order, Advance) else [order.unit.area]
    if not any(play.board.areas[area].city for area in ends):
        return f"{ends[0]} has no city"
    return None


def _sack(play: TurnContext, result: OrderResult) -> None:
    game, state, power, order = play.game, play.state, result.power, result.order
    area = order.to if isinstance(order, Advance) and result.succeeded else order.unit.area
    army = state.field_units.get(area)
    driven_out = any(event.unit == order.unit for event in play.happened(Dislodged))
    if army is None or driven_out:
        play.tell_privately(NothingPillaged(power, order.unit, "it did not keep the field"), power)
    elif reason := safe_from_pillage(game, state, area):
        play.tell_privately(NothingPillaged(power, order.unit, reason), power)
    else:
        raised = levels_raised(game, state, army, area)
        set_level(state, area, level_of(state, area) + raised)
        florins = raised * FIGURES.of(game).plunder
        play.announce(CityPillaged(power, area, level_of(state, area), florins))


def bank_the_plunder(play: TurnContext) -> None:
    """Apart from the sack itself, so that no receipt counts plunder as money in hand."""
    for sack in play.happened(CityPillaged):
        play.credit(sack.power, sack.florins, "Pillage", f"the sack of {sack.area}")


def city_pays(usual: Usual[bool], game: Game, state: State, area: str) -> bool:
    return usual(game, state, area) and not level_of(state, area)


def let_cities_recover(play: TurnContext) -> None:
    state, recovery = play.state, FIGURES.of(play.game).recovery
    pillaged = sorted(PART.of(state).levels)
    for area in pillaged:
        set_level(state, area, level_of(state, area) - recovery)
    if pillaged and recovery:
        play.announce(CitiesRecovered(tuple((x, level_of(state, x)) for x in pillaged)))


def sacks(
    game: Game, state: State, power: str, orders: Iterable[Order]
) -> Iterator[tuple[Unit, str]]:
    """Each army with the city that it could sack, should its order succeed."""
    ends = {order.unit: order.to for order in orders if isinstance(order, Advance)}
    for army in state.units(power):
        area = ends.get(army.piece, army.area)
        if army.kind == "A" and not safe_from_pillage(game, state, area):
            yield army, area


class SetPillage(Ruling, frozen=True):
    """Set a city's pillage level."""

    FORM = DeskForm(
        "Pillage: a city's level",
        lambda form: SetPillage(form.area(), form.among("Level", range(RUINED + 1))),
    )
    SYNTAX = Syntax("pillage [of] <area*> [level] <level:number>", example="pillage Turin: 1")

    area: str
    level: int

    def body(self) -> str:
        return f"pillage {self.area}: {self.level}"

    def apply(self, play: TurnContext) -> None:
        if not play.board.areas[self.area].city:
            raise InvalidRuling(f"{self.area} has no city.", "Name a province with one.")
        if self.level > RUINED:
            raise InvalidRuling("there is no such pillage level.", f"Give one from 0 to {RUINED}.")
        set_level(play.state, self.area, self.level)
