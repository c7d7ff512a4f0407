import pytest

from italianwars.rules.plots.assassination import AssassinSent, RulerAttacked
from italianwars.rules.plots.spying import SpyCaught, SpyReported, SpySent
from italianwars.rules.succession import RulerDied, ruler
from tests.rules.stage import (
    ACCESS,
    ACCESS_TOO,
    BLANKS,
    CIPHER,
    POISON,
    SPY,
    SPY_TOO,
    reasons,
    with_hands,
)

TABLE = [  # §11.2 and §11.4, at each edge
    (1, "none", "escaped"),
    (3, "none", "escaped"),
    (4, "none", "captured"),
    (6, "none", "captured"),
    (7, "partial", "captured"),
    (8, "partial", "captured"),
    (9, "partial", "escaped"),
    (10, "full", "killed"),
    (11, "full", "escaped"),
]


def rolls(plot, *faces):
    return "".join(f"roll {plot} {number}: {face}\n" for number, face in enumerate(faces, 1))


def plotters():
    hands = {"France": (ACCESS, POISON), "Venice": (ACCESS_TOO,)}
    return with_hands(hands).rule("adjust France: +30d")


def spies():
    return with_hands({"France": (SPY, CIPHER), "Milan": (SPY_TOO,), "Venice": BLANKS})


@pytest.mark.parametrize(("total", "success", "agent"), TABLE)
def test_each_band_of_assassination(total, success, agent):
    trial = plotters()
    order = "assassinate Milan 6d" + f" with {ACCESS}, {POISON}" * (total > 10)
    trial.play({"France": order}, rolls("assassinate Milan by France", min(total, 10)))
    [attempt] = trial.events(AssassinSent)
    assert (attempt.band.success, attempt.band.agent) == (success, agent)
    assert attempt.seen_by == ("France",)
    assert trial.florins("France") == 3200
    assert ACCESS not in trial.state.cards.hand("France")
    assert ruler(trial.game, trial.state, "Milan").seniority == (2 if total >= 10 else 1)
    news = [(x.public, x.sponsor) for x in trial.events(RulerAttacked)]
    assert news == ([] if total <= 3 else [(True, "France" if 4 <= total <= 8 else None)])


@pytest.mark.parametrize(("total", "success", "agent"), TABLE)
def test_each_band_of_spying(total, success, agent):
    trial = spies()
    order = "spy Venice 50f cards" + f" with {SPY}, {CIPHER}" * (total > 10)
    trial.play({"France": order}, rolls("spy Venice by France", min(total, 10)))
    [attempt] = trial.events(SpySent)
    assert (attempt.band.success, attempt.band.agent) == (success, agent)
    assert trial.florins("France") == 750
    reports = [(x.seen_by, len(set(x.cards))) for x in trial.events(SpyReported)]
    assert reports == ([] if total < 7 else [(("France",), 5 if total >= 10 else 3)])
    news = {"captured": ["France"], "killed": [None], "escaped": []}[agent]
    assert [x.sponsor for x in trial.events(SpyCaught) if x.public] == news


@pytest.mark.parametrize(
    ("faces", "made"), [((1, 2, 3), 3), ((1, 4, 10), 2), ((9, 9, 9), 3), ((10, 1, 1), 1)]
)
def test_rolls_stop_at_a_death_or_a_capture_and_all_are_paid_for(faces, made):
    trial = plotters()
    trial.play({"France": "assassinate Milan 20d"}, rolls("assassinate Milan by France", *faces))
    assert len(trial.events(AssassinSent)) == made
    assert trial.florins("France") == 3800 - 1800


def test_a_death_halts_the_victims_units():
    trial = plotters()
    returns = {"France": "assassinate Milan 6d", "Milan": "A Milan - Como"}
    trial.play(returns, rolls("assassinate Milan by France", 10))
    assert "A Milan" in trial.units("Milan")


def test_the_victims_guards_are_taken_from_the_roll():
    trial = plotters().rule("modifier Milan: assassination-defence +1")
    trial.play({"France": "assassinate Milan 6d"}, rolls("assassinate Milan by France", 10))
    assert [x.band.success for x in trial.events(AssassinSent)] == ["partial"]


def test_two_killers_take_one_life():
    trial = plotters()
    gm = rolls("assassinate Milan by France", 10) + rolls("assassinate Milan by Venice", 10)
    trial.play(dict.fromkeys(("France", "Venice"), "assassinate Milan 6d"), gm)
    assert len(trial.events(RulerDied)) == len(trial.events(RulerAttacked)) == 1


def test_rulers_may_kill_each_other():
    trial = plotters()
    gm = rolls("assassinate Venice by France", 10) + rolls("assassinate France by Venice", 10)
    trial.play({"France": "assassinate Venice 6d", "Venice": "assassinate France 6d"}, gm)
    assert [x.power for x in trial.events(RulerDied)] == ["France", "Venice"]


def test_a_plain_failure_looks_like_no_plot_to_everyone_else():
    quiet, plotted = plotters(), plotters()
    quiet.play()
    plotted.play({"France": "assassinate Milan 6d"}, rolls("assassinate Milan by France", 3))
    assert plotted.told("Milan") == quiet.told("Milan")
    assert plotted.told("France") != quiet.told("France")


def test_the_order_of_the_news_does_not_hint_at_an_unnamed_sponsor():
    def news(escaper):
        trial = with_hands({escaper: (ACCESS,), "Milan": (ACCESS_TOO,)})
        gm = rolls(f"assassinate Genoa by {escaper}", 9) + rolls("assassinate Genoa by Milan", 5)
        trial.play(dict.fromkeys((escaper, "Milan"), "assassinate Genoa 6d"), gm)
        assert len(trial.events(RulerAttacked)) == 2
        return trial.told("Genoa")

    assert news("France") == news("Venice")


@pytest.mark.parametrize(
    ("power", "order", "why"),
    [
        ("Milan", "assassinate France 6d", "Access to Household"),
        ("France", "assassinate Milan 5d", "costs 6d"),
        ("France", "assassinate France 6d", "the power that wrote it"),
        ("Venice", "assassinate Milan 12d", "the treasury holds 9d"),
        ("France", "spy Milan 50f cards", "spying card"),
    ],
)
def test_a_refused_plot_costs_neither_money_nor_cards(power, order, why):
    trial = plotters()
    before = trial.florins(power), trial.state.cards.hand(power)
    trial.play({power: order})
    assert why in reasons(trial)[0]
    assert (trial.florins(power), trial.state.cards.hand(power)) == before


def test_a_defaulter_sends_nobody():
    trial = spies().rule("debt France: 20d due Summer 1494")
    trial.play({"France": "spy Venice 50f cards"})
    assert trial.refusals()["spy Venice 50f cards"][1] == "§16.4"


@pytest.mark.parametrize(
    ("change", "face", "learnt"), [("-151f", 10, 749), ("-151f", 9, 500), ("-150f", 9, 1000)]
)
def test_a_treasury_is_learnt_exactly_or_to_the_nearest_five_ducats(change, face, learnt):
    trial = spies().rule(f"adjust Venice: {change}")
    trial.play({"France": "spy Venice 50f treasury"}, rolls("spy Venice by France", face))
    assert [x.florins for x in trial.events(SpyReported)] == [learnt]


def test_a_spy_finds_the_victims_pacts_that_are_hidden_from_his_sponsor():
    trial = spies().rule(
        'treaty Venice with Milan "Hidden": yes secret\n'
        'marriage Genoa with Venice "Wed": yes secret\n'
        'treaty Venice with Savoy "Open": yes\n'
        'treaty Venice with France "Known": yes secret\n'
        'treaty Milan with Savoy "Elsewhere": yes secret'
    )
    trial.play({"France": "spy Venice 50f treaties"}, rolls("spy Venice by France", 10))
    assert [pact.terms for pact in trial.events(SpyReported)[0].pacts] == ["Hidden", "Wed"]
    assert "Hidden" in "".join(trial.told("France"))
    assert "Hidden" not in "".join(trial.told("Savoy"))


def test_dice_pick_the_half_that_is_seen():
    trial = spies()
    gm = rolls("spy Venice by France", 9) + "roll spy Venice by France 1 picks: 5 1 1"
    trial.play({"France": "spy Venice 50f cards"}, gm)
    assert [number for number, _ in trial.events(SpyReported)[0].cards] == [911, 912, 915]
