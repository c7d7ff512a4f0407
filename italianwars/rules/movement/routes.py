"""The chains of seas by which an army could be convoyed."""

from collections.abc import Container, Iterable, Iterator

from italianwars.core.board import Board

Route = tuple[str, ...]


def landings(board: Board, fleets: Container[str], start: str) -> set[str]:
    """The other coasts to which the fleets at sea, among those in `fleets`, could carry an army."""
    if board.areas[start].kind != "coast":
        return set()
    seas = [x for x in board.reach["F"][start] if x in fleets and board.areas[x].kind == "sea"]
    return shores(board, fleets, seas) - {start} if seas else set()


def shores(board: Board, fleets: Container[str], seas: Iterable[str]) -> set[str]:
    """The coasts along these seas, and along any that a chain of fleets joins to them."""
    chain, coasts = list(seas), set()
    for here in chain:
        for to in board.reach["F"][here]:
            if board.areas[to].kind == "coast":
                coasts.add(to)
            elif to in fleets and to not in chain:
                chain.append(to)
    return coasts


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
