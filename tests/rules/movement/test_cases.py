"""The cases in cases/: each order is followed by the reason expected for its result."""

import re
from pathlib import Path

import pytest

from italianwars import Board
from italianwars.core.battles import Verdict
from italianwars.rules.movement.events import Reason
from italianwars.sandbox import judge

BOARD = Board.load()


def cases():
    for path in sorted(Path(__file__).with_name("cases").glob("*.txt")):
        for case in path.read_text(encoding="utf-8").split("== ")[1:]:
            title, *lines = case.strip().splitlines()
            yield pytest.param(lines, path.stem == "battles", id=f"{path.stem}: {title}")


def sheet(battle):
    sides = []
    for side in battle.sides:
        backers = ", ".join(f"{backer.kind} {backer.area}" for backer in side.backers)
        sides.append(side.area + "*" * side.occupant + (f" ({backers})" if backers else ""))
    return f"battle {battle.name}, wave {battle.wave}: {' v '.join(sides)}"


def verdict(text):
    if text == "?":
        return None
    winner = text.split(",")[0]
    return Verdict(None if winner == "draw" else winner, tuple(re.findall(r"(\w+) concedes", text)))


@pytest.mark.parametrize(("lines", "with_battles"), list(cases()))
def test_case(lines, with_battles):
    orders, verdicts, reasons, dislodged = {}, {}, {}, set()
    for line in lines:
        given, _, expected = (part.strip() for part in line.partition("=>"))
        if given.startswith("battle "):
            verdicts[given] = verdict(expected)
            continue
        power, order = given.split(": ")
        orders.setdefault(power, []).append(order)
        if expected:
            reasons[order] = Reason[expected.split(",")[0].upper().replace(" ", "_")]
        if "dislodged" in expected:
            dislodged.add(order)

    called = []

    def referee(battle):
        called.append(sheet(battle))
        return verdicts.get(called[-1])

    result = judge(BOARD, orders, referee if with_battles else None)
    results = [each for power in orders for each in result.orders[power]]
    assert called == list(verdicts)
    assert {str(each.order): each.reason for each in results} == reasons
    driven_out = {unit.piece for units in result.dislodged.values() for unit in units}
    assert {str(each.order) for each in results if each.order.unit in driven_out} == dislodged
    assert all(each.rule and "{" not in each.sentence() for each in results)
