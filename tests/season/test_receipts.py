import pytest

from italianwars.core.returns import Return
from italianwars.reading.returns import read_return
from italianwars.views.knowledge import known_state
from italianwars.views.receipts import receipt, review
from tests.kit import Trial


def verdicts(trial, power, text, gm=""):
    readings = receipt(trial.game, trial.state, Return(power, text), gm)
    return [(each.status, each.note) for each in readings]


@pytest.mark.parametrize(
    ("line", "note"),
    [
        ("A Mil - Rome", "so it holds"),
        ("A Milan convert G", "§6.3.6"),
        ("give Venice 7d", "the treasury holds 6d"),
        ("build G Milan", "1494 has no builds"),
        ("A Turin - Como", "Milan has no army in Turin"),
    ],
)
def test_a_receipt_says_what_would_be_refused(line, note):
    [(status, said)] = verdicts(Trial(), "Milan", line)
    assert status == "refused"
    assert note in said


def test_orders_that_need_another_power_s_consent_are_not_refused():
    trial = Trial(cards=True)
    trial.state.cards.hands = {"Milan": (1, 21)}
    text = """
        transfer 1 to France
        accept 2 from France
        play 21 on Venice
        treaty with France "Peace"
        A Pavia S A Avignon - Turin
    """
    assert verdicts(trial, "Milan", text) == [("read", "")] * 5


def test_the_gm_s_rulings_count_before_the_return_is_judged():
    assert verdicts(Trial(), "Milan", "give Venice 7d", "adjust Milan: +1d") == [("read", "")]


def test_of_two_equal_lines_only_one_is_refused():
    statuses = [status for status, _ in verdicts(Trial(), "Milan", "give Genoa 4d\ngive Genoa 4d")]
    assert statuses == ["refused", "read"]


def test_the_running_balance():
    trial = Trial(turn="1495-spring")
    text = "borrow 10d for 1 year\nbuild G Milan\nfortify Pavia 150f"
    readings = read_return(text, trial.game, trial.state, "Milan")
    left = review(trial.game, trial.state, "Milan", readings).florins_left
    assert left == 600 + 1000 - 4 * 300 - 150


def test_a_power_knows_its_own_secrets_and_nobody_else_s():
    trial = Trial(cards=True)
    pact = 'treaty with {} "Peace" secret'
    trial.play(
        {"Milan": "borrow 5d for 1 year\n" + pact.format("Genoa"), "Genoa": pact.format("Milan")}
    )
    own, other = (known_state(trial.game, trial.state, power) for power in ("Milan", "France"))
    assert (len(own.loans), len(own.court.pacts), own.field_units["Milan"].points) == (1, 1, 700)
    assert (other.loans, other.court.pacts, other.field_units["Milan"].troops) == ([], [], ())
    assert list(other.balances["florins"]) == list(other.cards.hands) == ["France"]


def test_another_power_s_army_bars_a_strategic_move_though_its_troops_are_hidden():
    trial = Trial({"Imperial": "A Bari", "Venice": "A Capua"}, turn="1494-summer")
    assert verdicts(trial, "Imperial", "strategic A Bari - Capua")[0][0] == "refused"


@pytest.mark.parametrize(
    ("power", "line", "gm", "note"),
    [
        ("Venice", "give Milan 5d", "debt Venice: 6d due Spring 1494", "a default"),
        ("Milan", "retreat A Cremona: Rome, Parma", "", "never retreat to Rome"),
        ("Papal States", "excommunicate Florence for attack", "", "only if Florence gives cause"),
    ],
)
def test_a_receipt_warns(power, line, gm, note):
    [(status, said)] = verdicts(Trial(), power, line, gm)
    assert status == "warning"
    assert note in said
