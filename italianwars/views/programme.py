"""An order of play for the evening, in which nobody is needed twice at once."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import count
from math import ceil

from italianwars.core.battlefield import ReadyBattle

# A round's tables. A table has one battle, or several of which at most one can come about.
RoundOfPlay = list[list[ReadyBattle]]

_MOST_STEPS = 20_000  # of the search for a shorter evening


def people(fixture: ReadyBattle, players: Mapping[str, str]) -> set[str]:
    """Whoever has troops or leaders there. One person may play several powers."""
    return {" ".join((players.get(x) or x).casefold().split()) for x in fixture.sheet.powers}


def order_of_play(
    fixtures: Sequence[ReadyBattle], players: Mapping[str, str], tables: int
) -> list[RoundOfPlay]:
    """The fewest rounds for the battles called; each that may follow then comes when it can."""
    called = [each for each in fixtures if not each.only_if]
    sequels = [each for each in fixtures if each.only_if]
    awaited = [name for each in sequels for name in _awaits(each)]
    groups = _fewest_rounds([people(each, players) for each in called], tables)
    groups.sort(key=lambda group: -sum(awaited.count(called[x].sheet.name) for x in group))
    rounds: list[RoundOfPlay] = [[[called[index]] for index in sorted(group)] for group in groups]
    for sequel in sequels:
        _fit(sequel, rounds, players, tables)
    return rounds


def _awaits(fixture: ReadyBattle) -> set[str]:
    return {name for condition in fixture.only_if for name in condition}


def _fewest_rounds(needs: list[set[str]], tables: int) -> list[list[int]]:
    busiest = max((sum(x in each for each in needs) for need in needs for x in need), default=0)
    order = sorted(range(len(needs)), key=lambda x: -sum(bool(needs[x] & y) for y in needs))

    def place(left: list[int], groups: list[list[int]], steps: Iterator[int]) -> bool:
        if not left:
            return True
        for group in groups:
            if len(group) < tables and not any(needs[left[0]] & needs[x] for x in group):
                group.append(left[0])
                if next(steps) < _MOST_STEPS and place(left[1:], groups, steps):
                    return True
                group.pop()
                if not group:  # any other empty round would fare the same
                    break
        return False

    rounds = max(busiest, ceil(len(needs) / tables))
    while True:
        groups: list[list[int]] = [[] for _ in range(rounds)]
        if place(order, groups, count()):
            return [group for group in groups if group]
        rounds += 1


def _exclusive(one: ReadyBattle, other: ReadyBattle) -> bool:
    return bool(one.only_if and other.only_if) and all(
        any(not set(first[name]) & set(second[name]) for name in first.keys() & second.keys())
        for first in one.only_if
        for second in other.only_if
    )


def _fit(
    sequel: ReadyBattle, rounds: list[RoundOfPlay], players: Mapping[str, str], tables: int
) -> None:
    def rivals(table: list[ReadyBattle]) -> list[ReadyBattle]:
        return [each for each in table if not _exclusive(sequel, each)]

    awaits, needed = _awaits(sequel), people(sequel, players)
    booked = [[each for table in one for each in rivals(table)] for one in rounds]
    earlier = (n + 1 for n, one in enumerate(booked) if any(x.sheet.name in awaits for x in one))
    for number in range(max(earlier, default=0), len(rounds)):
        if any(needed & people(each, players) for each in booked[number]):
            continue
        if shared := next((table for table in rounds[number] if not rivals(table)), None):
            shared.append(sequel)
            return
        if len(rounds[number]) < tables:
            rounds[number].append([sequel])
            return
    rounds.append([[sequel]])
