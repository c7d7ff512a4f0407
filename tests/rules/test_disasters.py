import pytest

from tests.kit import Trial

FAMINE_ROW_3 = {"Palermo", "Piombino", "Tunis"}
FAMINE_COLUMN_3 = {"Bari", "Piombino", "Ragusa"}


@pytest.mark.parametrize(
    ("die", "areas"),
    [
        (1, set()),
        (2, FAMINE_ROW_3),
        (3, FAMINE_ROW_3),
        (4, FAMINE_COLUMN_3),
        (5, FAMINE_COLUMN_3),
        (6, FAMINE_ROW_3 | FAMINE_COLUMN_3),
    ],
)
def test_the_year_s_die_picks_a_row_a_column_or_both(die, areas):
    trial = Trial(turn="1494-winter", famine=True)
    trial.play(gm=f"roll famine: {die}\nroll famine row: 1 2\nroll famine column: 2 1")
    assert trial.state.famine == areas


def test_famine_kills_at_the_end_of_spring_unless_it_is_relieved_or_left():
    units = {"Venice": "A Padua, G Padua, A Treviso, A Verona"}
    trial = Trial(units, turn="1495-spring").rule("adjust Venice: +6d")
    trial.rule("famine Padua: yes\nfamine Treviso: yes\nfamine Verona: yes")
    trial.play({"Venice": "relieve Treviso\nA Verona - Bergamo\nrelieve Friuli"})
    assert trial.units("Venice") == ["A Bergamo", "A Treviso"]
    assert (trial.florins("Venice"), trial.state.famine) == (0, set())
    assert trial.refusals() == {"relieve Friuli": ("there is no famine in Friuli", "§9.2")}


def test_an_agricultural_innovation_cancels_famine_for_its_owner():
    trial = Trial(turn="1494-winter", famine=True).rule("modifier Ottoman: famine-proof +1")
    trial.play(gm="roll famine: 2\nroll famine row: 1 2")
    assert trial.state.famine == FAMINE_ROW_3 - {"Tunis"}


def test_plague_kills_at_once_after_spring_and_only_then():
    trial = Trial(plague=True)
    dice = "roll plague: 2\nroll plague row: 4 4"
    trial.play(gm=dice)
    assert trial.units("Venice") == ["A Padua", "A Treviso", "F Dalmatia"]
    assert trial.units("Florence") == ["A Arezzo", "F Pisa"]
    trial.play({"Florence": "A Arezzo - Florence"}, dice)
    assert trial.units("Florence") == ["A Florence", "F Pisa"]
