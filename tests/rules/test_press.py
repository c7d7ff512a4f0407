"""A player's press."""

from italianwars.rules.press import Printed
from tests.kit import Trial


def test_press_is_public_and_stays_as_written():
    trial = Trial()
    trial.play({"Milan": 'Press: "<b>A Milan - Como</b>, if #1 dares"\nA Pavia - Como'})
    [printed] = trial.events(Printed)
    assert (printed.public, printed.words) == (True, "<b>A Milan - Como</b>, if #1 dares")
    assert trial.state.field_units["Como"].power == trial.state.field_units["Milan"].power


def test_press_that_a_mail_program_wrapped_is_one_piece():
    trial = Trial()
    trial.play(
        {"Milan": 'press "Let all Italy know that the Duke of Milan keeps faith\nwith France"'}
    )
    assert trial.events(Printed)[0].words.endswith("keeps faith with France")
