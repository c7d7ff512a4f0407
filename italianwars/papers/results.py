"""The Turn Results (§2.0 X), a waiting turn's bulletin, and the opening position."""

from collections.abc import Iterable, Iterator, Sequence

from italianwars.core.english import capital
from italianwars.core.events import Event, Topic
from italianwars.core.money import money
from italianwars.papers import affairs
from italianwars.papers.document import (
    Aside,
    Band,
    Block,
    Cell,
    Document,
    Heading,
    Look,
    Map,
    Panel,
    Paragraphs,
    Row,
    section,
    table,
)
from italianwars.rules.battles.events import BattleCalled, BattleDecided
from italianwars.rules.movement.events import OrderResult
from italianwars.views.house import is_plain
from italianwars.views.newsletter import newsletter
from italianwars.views.notices import notices
from italianwars.views.orders import OrderRow, order_rows
from italianwars.views.player_view import PlayerView
from italianwars.views.scene import Scene
from italianwars.views.scenes import events_scene, position_scene
from italianwars.views.standings import standings

_TOPICS = list(Topic)
_BEFORE = _TOPICS[: _TOPICS.index(Topic.MOVEMENT)]
_AFTER = _TOPICS[_TOPICS.index(Topic.BATTLES) + 1 :]
_VERDICTS: dict[str, tuple[str, Look]] = {
    "succeeded": ("done", "good"),
    "failed": ("failed", "bad"),
    "undecided": ("open", "faint"),
}


def is_opening(view: PlayerView) -> bool:
    """Whether this is the set-up, which leaves its own turn still to be played."""
    return not view.waiting and view.state.turn == view.turn


def public_scene(view: PlayerView) -> Scene:
    if is_opening(view):
        return position_scene(view.game, view.state, str(view.turn), "The opening position")
    return events_scene(view.game, view.state, view.events, str(view.turn), waiting=view.waiting)


def results_title(view: PlayerView) -> str:
    if view.waiting:
        return "Bulletin"
    return "The Opening" if is_opening(view) else "Turn Results"


def results(campaign: str, view: PlayerView, club_night: Sequence[Block]) -> Document:
    """The public's account of the turn, as far as it has gone."""
    moved = [event for event in view.events if not isinstance(event, OrderResult)]
    blocks = [
        Panel(_status(view), [(text, ()) for text in news(view)]),
        Map(f"The map of Italy in {view.turn}. The tables below give every position."),
        *section(Heading("Club night"), club_night),
        *section(Heading("Standings", "§3.2", True), () if view.waiting else _standings(view)),
        *section(Heading("House rules in force"), _house_rules(view)),
        *section(Heading("Before the march"), told(moved, _BEFORE)),
        *section(Heading("Orders and results", "§7.1"), orders_table(view.events)),
        *section(Heading("Battles", "§7.3"), told(moved, [Topic.MOVEMENT, Topic.BATTLES], False)),
        *section(Heading("The aftermath"), told(moved, _AFTER)),
        *section(Heading("The powers"), affairs.powers(view)),
        *section(Heading("The state of Italy"), affairs.conditions(view)),
        *affairs.house_listings(view),
    ]
    return Document(
        campaign=campaign,
        title=results_title(view),
        subtitle=str(view.turn),
        readers="For all players",
        blocks=blocks,
    )


def news(view: PlayerView) -> list[str]:
    """The few lines that lead the paper, and its mail."""
    if is_opening(view):
        return ["Each player has a private packet, with a Player Move Return to fill in."]
    if not view.waiting:
        return newsletter(view.events, view.turn)
    decided = {event.battle.name for event in view.happened(BattleDecided)}
    if due := [x for x in view.happened(BattleCalled) if x.battle.name not in decided]:
        return [event.sentence() for event in due]
    if view.happened(OrderResult):
        return [
            *newsletter(view.events, view.turn),
            "The turn waits for the beaten to choose their way.",
        ]
    return ["Builds and bids are settled. Army lists and orders come in a second Return."]


def told(events: Iterable[Event], topics: Iterable[Topic], titled: bool = True) -> list[Block]:
    return [
        Paragraphs([(notice.text, notice.rule) for notice in each], topic if titled else "")
        for topic, each in notices(events, topics).items()
    ]


def orders_table(events: Iterable[Event], only: str | None = None) -> list[Block]:
    """Every power's orders under its name, or one's alone."""
    rows: list[Row] = []
    for power, orders in order_rows(events).items():
        if only in (None, power):
            rows += [] if only else [Band(power, power=power)]
            rows += map(_order_row, orders)
    return table("Order 38, Result 8, What happened 46, Rule 9>", rows)


def _order_row(row: OrderRow) -> Row:
    verdict = Cell(*_VERDICTS[row.verdict])
    return [Cell(row.order, "typed"), verdict, f"{capital(row.result)}.", Cell(row.rule, "faint")]


def _status(view: PlayerView) -> str:
    if view.waiting:
        decided = len(view.happened(BattleDecided))
        due = len(view.happened(BattleCalled)) > decided
        return "Battles to be fought" if due else "The turn is not over"
    if view.state.over:
        return "The game is over"
    if is_opening(view):
        return f"Returns are wanted for {view.turn}"
    return f"Avviso from Rome, with {view.state.turn} to come"


def _house_rules(view: PlayerView) -> list[Block]:
    rules = view.game.rules if is_opening(view) else ()
    return table("Rule 1, What it adds 5", [[Cell(x.name, "typed"), x.summary] for x in rules])


def _standings(view: PlayerView) -> Iterator[Block]:
    plain, open_books = is_plain(view.game), view.game.settings.public_treasuries
    rows: list[Row] = []
    for each in standings(view.game, view.state):
        figures = [str(each.cities), str(each.units)]
        if not plain:
            treasury = [money(view.state.balance(each.power))] * open_books
            award = f"+{each.award}" if each.award else ""
            figures = [str(each.provinces), *figures, str(each.prestige), *treasury, award]
        place, points = "out" if each.eliminated else str(each.place), str(each.victory_points)
        rows.append([place, Cell(each.power, "power"), *figures, Cell(points, "strong")])
    if plain:
        yield from table("Place 7, Power 40, Cities 12>, Units 12>, Victory points 20>", rows)
        return
    heads = "Place 7, Power 26, Provinces 11>, Cities 9>, Units 9>, Prestige 11>, "
    yield from table(heads + "Treasury 12>, " * open_books + "Award 9>, Victory points 16>", rows)
    yield Aside(
        "A province scores 1 and a city its worth. The award is for the three highest in prestige."
        + " Provinces change hands at the year's end, or when a city falls." * (not view.state.over)
    )
