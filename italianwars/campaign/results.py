"""What a turn came to, as files that can be read without the rules that made them."""

import csv
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Self, TypeVar

import msgspec
from msgspec import Struct

from italianwars.campaign.files import damaged, from_csv, from_json, to_csv, to_json
from italianwars.core.calendar import Turn
from italianwars.core.dice import Roll
from italianwars.core.events import Event
from italianwars.core.game import Game
from italianwars.core.money import Posting
from italianwars.core.outcome import Outcome
from italianwars.core.returns import Reading
from italianwars.core.state import State
from italianwars.errors import InputError, Problem
from italianwars.rules.victory import victory_points
from italianwars.views.honours import Honour, honours_won
from italianwars.views.scene import Scene
from italianwars.views.scenes import turn_scene

START = "start"  # the ledger's name for the opening, before Spring 1494
STATE, EVENTS = "state.json", "events.json"

Saved = TypeVar("Saved")


class KeptEvent(Struct, frozen=True):
    """An event as history keeps it. `kind` is its class's name, and `facts` are its fields."""

    kind: str
    topic: str
    rule: str
    sentence: str
    public: bool
    seen_by: tuple[str, ...]
    facts: dict[str, object]


class Score(Struct, frozen=True):
    power: str
    florins: int
    prestige: int
    influence: int
    victory_points: int


class OrderLine(Struct, frozen=True):
    """A line of a Return, and the order that it was read as."""

    power: str
    line: int
    typed: str
    order: str
    status: str
    note: str

    @classmethod
    def of(cls, power: str, reading: Reading) -> Self:
        order = "" if reading.order is None else str(reading.order)
        return cls(power, reading.line, reading.typed, order, reading.status, reading.note)


class Results:
    """A turn's results, or the opening's. Each part is read only when asked for."""

    def __init__(self, name: str, read: Callable[[str], bytes], place: str = "") -> None:
        self.name, self._read, self.place = name, read, place

    @classmethod
    def of(cls, name: str, game: Game, outcome: Outcome) -> Self:
        """Results that are on no disk yet."""
        return cls(name, cache(lambda part: _PARTS[part](game, outcome)))

    @classmethod
    def at(cls, name: str, folder: Path, place: str) -> Self:
        return cls(name, lambda part: read_kept(folder / part, place + part), place)

    def files(self) -> dict[str, bytes]:
        return {part: self._read(part) for part in _PARTS}

    def state(self) -> State:
        return self.decode(STATE, State)

    def scores(self) -> list[Score]:
        return self.decode("scores.json", list[Score])

    def events(self) -> list[KeptEvent]:
        return self.decode(EVENTS, list[KeptEvent])

    def honours(self) -> list[Honour]:
        fought = [each.facts for each in self.events() if each.kind == "BattleFought"]
        return list(honours_won(fought, str(Turn.from_slug(self.name)))) if fought else []

    def scene(self) -> Scene:
        return self.decode("map.json", Scene)

    def rolls(self) -> list[Roll]:
        return self.decode("dice.json", list[Roll])

    def orders(self) -> list[OrderLine]:
        return self.decode("orders.json", list[OrderLine])

    def postings(self) -> list[Posting]:
        content = self._read("postings.csv")
        try:
            header, *rows = from_csv(content.decode("utf-8-sig"))
            records = [dict(zip(header, row, strict=True)) for row in rows]
            return msgspec.convert(records, list[Posting], strict=False)
        except (ValueError, csv.Error) as fault:
            raise damaged(f"{self.place}postings.csv", str(fault)) from None

    def decode(self, part: str, kind: type[Saved]) -> Saved:
        """One of the JSON files, or as much of it as `kind` has fields for."""
        return from_json(self._read(part), kind, self.place + part)


def read_kept(path: Path, place: str) -> bytes:
    if not path.is_file():
        raise InputError(Problem(place, "this file is missing.", "Restore it from a backup."))
    return path.read_bytes()


def _kept(event: Event) -> KeptEvent:
    facts = msgspec.json.decode(msgspec.json.encode(event, order="deterministic"))
    kind, _, _ = (facts.pop(key) for key in ("type", "public", "seen_by"))
    topic = str(event.TOPIC)
    return KeptEvent(kind, topic, event.rule, event.sentence(), event.public, event.seen_by, facts)


def _scores(game: Game, state: State) -> list[Score]:
    points = victory_points(game, state)
    return [
        Score(
            power,
            state.balance(power),
            state.balance(power, "prestige"),
            state.balance(power, "influence"),
            points.get(power, 0),
        )
        for power in (*state.powers, *state.eliminated)
    ]


def _postings(outcome: Outcome) -> bytes:
    rows = [Posting.__struct_fields__, *map(msgspec.structs.astuple, outcome.postings)]
    return to_csv(rows).encode("utf-8-sig")  # the mark is how Excel knows UTF-8


def _orders(outcome: Outcome) -> list[OrderLine]:
    return [OrderLine.of(power, line) for power, read in outcome.readings.items() for line in read]


_PARTS: dict[str, Callable[[Game, Outcome], bytes]] = {
    STATE: lambda _, outcome: to_json(outcome.state),
    "postings.csv": lambda _, outcome: _postings(outcome),
    "scores.json": lambda game, outcome: to_json(_scores(game, outcome.state)),
    EVENTS: lambda _, outcome: to_json([_kept(event) for event in outcome.events]),
    "dice.json": lambda _, outcome: to_json(outcome.rolls),
    "orders.json": lambda _, outcome: to_json(_orders(outcome)),
    "map.json": lambda game, outcome: to_json(turn_scene(game, outcome)),
}
