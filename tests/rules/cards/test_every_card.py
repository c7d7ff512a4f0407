"""Each starter card is played, and all that changes is compared with every-card.txt."""

from collections import Counter
from pathlib import Path

import pytest
from msgspec.structs import replace

from italianwars.automa.worth import worth
from italianwars.core.court import Ban
from italianwars.core.state import Rebellion
from italianwars.rules.cards import plot_cards
from italianwars.rules.cards.legality import playable
from italianwars.rules.cards.prodigies import Devises
from tests.kit import starter_tables
from tests.rules.cards.table import end_year, hand, in_play, seated

LINES = Path(__file__).with_name("every-card.txt").read_text(encoding="utf-8").splitlines()
CASES = [line for line in LINES if not line.startswith("#")]
CARDS = starter_tables().cards
PRODIGY = {"war": 5, "military architecture": 6, "agriculture": 11, "science": 16, "the arts": 20}


def stage(number):
    """The 1494 start, changed only as far as the card needs."""
    trial = seated({"France": [number]}, famine=True, plague=True)
    state = trial.state
    state.balances["florins"]["France"] = 2000
    state.balances["influence"]["Milan"] = 5
    state.control["Urbino"] = state.court.cardinals["C31"] = "Milan"
    state.walls["Pavia"] = 2
    if innovation := CARDS[number].effect(Devises):
        trial.rule(f"deal {PRODIGY[innovation.slots.word]}: France in play")
    elif number in (105, 106):
        state.court.bans["France"] = Ban(state.turn)
    elif number in (107, 112, 113):
        state.famine |= {"Provence", "Parma"}
    elif number == 114:
        state.put(replace(state.field_units["Pavia"], area="Lucca", siege=1))
    elif number == 120:
        del state.control["Provence"]
    elif number == 128:
        state.balances["prestige"]["France"] = 4
    elif number == 133:
        del state.field_units["Marseille"]
    elif number == 138:
        state.rebellions["Provence"] = Rebellion("France", holds_city=False)
    return trial


def sums(outcome, number, who):
    moved = Counter()
    for posting in outcome.postings:
        if f"card {number} " in posting.reason or posting.kind == "Cardinals":
            moved[posting.sink, posting.currency] += posting.amount
            moved[posting.source, posting.currency] -= posting.amount
    powers = outcome.state.powers
    return {f"{who(x)}{n:+}{unit[0]}" for (x, unit), n in moved.items() if x in powers}


def changes(old, new, who):
    def differing(before, after):
        return [(x, after.get(x)) for x in before | after if before.get(x) != after.get(x)]

    found = {
        f"{who(x.power)}{x.on} {x.amount:+}" + (f" @{x.until.slug}" if x.until else "")
        for x in new.modifiers
        if x not in old.modifiers
    }
    found |= {"secret " * pact.secret + pact.kind for pact in new.court.pacts}
    found |= {f"{who(power)}ruler" for power, _ in differing(old.court.rulers, new.court.rulers)}
    found |= {f"walls {area} {level}" for area, level in differing(old.walls, new.walls)}
    found |= {f"cardinal {x} {to}" for x, to in differing(old.court.cardinals, new.court.cardinals)}
    found |= {f"knows {x}" for x in new.innovations["France"] if x not in old.innovations["France"]}
    return found


def changes_on_the_board(old, new):
    was, now = ({str(unit): unit.power for unit in state.units()} for state in (old, new))
    found = {f"lost {unit}" for unit in was if unit not in now}
    found |= {f"{power} {unit}" for unit, power in now.items() if was.get(unit) != power}
    found |= {f"control {x} {to}" for x, to in new.control.items() if old.control[x] != to}
    found |= {f"famine {area}" for area in new.famine - old.famine}
    found |= {f"fed {area}" for area in old.famine - new.famine}
    found |= {f"rebels {area}" for area in new.rebellions.keys() - old.rebellions.keys()}
    found |= {f"calm {area}" for area in old.rebellions.keys() - new.rebellions.keys()}
    return found | {"absolved" for _ in old.court.bans.keys() - new.court.bans.keys()}


def facts(text):
    return {fact.strip() for fact in text.split(",")} - {""}


def test_every_card_has_a_case():
    assert [int(case.split(":")[0].split()[0]) for case in CASES] == list(CARDS)


@pytest.mark.parametrize(
    "case", [x for x in CASES if not CARDS[int(x.split()[0].strip(":"))].for_plots]
)
def test_an_open_card_does_what_it_says_and_no_more(case, monkeypatch):
    order, _, expected = case.partition(": ")
    number, _, target = order.partition(" on ")
    number, (at_once, lasts, at_years_end) = int(number), expected.partition(";")
    trial = stage(number)
    offered = playable(trial.game, trial.state, "France")[number]
    target = offered[0] if target == "LEADER" else target or None
    assert target in offered

    def who(power):
        rival = "Venice" if target == "Venice" else "Milan"
        return {"France": "", rival: "T "}.get(power, f"{power} ")

    answer = "return" if number in range(89, 94) else "accept"
    with monkeypatch.context() as patch:  # so that a modifier for this turn alone can be seen
        patch.setattr("italianwars.rules.modifiers.lapse_modifiers", lambda play: None)
        old = trial.state
        outcome = trial.play(
            {"France": f"play {number}" + f" on {target}" * bool(target)},
            f"card {number}: {answer}\nroll card {number}: 4",
        )
    new = trial.state
    found = sums(outcome, number, who) | changes(old, new, who) | changes_on_the_board(old, new)
    found |= {"kept"} if number in in_play(trial, "France") else set()
    found |= {f"holds {len(held)}" for held in [hand(trial, "France")] if held}
    found |= {"active"} if target in new.forces.activated else set()
    assert not trial.refusals()
    assert found == facts(at_once)
    assert any(CARDS[number].title in line for line in trial.told("France"))
    if lasts:
        outcome = end_year(trial)
        found = sums(outcome, number, who) | changes(new, trial.state, who)
        found |= set() if number in in_play(trial, "France") else {"gone"}
        assert found == facts(at_years_end)


@pytest.mark.parametrize(
    "case", [x for x in CASES if CARDS[int(x.split()[0].strip(":"))].for_plots]
)
@pytest.mark.parametrize(
    ("plot", "order", "key"),
    [("assassination", "assassinate Milan 6d", 81), ("spying", "spy Milan 50f treasury", 75)],
)
def test_a_card_for_plots_is_spent_on_those_that_it_serves(case, plot, order, key):
    number, _, expected = case.partition(": ")
    number, mine = int(number), [fact for fact in facts(expected) if plot in fact]
    alone = not mine or mine[0].startswith("allows")
    trial = seated({"France": [number] if alone else [number, key]})
    trial.play({"France": f"{order} with {number}"})
    assert bool(trial.refusals()) == (not mine)
    assert hand(trial, "France") == ([] if mine else [number])
    assert plot_cards.bonus(CARDS[number], plot) == (int(mine[0].split()[-1]) if mine else 0)
    assert not any(CARDS[number].title in line for line in trial.told("Milan"))


def test_the_manifest_keeps_the_numbers_that_the_rules_cite():
    assert len(CARDS) >= 120
    assert [x.id for x in CARDS.values() if x.effect(Devises)] == list(range(49, 69))
    assert [x.id for x in CARDS.values() if x.title == "Gott Hilf Mir"] == [105, 106]
    assert [x.id for x in CARDS.values() if "awards of chivalry" in x.rules] == [31, 32]
    assert not any(x.needs_ruling for x in CARDS.values())


def test_no_two_cards_share_a_story():
    assert len({card.text for card in CARDS.values()} - {""}) == len(CARDS)


@pytest.mark.parametrize(
    ("number", "target", "good"),
    [(123, None, True), (44, "Milan", True), (48, "Pavia", True), (114, "Avignon", False)],
)
def test_worth_is_signed_for_the_player(number, target, good):
    trial = seated({})
    assert (worth(trial.game, trial.state, "France", CARDS[number], target) > 0) == good


def test_every_card_has_a_worth_short_of_a_great_powers_income():
    trial = seated({})
    assert all(abs(worth(trial.game, trial.state, "France", x)) <= 1000 for x in CARDS.values())
