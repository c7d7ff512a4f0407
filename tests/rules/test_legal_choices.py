import pytest

from italianwars.core.events import Refused
from italianwars.rules.chivalry import Award, Degrade
from italianwars.rules.church.absolution import Absolve, CallCouncil, DemandAbsolution, Intercede
from italianwars.rules.church.excommunication import Excommunicate
from italianwars.rules.plots.assassination import Assassinate
from italianwars.rules.plots.spying import Spy
from italianwars.rules.treaties import Renounce
from tests.rules.stage import ACCESS, POPE, SPY, with_hands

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
        (Assassinate.legal, "France", 11),
        (Assassinate.legal, "Venice", 0),
        (Spy.legal, "France", 33),
        (Award.legal, "Savoy", 10 + 9),
        (Award.legal, "Venice", 0),
        (Degrade.legal, "Hungary", 5),
        (Renounce.legal, "Milan", 1),
        (Excommunicate.legal, POPE, 10 + 1),
        (CallCouncil.legal, "France", 1),
        (Intercede.legal, "France", 1),
        (DemandAbsolution.legal, "France", 1),
        (Absolve.legal, POPE, 1),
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
    offers = [Excommunicate.legal(x.game, x.state, POPE) for x in (innocent, guilty)]
    assert offers[0] == offers[1]
