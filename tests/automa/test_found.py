"""Faults in the rules that long runs of random play brought to light."""

from italianwars.core.calendar import Turn
from italianwars.core.court import Ban
from italianwars.core.returns import Return
from italianwars.views.receipts import receipt
from tests.kit import Trial


def test_a_receipt_does_not_disband_a_poor_rivals_units():
    trial = Trial({"France": "A Genoa", "Genoa": "G Genoa"}, public_treasuries=True)
    trial.state.turn = Turn(1495)
    trial.state.balances["florins"]["Genoa"] = 0
    (reading,) = receipt(trial.game, trial.state, Return("France", "A Genoa besiege"))
    assert reading.status == "read"


def test_the_pope_is_offered_only_the_influence_that_he_has_not_pledged():
    trial = Trial().rule("adjust Papal States: +5 influence")
    trial.state.court.bans["France"] = Ban(Turn(1493))
    pope = "excommunicate Milan for assassination influence 3"
    waiting = trial.run({"France": "call council", "Papal States": pope})
    (question,) = (each for each in waiting.questions if each.asked_of == "Papal States")
    assert question.choices == ("0", "1", "2")
