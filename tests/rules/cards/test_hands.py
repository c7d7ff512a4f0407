"""§3.3.0.1: the deal, the limit, discards, transfers and plays."""

import random

import msgspec
import pytest

from italianwars.core.state import State
from italianwars.errors import InputError
from italianwars.rules.cards.hands import CardsDealt
from italianwars.rules.cards.lasting import CardEvent
from italianwars.rules.cards.legality import playable
from italianwars.rules.cards.playing import CardPlayed
from italianwars.rules.succession import diplomacy
from tests.kit import Trial
from tests.rules.cards.table import card, end_year, hand, in_play, seated, tables_with


def rating(trial, power):
    return diplomacy(trial.game, trial.state, power)


def reasons(trial):
    return {order: reason for order, (reason, _) in trial.refusals().items()}


def test_each_power_starts_with_its_diplomacy_in_cards_and_sees_only_those():
    trial = Trial(cards=True)
    for power in trial.state.powers:
        assert len(hand(trial, power)) == rating(trial, power) > 0
    assert all(x.seen_by == (x.power,) and not x.public for x in trial.events(CardsDealt))
    assert trial.state.cards != Trial(cards=True, seed=2).state.cards


@pytest.mark.parametrize("seasons", [3, 4])
def test_the_first_extra_deal_is_for_spring_1495(seasons):
    trial = Trial(cards=True, seasons=seasons)
    first = hand(trial, "France")
    for _ in range(seasons):
        assert hand(trial, "France") == first
        trial.play()
    assert hand(trial, "France")[: len(first)] == first
    assert len(hand(trial, "France")) == 2 * len(first)
    newest = hand(trial, "France")[len(first) :]
    trial.play()
    assert hand(trial, "France") == newest


def test_a_discard_says_which_card_an_overfull_hand_loses():
    trial = seated({})
    held = list(range(1, rating(trial, "France") + 2))
    trial.state.cards.hands["France"] = tuple(held)
    trial.play({"France": f"discard {held[-1]}"})
    assert hand(trial, "France") == held[:-1]
    assert not any("card" in line for line in trial.told("Milan"))


def test_a_short_deck_is_shared_round_the_table():
    deck = tables_with(*(card(n, "player gains 1d") for n in range(1, 14)), only=True)
    trial = Trial(cards=True, tables=deck)
    assert sorted(len(hand(trial, power)) for power in trial.state.powers) == [1] * 11 + [2]
    assert any("the deck ran out" in line for line in trial.told("Venice"))


def test_the_deal_to_others_does_not_change_with_a_hand_that_they_would_not_have_drawn():
    def dealt(held):
        trial = seated({"France": held}, turn="1494-winter")
        trial.play()
        return {event.power: [x.id for x in event.cards] for event in trial.events(CardsDealt)}

    plain = dealt([])
    undrawn = [n for n in range(1, 121) if all(n not in cards for cards in plain.values())]
    assert dealt(undrawn[:2]) == dealt(undrawn[-2:]) == plain


def test_a_transfer_needs_both_returns_and_is_not_playable_that_turn():
    trial = seated({"France": [123]})
    trial.play({"France": "transfer 123 to Milan"})
    assert (hand(trial, "France"), list(reasons(trial))) == ([123], ["transfer 123 to Milan"])
    trial.play({"France": "transfer 123 to Milan", "Milan": "accept 123 from France\nplay 123"})
    assert reasons(trial) == {"play 123": "card 123 came to you only this turn"}
    assert (hand(trial, "France"), hand(trial, "Milan")) == ([], [123])
    assert not any("123" in line for line in trial.told("Venice"))
    trial.play({"Milan": "play 123"})
    assert [event.power for event in trial.events(CardPlayed)] == ["Milan"]


def test_a_transferred_card_can_neither_serve_a_plot_nor_be_passed_on():
    trial = seated({"France": [77]})
    milan = "accept 77 from France\nassassinate Venice 6d\ntransfer 77 to Genoa"
    trial.play({"France": "transfer 77 to Milan", "Milan": milan, "Genoa": "accept 77 from Milan"})
    assert (hand(trial, "Milan"), trial.florins("Milan"), len(reasons(trial))) == ([77], 600, 3)


def test_no_refusal_tells_where_a_card_is():
    def told(hands):
        trial = seated(hands)
        lines = "play 44 on Savoy\ndiscard 44\ntransfer 44 to Genoa\naccept 44 from Milan"
        trial.play({"France": lines, "Milan": "transfer 44 to Venice"})
        assert len(reasons(trial)) == 5
        return trial.told("France")

    assert told({}) == told({"Milan": [44]}) == told({"Venice": [44]})


@pytest.mark.parametrize(
    ("power", "order", "reason"),
    [
        ("France", "play 44", "none is named"),
        ("France", "play 44 on France", "France is not one"),
        ("France", "play 44 on Turin", "Turin is not one"),
        ("France", "play 123 on Savoy", "takes no target"),
        ("France", "play 45 on Savoy", "at least 8 provinces"),
        ("France", "play 77", "only with a plot"),
        ("France", "play 66", "a prodigy of the arts"),
        ("France", "play 107 on Provence", "no famine"),
        ("France", "play 111 on Savoy", "without famine"),
        ("France", "play 132 on Avignon", "occupied"),
        ("France", "play 133 on Provence", "no such unit"),
        ("France", "play 135 on Turin", "no autonomous garrison"),
        ("France", "play 137 on Urbino", "near the player"),
        ("France", "play 139 on Provence", "no fortified city"),
        ("France", "play 48 on Pavia", "at level 1"),
        ("France", "play 89 on Papal States", "cannot be asked"),
        ("Savoy", "play 46 on France", "needs 3d and the treasury holds 2d"),
        ("Venice", "play 31", "awards an order of chivalry"),
        ("Papal States", "play 94", "is not Papal States"),
    ],
)
def test_a_play_that_is_not_allowed_leaves_the_card_and_the_money(power, order, reason):
    number = int(order.split()[1])
    trial = seated({power: [number]})
    florins = trial.florins(power)
    trial.play({power: order})
    assert reason in reasons(trial)[order]
    assert (hand(trial, power), trial.florins(power)) == ([number], florins)
    assert not trial.events(CardPlayed)


def test_the_only_legal_target_need_not_be_written():
    trial = seated({"France": [107]}, famine=True)
    trial.state.famine.add("Provence")
    trial.play({"France": "play 107"})
    assert not trial.state.famine


def test_a_lasting_card_is_outside_the_limit_until_discarded():
    trial = seated({"France": [126]})
    before = rating(trial, "France")
    trial.play({"France": "play 126"})
    assert (hand(trial, "France"), rating(trial, "France")) == ([], before + 1)
    trial.play({"Milan": "discard 126"})
    assert in_play(trial, "France") == [126]
    trial.play({"France": "discard 126"})
    assert (in_play(trial, "France"), rating(trial, "France")) == ([], before)
    assert any("its effects ended" in line for line in trial.told())


@pytest.mark.parametrize(("seasons", "turn"), [(4, "1494-spring"), (3, "1494-fall")])
def test_an_effect_for_two_years_takes_in_two_incomes(seasons, turn):
    trial = seated({"France": [40]}, seasons=seasons, turn=turn)
    trial.play({"France": "play 40 on Milan"})
    year_ends = trial.last.turn.ends_year(seasons)
    while trial.state.modifiers_on("Milan", "income"):
        year_ends += trial.play().turn.ends_year(seasons)
    assert year_ends == 2


def test_a_card_drawn_by_a_card_is_another_and_waits_a_turn():
    deck = tables_with(card(1, "player draws 2"), card(2, "player gains 1d"), only=True)
    trial = seated({"France": [1]}, tables=deck)
    trial.play({"France": "play 1\nplay 2"})
    assert (hand(trial, "France"), list(reasons(trial))) == ([2], ["play 2"])


def test_without_cards_every_card_order_is_refused():
    trial = Trial()
    trial.play({"France": "play 31\ndiscard 12\ntransfer 105 to Milan\naccept 106 from Milan"})
    assert list(reasons(trial).values()) == ["this campaign is played without cards"] * 4
    assert not end_year(trial).state.cards.out_of_deck()


def test_a_card_struck_from_the_manifest_leaves_the_game():
    trial = seated(
        {"France": [200, 201]},
        tables=tables_with(card(200, "player is ban-proof while in play"), card(201, "spy")),
    )
    trial.play({"France": "play 200"})
    trial.game = seated({}).game
    trial.play()
    assert not trial.state.cards.out_of_deck()
    assert not trial.state.modifiers


def test_an_eliminated_powers_cards_go_back():
    trial = seated({"Savoy": [11, 44]})
    trial.play({"Savoy": "play 11"})
    trial.play(gm="eliminated Savoy: yes")
    assert not trial.state.cards.out_of_deck()


def test_the_gm_can_put_a_card_anywhere():
    trial = seated({"France": [6]})
    trial.rule("deal 6: Milan")
    assert (hand(trial, "France"), hand(trial, "Milan")) == ([], [6])
    trial.rule("deal 6: Genoa in play\ndeal 57: Genoa in play")
    assert (hand(trial, "Milan"), trial.florins("Genoa")) == ([], 400)
    assert [x.amount for x in trial.state.modifiers_on("Genoa", "architect")] == [2, 5]
    trial.rule("deal 6: deck")
    assert not trial.state.cards.out_of_deck()
    assert not trial.state.modifiers


@pytest.mark.parametrize(
    "line", ["deal 999: Milan", "deal 44: Milan in play", "deal 57: Milan in play"]
)
def test_a_deal_that_cannot_be_is_refused_with_its_line(line):
    with pytest.raises(InputError, match=r"gm\.txt, line 1"):
        seated({}).run(gm=line)


def random_returns(trial, rng):
    lines = {power: [] for power in trial.state.powers}
    for power in lines:
        legal = playable(trial.game, trial.state, power)
        for number in [*hand(trial, power), *in_play(trial, power), rng.randint(1, 120)]:
            other, target = rng.choice(list(lines)), rng.choice(legal.get(number, [None]))
            plays = [f"play {number}" + f" on {target}" * bool(target)] * 6
            plots = [f"spy {other} 50f cards", f"assassinate {other} 6d"]
            rest = [f"discard {number}", f"transfer {number} to {other}", "", ""]
            for line in rng.sample(plays + plots + rest, rng.choice([1, 1, 2])):
                lines[power].append(line)
                if line.startswith("transfer"):
                    lines[other].append(f"accept {number} from {power}")
    return {power: "\n".join(written) for power, written in lines.items()}


@pytest.mark.parametrize("seed", range(4))
def test_every_card_is_in_exactly_one_place_after_any_turn(seed):
    rng, trial = random.Random(seed), Trial(cards=True, famine=True, plague=True, seed=seed)
    seen = set()
    for _ in range(16):
        returns, gm = random_returns(trial, rng), ""
        while questions := trial.run(returns, gm).questions:
            gm += "".join(f"{x.name}: {rng.choice(x.choices)}\n" for x in questions)
        state = trial.state
        places = [n for held in state.cards.hands.values() for n in held]
        places += [each.card for each in state.cards.in_play]
        assert len(places) == len(set(places))
        assert set(places) <= set(trial.game.tables.cards)
        sources = {x.source for x in state.modifiers if x.until is None}
        assert sources <= {f"card {each.card}" for each in state.cards.in_play}
        if not state.turn.is_spring:
            assert all(len(hand(trial, power)) <= rating(trial, power) for power in state.powers)
        saved = msgspec.json.encode(state, order="deterministic")
        assert msgspec.json.decode(saved, type=State) == state
        assert all(trial.told(power) for power in state.powers)
        seen |= {type(event).__name__ for event in trial.events(CardEvent)}
    assert seen >= {"CardPlayed", "CardTransferred", "CardEnded", "CardsReturned"}


@pytest.mark.parametrize("power", ["France", "Ottoman", "Sienna"])
def test_playable_offers_just_the_cards_that_are_accepted(power):
    rng = random.Random(power)
    for number in rng.sample(range(1, 143), 25):
        trial = seated({power: [number]}, famine=True)
        offered = playable(trial.game, trial.state, power).get(number)
        target = offered and rng.choice(offered)
        answer = "refuse" if number in range(89, 94) else "accept"
        order = f"play {number}" + f" on {target}" * bool(target)
        trial.play({power: order}, f"card {number}: {answer}")
        assert bool(trial.events(CardPlayed)) == bool(offered), order
