"""Saying which cards are held (§3.3.0.1.2)."""

from tests.kit import Trial


def test_a_hand_over_its_limit_loses_the_oldest_that_are_not_held():
    trial = Trial(cards=True)
    trial.state.cards.hands = {"France": (63, 61, 59, 65, 68)}  # Charles VIII may keep three
    trial.play({"France": "hold 63, 59\nhold 71"})
    assert trial.state.cards.hand("France") == (63, 59, 68)
    assert trial.refusals() == {"hold 71": ("card 71 is not in your hand", "§3.3.0.1")}
