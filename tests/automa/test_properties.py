"""What holds of any turn, over seeded campaigns of random and automa play."""

import os
import subprocess
import sys
from functools import cache
from itertools import pairwise
from pathlib import Path
from random import Random

import msgspec
import pytest
from msgspec.structs import replace

from italianwars.automa import STYLES, answer, write_return
from italianwars.automa.games import all_returns, answer_and_resolve, play_campaign, play_turn
from italianwars.automa.invariants import broken
from italianwars.automa.plan import Plan
from italianwars.core.calendar import Turn
from italianwars.core.court import Ban, Cause, Pact
from italianwars.core.dice import Dice
from italianwars.core.game import Game
from italianwars.core.outcome import Sealed
from italianwars.core.settings import Settings
from italianwars.core.state import Loan, Modifier, State
from italianwars.reading.returns import as_printed, read_return
from italianwars.rules.church.claims import IfClaimed
from italianwars.rules.church.influence import DefendWith
from italianwars.rules.movement.orders import Convert
from italianwars.rules.press import Press
from italianwars.rules.rulebook import order_kinds
from italianwars.rules.upkeep import UnitUnpaid
from italianwars.season import resolve
from italianwars.views.receipts import receipt
from tests.kit import starter_tables

CAMPAIGNS = {
    "random": (Settings(battles="dice"), ("random",)),
    "automa": (Settings(battles="tabletop"), ("automa",)),
    "short years": (Settings(battles="strength", seasons=3, minor_powers=()), ("random", "automa")),
    "two returns": (Settings(battles="dice", spring_returns=2), tuple(STYLES)),
}
each_campaign = pytest.mark.parametrize("name", CAMPAIGNS)


@cache
def campaign(name, years=3):
    """The game, styles and dice, and each turn with the state that it began in."""
    settings, mix = CAMPAIGNS[name]
    game, dice = Game(starter_tables(), settings), Dice(name.encode())
    styles = {power: mix[n % len(mix)] for n, power in enumerate(game.tables.start)}
    played = pairwise(play_campaign(game, styles, dice, years))
    return game, styles, dice, [(earlier.state, sealed) for earlier, sealed in played]


def saved(value):
    return msgspec.json.encode(value, order="deterministic")


@each_campaign
def test_orders_that_a_simulation_does_not_read_would_read_as_they_were_written(name):
    game, styles, dice, turns = campaign(name)
    sent = [(state, x) for state, _ in turns for x in all_returns(game, state, styles, dice)]
    unread = [(state, x) for state, x in sent if as_printed(x, state)]
    assert len(unread) > len(sent) / 4
    for state, each in unread:
        assert as_printed(each, state) == read_return(each.text, game, state, each.power)
        assert as_printed(replace(each, text="all hold"), state) is None


@each_campaign
def test_every_invariant_holds(name):
    game, _, _, turns = campaign(name)
    assert len(turns) == 3 * game.settings.seasons
    assert [fault for before, sealed in turns for fault in broken(game, before, sealed)] == []


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda s: s.balances["florins"].update(Venice=-1), "ledger"),
        (lambda s: s.field_units.update(Rome=s.units("Venice")[0]), "wrong place"),
        (lambda s: s.cards.hands.update(Venice=(1,), France=(1,)), "card 1 occurs"),
        (lambda s: s.court.cardinals.clear(), "prestige"),
        (lambda s: s.put(replace(s.units("Venice")[0], troops=())), "0 troop units"),
        (lambda s: s.put(replace(s.units("Venice")[0], area="Rome", id="VE-9")), "the troop VE-"),
        (lambda s: s.put(replace(s.units("Venice")[0], generals=(), commander="x")), "wrong staff"),
        (lambda s: s.control.update(Rome="Spain"), "cannot control"),
    ],
)
def test_a_spoilt_state_is_noticed(spoil, words):
    game, _, _, turns = campaign("automa")
    before, sealed = turns[0]
    state = sealed.state.draft()
    spoil(state)
    assert any(words in fault for fault in broken(game, before, replace(sealed, state=state)))


@each_campaign
def test_no_line_is_refused_on_the_receipt(name):
    game, styles, dice, turns = campaign(name)
    for before, _ in turns:
        returns = all_returns(game, before, styles, dice)
        firsts = {sent.power: sent for sent in returns if not sent.second}
        for sent in returns:
            read = receipt(game, before, sent, first=firsts[sent.power] if sent.second else None)
            assert [x for x in read if x.status not in ("read", "warning")] == []
            assert [str(x.order) for x in read] == sent.text.splitlines()


def test_random_play_gives_every_kind_of_order():
    game, _, _, turns = campaign("random", 6)
    wanted, written = set(order_kinds()) - {Convert, Press, IfClaimed, DefendWith}, set()
    for seed, (before, _) in enumerate(turns * 6):
        state = with_the_church_astir(before)
        for power in state.powers:
            plan = Plan(game, state, power, Dice(bytes([seed])))
            STYLES["random"](plan)
            written |= set(map(type, plan.orders))
    assert wanted - written == set()


def with_the_church_astir(before):
    """A state with what is rare in play: money, a ban, a treaty, and Rome taken."""
    state = before.draft()
    first, second = state.powers[:2]
    state.balances["florins"] = dict.fromkeys(state.powers, 3000)
    state.court.bans[first] = Ban(Turn(1493))
    state.court.pacts.append(Pact("treaty", (first, second), "Peace", False, state.turn))
    state.control["Rome"] = second
    state.modifiers.append(Modifier(second, "pope-influencer", 1, "a friend", "ruling"))
    return state


@each_campaign
def test_the_order_of_returns_and_of_units_orders_changes_nothing(name):
    game, styles, dice, turns = campaign(name)
    random = Random(name)
    for before, sealed in turns:
        if any(isinstance(event, UnitUnpaid) for event in sealed.events):
            continue  # units are paid as they are listed
        returns = [shuffled(x, random) for x in all_returns(game, before, styles, dice)]
        random.shuffle(returns)
        again = play_turn(game, before, styles, dice, returns)
        assert again.state == sealed.state
        assert sorted(map(saved, again.postings)) == sorted(map(saved, sealed.postings))


def shuffled(sent, random):
    """Only units' orders: the rules take cards, builds and payments as they are written."""
    lines = sent.text.splitlines()
    moves = [line for line in lines if line[:2] in ("A ", "F ", "G ")]
    others = [line for line in lines if line not in moves]
    return replace(sent, text="\n".join(others + random.sample(moves, len(moves))))


@each_campaign
def test_any_answers_end_the_season(name):
    game, styles, dice, turns = campaign(name)
    random, asked = Random(name), []

    def anything(_, question):
        asked.append(question.name)
        return f"{question.name}: {random.choice(question.choices)}"

    for before, _ in turns:
        returns = all_returns(game, before, styles, dice)
        outcome = answer_and_resolve(game, before, returns, "", dice, anything).outcome
        assert isinstance(outcome, Sealed)
        assert broken(game, before, outcome) == []
    assert asked


@pytest.mark.parametrize("name", ["random", "two returns"])
def test_answers_written_down_replay_the_turn(name):
    game, styles, dice, turns = campaign(name)

    def stand_in(state, question):
        return answer(game, state, question, styles[question.asked_of])

    written = ""
    for before, sealed in turns:
        returns = all_returns(game, before, styles, dice)
        record = answer_and_resolve(game, before, returns, "", dice, stand_in)
        assert resolve(game, before, returns, record.gm, dice, record.asked).state == sealed.state
        written += record.gm
    assert "retreat" in written


@each_campaign
def test_a_saved_state_plays_the_same_turn(name):
    game, styles, dice, turns = campaign(name)
    for before, sealed in turns:
        loaded = msgspec.json.decode(saved(before), type=State)
        assert saved(play_turn(game, loaded, styles, dice)) == saved(sealed)


@pytest.mark.parametrize("style", ["automa", "caretaker", "random"])
def test_no_return_depends_on_the_secrets_of_others(style):
    game, _, dice, turns = campaign("automa")
    for before, _ in turns[::2]:
        for power in before.powers:
            texts = {
                write_return(game, state, power, style, dice)
                for state in (before, with_other_secrets(game, before, power))
            }
            assert len(texts) == 1


def with_other_secrets(game, before, power):
    state = before.draft()
    others = [each for each in state.powers if each != power]
    deck = sorted(game.tables.cards.keys() - state.cards.out_of_deck())
    for other in others:
        state.balances["florins"][other] += 5000
        state.cards.hands[other] = (deck.pop(), deck.pop(0))
        state.court.causes.append(Cause(other, "assassination", state.turn.year, hidden=True))
        if power != "Florence":  # the banker sees every loan
            state.loans.append(Loan(other, 100, 100, 200, state.turn))
        for unit in state.units(other):
            state.put(replace(unit, troops=unit.troops[:1], generals=(), commander=""))
    state.court.pacts.append(Pact("treaty", (others[0], others[1]), "War", True, state.turn))
    return state


def test_a_stand_in_rolls_no_die_that_the_rules_roll():
    game, styles, dice, turns = campaign("random")
    names = set()

    class Watched(Dice):
        def faces(self, turn, name, sides):
            names.add(name)
            return dice.faces(turn, name, sides)

    for before, _ in turns:
        all_returns(game, before, styles, Watched(b""))
    assert names
    assert names.isdisjoint(roll.name for _, sealed in turns for roll in sealed.rolls)


def test_a_campaign_does_not_depend_on_hash_order():
    script = (
        "import hashlib; from tests.automa.test_properties import campaign, saved;"
        "turns = [campaign(name)[3] for name in ('short years', 'two returns')];"
        "print(hashlib.sha256(saved(turns)).hexdigest())"
    )
    prints = {
        subprocess.check_output(
            [sys.executable, "-c", script],
            cwd=Path(__file__).parents[2],
            env=os.environ | {"PYTHONHASHSEED": seed},
        )
        for seed in ("1", "2")
    }
    assert len(prints) == 1
