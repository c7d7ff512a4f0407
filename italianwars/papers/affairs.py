"""How things stand for all to see: each power's holdings, and what lasts from turn to turn."""

from collections.abc import Iterable, Iterator

from italianwars.core.english import capital, listed
from italianwars.core.units import AUTONOMOUS
from italianwars.papers.document import Aside, Block, Cell, Heading, Row, table
from italianwars.rules.armies.sieges import siege_turns
from italianwars.rules.hiring import on_offer
from italianwars.rules.succession import ruler_name
from italianwars.rules.treaties import pact_words
from italianwars.views import house
from italianwars.views.player_view import PlayerView

_NO_BREAK = "\N{NO-BREAK SPACE}"


def powers(view: PlayerView) -> list[Block]:
    state, ruled = view.state, not house.is_plain(view.game)
    rows: list[Row] = []
    for power in (*state.powers, *[AUTONOMOUS] * bool(state.units(AUTONOMOUS))):
        ruler = "" if power == AUTONOMOUS else capital(ruler_name(view.game, state, power))
        units = ", ".join(str(unit).replace(" ", _NO_BREAK, 1) for unit in state.units(power))
        provinces = ", ".join(state.provinces(power))
        rows.append([Cell(power, "power"), *[ruler] * ruled, units, provinces])
    heads = "Ruler 18, Units 28, Provinces 35" if ruled else "Units 40, Provinces 40"
    return table(f"Power 21, {heads}", rows)


def conditions(view: PlayerView) -> list[Block]:
    """With the reference tables, these give the directories as they now stand."""
    rows: list[Row] = [
        [Cell(label, "strong"), f"{capital(text)}."]
        for label, items in (*_on_the_board(view), *_at_court(view), *_in_service(view))
        if (text := "; ".join(items))
    ]
    return table("Matter 21, As it stands 81", rows)


def house_listings(view: PlayerView) -> Iterator[Block]:
    for each in house.listings(view.game, view.state, view.reader):
        if rows := table(each.heads, [list(row) for row in each.rows]):
            note = [Aside(each.note)] * bool(each.note)
            yield from (Heading(each.title, "house rule"), *rows, *note)


def innovations_of(view: PlayerView, power: str) -> list[str]:
    named = view.game.tables.innovations
    times = {"": view.state.innovations, " from Spring": view.state.cards.coming}
    return [
        (named[each].name if each in named else each) + when
        for when, known in times.items()
        for each in known.get(power, ())
    ]


_Conditions = Iterator[tuple[str, Iterable[str]]]


def _on_the_board(view: PlayerView) -> _Conditions:
    state = view.state
    sieges = (
        f"{x.area} by {x.power}, {x.siege} of {siege_turns(view.game, state, x)} turns done"
        for x in state.units()
        if x.siege
    )
    yield "Sieges", sieges
    yield "Rebellions", (f"{k} against {x.against}" for k, x in sorted(state.rebellions.items()))
    yield "Famine", sorted(state.famine)
    yield "Stronger walls", (f"{k}, level {x}" for k, x in sorted(state.walls.items()) if x > 1)
    yield "Works", (f"{k}, by {x.power}" for k, x in sorted(state.forces.works.items()))
    yield "Conquests", (f"{k}, by {power}" for k, power in sorted(state.conquests.items()))
    yield "Defaulters", sorted(state.defaulters)


def _at_court(view: PlayerView) -> _Conditions:
    court, tables = view.state.court, view.game.tables
    yield "Excommunicated", (f"{k}, since {ban.since}" for k, ban in sorted(court.bans.items()))
    yield "Treaties, marriages", (pact_words(pact, "“”") for pact in court.pacts)
    moved = (
        f"{each.name} ({each.id}), now with {court.cardinals.get(each.id, 'nobody')}"
        for each in tables.cardinals.values()
        if court.cardinals.get(each.id, "") != each.power * (each.power in view.state.powers)
    )
    yield "Cardinals moved", moved
    played = (
        f"{tables.cards[x.card].title} ({x.card}), by {x.power}"
        for x in view.state.cards.in_play
        if x.card in tables.cards
    )
    yield "Cards in play", played


def _in_service(view: PlayerView) -> _Conditions:
    forces, tables = view.state.forces, view.game.tables

    def names(ids: Iterable[str]) -> list[str]:
        return [f"{x.name} ({x.id})" for each in sorted(ids) if (x := on_offer(tables, each))]

    hired = {power: names(forces.hired_by(power)) for power in view.state.powers}
    known = {power: innovations_of(view, power) for power in view.state.powers}
    yield "Hired this year", (f"{power}: {listed(x)}" for power, x in hired.items() if x)
    yield "Innovations", (f"{power}: {listed(x)}" for power, x in known.items() if x)
    yield "Leaders dead", names(forces.dead)
    yield "Leaders now active", names(forces.activated - forces.dead - forces.retired)
    yield "Leaders retired", names(forces.retired - forces.dead)
