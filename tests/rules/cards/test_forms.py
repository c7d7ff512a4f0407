"""Card orders and rulings as people type them."""

import pytest

from italianwars.reading.gm import read_gm
from italianwars.rules.cards.playing import CardPlayed
from tests.rules.cards.table import seated


@pytest.mark.parametrize(
    ("number", "typed", "target"),
    [
        (44, "play card 44 against the Ottomans", "Ottoman"),
        (44, "Play Pasquino Speaks on Ferrara", "Ferrara & Modena"),
        (44, "play 44 on fer", "Ferrara & Modena"),
        (139, "play 139 at avi", "Avignon"),
        (95, "play 95 on Cardinal Savelli", "Giovanni Battista Savelli"),
        (98, "play 98 on Ascanio Sforza", "Ascanio Sforza"),
        (54, "play 54 for I05", "Wagon Fort"),
    ],
)
def test_a_target_is_taken_for_what_the_card_needs(number, typed, target):
    trial = seated({"France": [number]}).rule("deal 5: France in play")
    trial.play({"France": typed})
    assert [event.target for event in trial.events(CardPlayed)] == [target]


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("deal card 44 to France secret", "deal 44: France secret"),
        ("deal 6: Milan, in play", "deal 6: Milan in play"),
        ("after deal 44: the deck", "after deal 44: deck"),
        ("innovation France: musket", "innovation France: Musket yes"),
        ("innovation France: I12 no", "innovation France: Musket no"),
        (
            "innovation Milan: pike and shot next spring",
            "innovation Milan: Pike and Shot next Spring",
        ),
    ],
)
def test_rulings_are_read(typed, read):
    trial = seated({})
    assert [str(line.entry) for line in read_gm(typed, trial.game, trial.state)] == [read]
