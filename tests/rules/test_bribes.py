import pytest

from tests.kit import Trial

UNITS = {
    "Florence": "A Pistoia, A Arezzo",
    "Papal States": "A Bologna, G Perugia, G Rome",
    "Autonomous": "G Lucca, G Genoa",
    "Milan": "A Modena, A Patrimony",
}


def rich():
    trial = Trial(UNITS, turn="1494-summer")
    for power in ("Florence", "Papal States", "Milan"):
        trial.rule(f"adjust {power}: +{10_000 - trial.florins(power)}f")
    return trial


@pytest.mark.parametrize(
    ("ducats", "what", "owner"),
    [
        (6, "disband G Lucca", None),
        (9, "buy G Lucca", "Milan"),
        (18, "buy G Genoa", "Milan"),
        (9, "autonomous G Perugia", "Autonomous"),
        (18, "autonomous G Rome", "Autonomous"),
        (12, "disband G Perugia", None),
        (24, "disband G Rome", None),
        (12, "disband A Bologna", None),
        (18, "buy A Bologna", "Milan"),
    ],
)
def test_each_bribe_works_at_its_price_and_is_refused_a_florin_below(ducats, what, owner):
    trial = rich()
    trial.play({"Milan": f"bribe {ducats * 100 - 1}f {what}"})
    assert (len(trial.refusals()), trial.florins("Milan")) == (1, 10_000)
    trial.play({"Milan": f"bribe {ducats}d {what}"})
    owners = {str(unit): unit.power for unit in trial.state.units()}
    assert owners.get(what.split(maxsplit=1)[1]) == owner
    assert trial.florins("Milan") == 10_000 - ducats * 100


def test_a_bought_unit_follows_its_buyer_at_once():
    trial = rich()
    trial.play(
        {
            "Florence": "bribe 18d buy A Bologna\nA Bologna - Urbino",
            "Papal States": "A Bologna - Ferrara",
        }
    )
    assert "A Urbino" in trial.units("Florence")


@pytest.mark.parametrize(("offer", "works"), [(18, True), (17, False)])
def test_counterbribes_add_up_and_all_the_money_is_spent(offer, works):
    trial = rich()
    counter = "counterbribe 3d A Bologna"
    trial.play(
        {"Florence": f"bribe {offer}d disband A Bologna", "Papal States": counter, "Milan": counter}
    )
    assert ("A Bologna" not in trial.units("Papal States")) == works
    assert (trial.florins("Florence"), trial.florins("Milan")) == (10_000 - offer * 100, 9700)


def test_a_failed_bribe_and_the_order_for_its_target_stay_private():
    quiet, trial = rich(), rich()
    quiet.play({"Papal States": "counterbribe 3d A Bologna"})
    trial.play(
        {
            "Florence": "bribe 18d buy A Bologna\nA Bologna - Urbino",
            "Papal States": "counterbribe 3d A Bologna",
        }
    )
    assert trial.told("Papal States") == quiet.told("Papal States")
    assert trial.told("Florence") != quiet.told("Florence")


@pytest.mark.parametrize(
    ("milan", "die", "buyer"), [(10, 1, "Milan"), (9, 1, "Florence"), (9, 2, "Milan")]
)
def test_the_largest_bribe_wins_and_a_die_breaks_a_tie(milan, die, buyer):
    trial = rich()
    trial.play(
        {"Florence": "bribe 9d buy G Lucca", "Milan": f"bribe {milan}d buy G Lucca"},
        f"roll bribe G Lucca: {die}",
    )
    assert trial.state.garrisons["Lucca"].power == buyer


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("bribe 30d buy G Genoa", "in or next to"),
        ("bribe 30d buy A Arezzo", "its own unit"),
        ("bribe 30d autonomous A Bologna", "only another power's garrison"),
        ("bribe 30d buy A Urbino", "there is no"),
        ("counterbribe 2d A Arezzo", "at least 3d"),
    ],
)
def test_bribes_that_are_not_allowed(line, reason):
    trial = rich()
    trial.play({"Florence": line})
    assert reason in trial.refusals()[line][0]
    assert trial.florins("Florence") == 10_000


def test_a_corrected_bribe_is_paid_once():
    trial = rich()
    trial.play({"Florence": "bribe 9d buy G Lucca\nbribe 12d buy G Lucca"})
    assert (trial.florins("Florence"), list(trial.refusals())) == (8800, ["bribe 9d buy G Lucca"])
