import pytest

from italianwars.core.events import Refused
from tests.court.stage import ACCESS, POPE, SPY, with_hands

SCENE = f"""ban France: yes
cause Milan: attack yes
modifier France: pope-influencer +1
treaty France with Milan "Peace": yes
remove {POPE}: A Rome
place France: A Rome
"""


def scene(more=""):
    return with_hands({"France": (ACCESS, SPY)}).rule(SCENE + more)


@pytest.mark.parametrize(
    ("offer", "power", "count"),
    [
        (assassination_choices, "France", 11),
        (assassination_choices, "Venice", 0),
        (spying_choices, "France", 33),
        (award_choices, "Savoy", 10 + 9),
        (award_choices, "Venice", 0),
        (degrade_choices, "Hungary", 5),
        (renounce_choices, "Milan", 1),
        (excommunication_choices, POPE, 10 + 1),
        (reversal_choices, "France", 3),
        (reversal_choices, POPE, 1),
    ],
)
def test_every_choice_offered_is_accepted(offer, power, count):
    trial = scene()
    start = trial.state
    offered = offer(trial.game, start, power)
    assert len(offered) == count
    for order in offered:
        trial.state = start
        outcome = trial.run({power: str(order)})
        assert [reading.order for reading in outcome.readings[power]] == [order]
        assert not trial.events(Refused)
        assert trial.told(power)


def test_the_popes_choices_do_not_show_a_hidden_plot():
    innocent, guilty = scene(), scene("cause Venice: assassination yes secret")
    offers = [excommunication_choices(x.game, x.state, POPE) for x in (innocent, guilty)]
    assert offers[0] == offers[1]
