"""Seeded, crowded turns whose orders work together, for the benchmark and the property tests."""

from random import Random

from italianwars.core.board import Board
from italianwars.core.units import Piece
from italianwars.rules.movement.convoys import Convoy
from italianwars.rules.movement.orders import Advance, Hold, UnitOrder
from italianwars.rules.movement.routes import routes
from italianwars.rules.movement.supports import Support

POWERS = ("France", "Imperial", "Milan", "Florence", "Venice", "Ottoman", "Hungary")


def crowded_turn(board: Board, seed: int, units: int = 40) -> dict[str, list[UnitOrder]]:
    """Each power's orders, all of them possible. No fleet stands where it could close a strait."""
    random = Random(seed)
    pieces = _place(board, random, units)
    orders: dict[str, UnitOrder] = {}
    _convoys(board, random, pieces, orders)
    if random.random() < 0.5:
        _ring(board, random, pieces, orders)
    for area, piece in pieces.items():
        reach = board.reach[piece.kind][area]
        if area not in orders and reach and random.random() < 0.45:
            orders[area] = Advance(piece, random.choice(reach))
    _supports(board, random, pieces, orders)

    powers = POWERS[: random.randint(2, len(POWERS))]
    turn: dict[str, list[UnitOrder]] = {power: [] for power in powers}
    for area, piece in pieces.items():
        turn[random.choice(powers)].append(orders.get(area, Hold(piece)))
    return turn


def as_text(turn: dict[str, list[UnitOrder]]) -> dict[str, list[str]]:
    return {power: [str(order) for order in orders] for power, orders in turn.items()}


def _place(board: Board, random: Random, units: int) -> dict[str, Piece]:
    """Units in areas that spread out from one, so that they meet."""
    areas = [random.choice(list(board.areas))]
    while len(areas) < units:
        area = random.choice(board.neighbours[random.choice(areas)])
        if area not in areas:
            areas.append(area)
    random.shuffle(areas)
    pieces = {}
    for area in areas:
        afloat = board.can_hold("F", area) and area not in board.guards.values()
        fleet = afloat and (board.areas[area].is_sea or random.random() < 0.4)
        pieces[area] = Piece("F" if fleet else "A", area)
    return pieces


def _convoys(
    board: Board, random: Random, pieces: dict[str, Piece], orders: dict[str, UnitOrder]
) -> None:
    coasts = [name for name, area in board.areas.items() if area.kind == "coast"]
    for start, army in pieces.items():
        if army.kind == "A" and start in coasts and random.random() < 0.5:
            seas = [area for area in pieces if board.areas[area].is_sea and area not in orders]
            to = random.choice(coasts)
            ways = list(routes(board, seas, start, to)) if to != start else []
            if ways:
                overland = to in board.reach["A"][start]
                orders[start] = Advance(army, to, via_convoy=overland)
                for sea in random.choice(ways) + random.choice(ways):
                    orders[sea] = Convoy(pieces[sea], army, to)


def _ring(
    board: Board, random: Random, pieces: dict[str, Piece], orders: dict[str, UnitOrder]
) -> None:
    free = [area for area in pieces if area not in orders]
    path = [random.choice(free)]
    while onward := [to for to in board.reach[pieces[path[-1]].kind][path[-1]] if to in free]:
        to = random.choice(onward)
        if to in path:
            ring = path[path.index(to) :]
            for area, ahead in zip(ring, [*ring[1:], to], strict=True):
                orders[area] = Advance(pieces[area], ahead)
            return
        path.append(to)


def _supports(
    board: Board, random: Random, pieces: dict[str, Piece], orders: dict[str, UnitOrder]
) -> None:
    moves = {area: order.to for area, order in orders.items() if isinstance(order, Advance)}
    for area, piece in pieces.items():
        reach = board.reach[piece.kind][area]
        attacks = [Support(piece, pieces[start], to) for start, to in moves.items() if to in reach]
        defences = [Support(piece, pieces[other]) for other in reach if other in pieces]
        choices = attacks * 3 + defences
        if area not in orders and choices and random.random() < 0.85:
            orders[area] = random.choice(choices)
