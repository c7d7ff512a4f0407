from italianwars.core.outcome import Sealed
from italianwars.core.returns import Return
from italianwars.season import resolve
from italianwars.views.receipts import receipt
from tests.kit import Trial

FIRST = Return("Venice", "borrow 10d for 1 year\nbuild F Venice\nbid M14 desired 50f top 1d")


def spring():
    return Trial(turn="1495-spring", spring_returns=2)


def run(trial, *returns):
    return resolve(trial.game, trial.state, returns, "absent all: hold", trial.dice)


def test_builds_and_bids_are_published_before_the_second_return_is_due():
    waiting = run(spring(), FIRST)
    assert [question.name for question in waiting.questions] == ["absent Venice second"]
    assert waiting.state.field_units["Venice"].kind == "F"
    assert waiting.state.forces.hired == {"M14": "Venice"}


def test_the_second_return_carries_the_army_lists_and_orders():
    trial = spring()
    second = Return("Venice", "muster A Treviso: M14\nF Venice - Upper Adriatic", second=True)
    sealed = run(trial, FIRST, second)
    assert isinstance(sealed, Sealed)
    assert sealed.state.field_units["Upper Adriatic"].power == "Venice"
    assert "M14" in [troop.source for troop in sealed.state.field_units["Treviso"].troops]
    readings = receipt(trial.game, trial.state, second, first=FIRST)
    assert [each.status for each in readings] == ["read", "read"]


def test_what_belongs_in_the_first_return_is_refused_in_the_second():
    sealed = run(spring(), FIRST, Return("Venice", "give Milan 1d", second=True))
    late = sealed.readings["Venice"][-1]
    assert (late.status, "first Return" in late.note) == ("refused", True)
    assert not [posting for posting in sealed.postings if posting.kind == "Gifts"]


def test_a_power_that_sends_only_the_second_return_is_asked_its_questions():
    trial = spring()
    sent = [Return("France", "A Avignon - Turin", second=True), Return("Savoy", "", second=True)]
    gm = "absent all: hold\nbattle Turin: France wins, no losses"
    trial.rule("adjust Savoy: +1d")
    waiting = resolve(trial.game, trial.state, sent, gm, trial.dice)
    assert [question.name for question in waiting.questions] == ["retreat A Turin"]
