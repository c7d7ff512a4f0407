"""What holds of every turn, on seeded crowded ones."""

from collections import Counter
from functools import cache
from random import Random

from msgspec.structs import replace

from benchmarks.adjudicate_rules import Claim
from benchmarks.adjudicate_turns import as_text, crowded_turn
from italianwars import Board, adjudicate
from italianwars.core.battles import Verdict
from italianwars.rules.movement.events import Reason
from italianwars.rules.movement.orders import Advance
from italianwars.sandbox import judge

BOARD = Board.load()
SEEDS = range(400)


@cache
def turn(seed):
    return crowded_turn(BOARD, seed, units=(12, 25, 40, 60)[seed % 4])


def results(adjudication):
    return [each for power in sorted(adjudication.orders) for each in adjudication.orders[power]]


def areas_with(adjudication, reason):
    return {each.order.unit.area for each in results(adjudication) if each.reason is reason}


def any_verdict(seed, battle):
    random = Random(f"{seed} {battle.name}")
    powers = [side.power for side in battle.sides]
    winner = random.choice([*powers, *powers, None])
    return Verdict(winner, tuple(p for p in powers if p != winner and random.random() < 0.2))


def by_strength(battle):
    first, second, *_ = sorted(battle.sides, key=lambda side: -len(side.backers))
    return Verdict(first.power if len(first.backers) > len(second.backers) else None)


def fight(orders, verdict):
    called = []

    def referee(battle):
        called.append(battle)
        return verdict(battle)

    return judge(BOARD, orders, referee), called


def test_the_board_game_satisfies_the_equations_of_the_rules():
    for seed in SEEDS:
        result = adjudicate(BOARD, as_text(turn(seed)))
        dislodged = [unit.area for units in result.dislodged.values() for unit in units]
        moved, paradox = areas_with(result, Reason.MOVED), areas_with(result, Reason.PARADOX)
        assert Claim(BOARD, turn(seed), moved, dislodged, paradox).holds(), seed
        if moved:
            assert not Claim(BOARD, turn(seed), sorted(moved)[1:], dislodged, paradox).holds()


def test_shuffling_powers_and_orders_changes_nothing():
    for seed in SEEDS:
        orders, random = as_text(turn(seed)), Random(seed)
        shuffled = {
            power: random.sample(orders[power], len(orders[power]))
            for power in random.sample(list(orders), len(orders))
        }
        assert adjudicate(BOARD, shuffled) == adjudicate(BOARD, orders), seed
        verdict = lambda battle, seed=seed: any_verdict(seed, battle)  # noqa: E731
        assert fight(shuffled, verdict) == fight(orders, verdict), seed


def test_no_area_ends_with_two_units_and_none_vanishes():
    for seed in SEEDS:
        orders = as_text(turn(seed))
        fought, _ = fight(orders, lambda battle, seed=seed: any_verdict(seed, battle))
        for result in (adjudicate(BOARD, orders), fought):
            driven_out = {unit.area for units in result.dislodged.values() for unit in units}
            ends = [
                each.order.to if each.reason is Reason.MOVED else each.order.unit.area
                for each in results(result)
                if each.order.unit.area not in driven_out
            ]
            assert len(ends) == len(set(ends)), seed
            assert sorted(ends) == sorted(u.area for us in result.units.values() for u in us)
            assert not driven_out & areas_with(result, Reason.MOVED)
            assert not areas_with(result, Reason.UNDECIDED), seed


def test_answers_in_any_order_end_the_turn_and_change_no_battle_or_decided_order():
    kinds = Counter()
    for seed in SEEDS:
        orders, random = as_text(turn(seed)), Random(seed)
        answers, battles, decided = {}, {}, {}
        while True:
            result, called = fight(orders, lambda battle, answers=answers: answers.get(battle.name))
            now = {battle.name: battle for battle in called}
            assert len(now) == len(called), seed
            assert battles.items() <= now.items(), seed
            assert [battle.wave for battle in called] == sorted(battle.wave for battle in called)
            known = {r.order: r.succeeded for r in results(result) if not r.undecided}
            assert decided.items() <= known.items(), seed
            battles, decided = now, known

            waiting = [battle for battle in called if battle.name not in answers]
            armies = [side.area for battle in waiting for side in battle.sides]
            armies += [b.area for x in waiting for s in x.sides for b in s.backers if b.kind == "A"]
            assert len(armies) == len(set(armies)), f"{seed}: an army is in two battles at once"
            if not waiting:
                break
            battle = random.choice(waiting)
            answers[battle.name] = any_verdict(seed, battle)
        assert len(decided) == len(results(result)), seed
        kinds.update(("/" in name, "approach" in name, each.wave > 2) for name, each in now.items())
    assert len(kinds) >= 4  # borders, approaches, provinces and late waves were all met


def test_no_army_dislodges_an_army_without_a_battle():
    for seed in SEEDS:
        result, called = fight(as_text(turn(seed)), lambda b, seed=seed: any_verdict(seed, b))
        fought = {side.area for battle in called for side in battle.sides}
        entered = {r.order.to: r.order.unit for r in results(result) if r.reason is Reason.MOVED}
        for unit in (unit for units in result.dislodged.values() for unit in units):
            assert unit.area in fought or "F" in (unit.kind, entered[unit.area].kind), seed


def departs_from_the_board_game(orders, called):
    """Whether the turn has any of the things that the rulings settle in their own way."""
    power = {order.unit.area: name for name, given in orders.items() for order in given}
    every = {order.unit.area: order for given in orders.values() for order in given}
    advances = [order for order in every.values() if isinstance(order, Advance)]
    for battle in called:
        sides = {side.power for side in battle.sides}
        entrants = [order.unit for order in advances if order.to in battle.areas]
        backers = [
            area for area, order in every.items() if getattr(order, "supported", None) is not None
            and (order.to or order.supported.area) in battle.areas
            and power[area] in sides - {power[order.supported.area]}
        ]  # fmt: skip
        movers = [side for side in battle.sides if not side.occupant]
        if backers or len(entrants) > len(movers) or "approach" in battle.name:
            return True  # supports against one's own, fleets kept out, armies that stand aside
    targets = Counter(order.to for order in advances)
    return any(  # a meeting head to head, with a third unit coming in
        getattr(every.get(order.to), "to", None) == order.unit.area
        and isinstance(every[order.to], Advance)
        and targets[order.to] > 1
        for order in advances
    )


def test_battles_by_strength_are_the_board_game_but_for_the_rulings():
    compared = 0
    for seed in range(1000, 3000):
        orders = crowded_turn(BOARD, seed, units=10)
        result, called = fight(as_text(orders), by_strength)
        if not departs_from_the_board_game(orders, called):
            plain = adjudicate(BOARD, as_text(orders))
            assert replace(result, orders={}) == replace(plain, orders={}), seed
            compared += bool(called)
    assert compared > 200
