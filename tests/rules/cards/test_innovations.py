"""§18 and §13.4: prodigies, their innovations, and learning from defeat."""

import pytest
from msgspec.structs import replace

from italianwars.rules.armies.muster import muster_choices
from italianwars.rules.cards.innovations import DefeatStudied, learns
from italianwars.rules.cards.legality import playable
from tests.kit import starter_tables
from tests.rules.cards.table import end_year, hand, in_play, seated

INNOVATIONS = starter_tables().innovations


def amounts(trial, on):
    return [each.amount for each in trial.state.modifiers_on("France", on)]


def test_an_innovation_waits_for_spring():
    trial = seated({"France": [6, 57]}, turn="1494-spring")
    trial.play({"France": "play 6\nplay 57"})
    for _ in range(3):
        assert amounts(trial, "architect") == [2]
        trial.play()
    assert max(amounts(trial, "architect")) == 5


def test_an_unpaid_prodigy_leaves_with_his_innovation():
    trial = seated({"France": [6, 57]})
    trial.play({"France": "play 6\nplay 57"})
    end_year(trial, gm="adjust France: -7d 50f\nmodifier France: income -9000")
    assert in_play(trial, "France") == amounts(trial, "architect") == []
    assert any("could not pay" in line for line in trial.told())


def test_a_military_innovation_outlives_its_prodigy_only_once_in_force():
    for years, kept in ((0, False), (1, True)):
        trial = seated({"France": [5, 54]})
        trial.play({"France": "play 5\nplay 54 on Wagon Fort"})
        for _ in range(years):
            end_year(trial)
        end_year(trial, {"France": "discard 5"})
        assert ("I05" in trial.state.innovations["France"]) == kept


def test_military_innovations_come_in_order_of_date():
    trial = seated({"Genoa": [54]}).rule("deal 5: Genoa in play")
    for innovation in INNOVATIONS.values():
        known = "yes" if innovation.date < 1503 else "no"
        trial.rule(f"innovation Genoa: {innovation.name} {known}")
    of_1503 = tuple(x.name for x in INNOVATIONS.values() if x.date == 1503)
    assert len(of_1503) > 1
    assert playable(trial.game, trial.state, "Genoa") == {54: of_1503}
    for order in ("play 54", "play 54 on Musket"):
        trial.play({"Genoa": order})
        assert of_1503[1] in trial.refusals()[order][0]
        assert hand(trial, "Genoa") == [54]


@pytest.mark.parametrize(("played", "starves"), [("play 11", True), ("play 11\nplay 60", False)])
def test_a_prodigy_of_agriculture_with_an_innovation_cancels_famine(played, starves):
    trial = seated({"France": [11, 60]}, famine=True)
    trial.play({"France": played})
    trial.state.famine.add("Avignon")
    end_year(trial)
    assert ("Avignon" in trial.state.famine) == starves


def test_the_gm_can_grant_an_innovation_for_next_spring():
    trial = seated({}).rule("innovation Genoa: Musket next Spring")
    assert "I12" not in trial.state.innovations["Genoa"]
    end_year(trial)
    assert "I12" in trial.state.innovations["Genoa"]


@pytest.mark.parametrize(("bonus", "faces"), [(0, []), (3, [10]), (4, [9, 10]), (5, [8, 9, 10])])
def test_learning_needs_thirteen(bonus, faces):
    assert [face for face in range(1, 11) if learns(face, bonus)] == faces


def beaten(theirs=("Musket",), ours=(), capability=None, prodigy=True):
    """Savoy, about to meet a French army with these skills."""
    tables = starter_tables()
    general = next(x for x in tables.leaders.values() if x.power == "Savoy" and x.command == "A")
    leaders = tables.leaders | {general.id: replace(general, capability=capability or "average")}
    units = {"France": "A Avignon", "Savoy": "A Turin"}
    trial = seated({}, units, tables=replace(tables, leaders=leaders))
    for area, skills, generals in (("Avignon", theirs, ()), ("Turin", ours, (general.id,))):
        army = trial.state.field_units[area]
        troops = tuple(replace(troop, skills=skills) for troop in army.troops)
        trial.state.put(replace(army, troops=troops, generals=generals))
    return trial.rule("deal 5: Savoy in play" * prodigy)


def fight(trial, face, result="France wins, no losses", gm=""):
    returns = {"France": "A Avignon - Turin", "Savoy": "retreat A Turin: Savoy"}
    return trial.run(returns, f"battle Turin: {result}\nroll learn Turin Savoy: {face}\n{gm}")


@pytest.mark.parametrize(
    ("capability", "prodigy", "least"),
    [
        ("excellent", False, 10),
        ("outstanding", False, 9),
        (None, True, 8),
        ("outstanding", True, 8),
    ],
)
def test_only_the_best_modifier_counts(capability, prodigy, least):
    for face in (least - 1, least):
        trial = beaten(capability=capability, prodigy=prodigy)
        fight(trial, face)
        assert [x.learnt for x in trial.events(DefeatStudied)] == [
            "Musket" if face == least else None
        ]


def test_what_is_learnt_is_private_until_it_works_next_spring():
    trial = beaten()
    fight(trial, 10)
    assert "I12" not in trial.state.innovations["Savoy"]
    assert [any("studied" in x for x in trial.told(power)) for power in ("Savoy", "France")] == [
        True,
        False,
    ]
    end_year(trial)
    assert "I12" in trial.state.innovations["Savoy"]


@pytest.mark.parametrize(
    ("setting", "result"),
    [
        ({}, "Savoy concedes"),
        ({}, "draw, no losses"),
        ({}, "Savoy wins, no losses"),
        ({"prodigy": False}, "France wins, no losses"),
        ({"theirs": (), "ours": ("Musket",)}, "France wins, no losses"),
    ],
)
def test_nothing_is_learnt_without_a_fought_defeat_by_the_skill(setting, result):
    trial = beaten(**setting)
    fight(trial, 10, result)
    assert not trial.questions()
    assert not trial.events(DefeatStudied)


def test_hiring_a_skill_does_not_stop_it_being_learnt_from_an_enemy():
    trial = beaten(ours=("Musket",))
    fight(trial, 10)
    assert trial.state.cards.coming == {"Savoy": ("I12",)}


def test_the_loser_chooses_among_the_earliest_skills():
    trial = beaten(theirs=("Musket", "Massed Arquebus", "Field Entrenchments"))
    (question,) = fight(trial, 10).questions
    assert question.choices == ("Field Entrenchments", "Massed Arquebus")
    fight(trial, 10, gm="learn Turin Savoy: Massed Arquebus")
    assert trial.state.cards.coming == {"Savoy": ("I08",)}


@pytest.mark.parametrize(
    ("played", "face", "level"),
    [("play 6", 7, 2), ("play 6", 6, 1), ("play 6\nplay 59", 4, 2), ("play 6\nplay 59", 3, 1)],
)
def test_an_architect_adds_two_to_the_works_or_five_with_an_innovation(played, face, level):
    trial = seated({"France": [6, 59]})
    end_year(trial, {"France": played})
    trial.play({"France": "fortify Avignon 50f prodigy"}, f"roll fortify Avignon: {face}")
    assert trial.state.walls["Avignon"] == level


@pytest.mark.parametrize(("played", "falls"), [("", False), ("play 6", True)])
def test_an_architect_takes_a_turn_off_a_siege(played, falls):
    trial = seated({"Genoa": [6]}, {"Genoa": "A Lucca", "Autonomous": "G Lucca"})
    trial.play({"Genoa": f"{played}\nA Lucca besiege"})
    assert ("Lucca" not in trial.state.garrisons) == falls


def test_a_military_innovations_troops_can_be_fielded_from_next_spring():
    def skills():
        troops = muster_choices(trial.game, trial.state, "Genoa")
        return {skill for troop in troops for skill in troop.skills}

    trial = seated({"Genoa": [5, 54]})
    trial.play({"Genoa": "play 5\nplay 54 on Pike Square"})
    assert "Pike Square" not in skills()
    end_year(trial)
    assert "Pike Square" in skills()
