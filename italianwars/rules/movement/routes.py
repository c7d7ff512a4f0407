"""The chains of seas by which an army could be convoyed."""

from collections.abc import Container, Iterator

from italianwars.core.board import Board

Route = tuple[str, ...]


def landings(board: Board, fleets: Container[str], start: str) -> set[str]:
    """The other coasts to which the fleets at sea, among those in `fleets`, could carry an army."""
    areas, reach = board.areas, board.reach["F"]
    if areas[start].kind != "coast":
        return set()
    chain, seen = [start], {start}
    for here in chain:
        for to in reach[here]:
            if to not in seen and (here != start or areas[to].kind == "sea"):
                seen.add(to)
                if to in fleets and areas[to].kind == "sea":
                    chain.append(to)
    return {to for to in seen if areas[to].kind == "coast" and to != start}


def routes(board: Board, fleets: Container[str], start: str, end: str) -> Iterator[Route]:
    """Each chain of fleets at sea from one coast to another in which none could be spared.

    The shortest come first. A strait may be closed, so a way round one is never needless.
    """
    areas, reach, straits = board.areas, board.reach["F"], board.guards
    # With each chain, the seas that it must not go on to: an earlier link could have reached them.
    chains: list[tuple[str, Route, Route]] = [(start, (), ())]
    for here, route, passed in chains:
        if route and end in reach[here]:
            yield route
            if (here, end) not in straits:
                continue
        onward = []
        for sea in reach[here]:
            if sea in fleets and sea not in passed and areas[sea].kind == "sea":
                onward.append(sea)
                if (here, sea) not in straits:
                    passed += (sea,)
        for sea in onward:
            chains.append((sea, (*route, sea), (*passed, sea)))
