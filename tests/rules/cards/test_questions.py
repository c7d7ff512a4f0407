"""Cards that ask: marriages, Church property, prose, and cards played in an answer or a plot."""

import pytest

from italianwars.errors import InputError
from italianwars.rules.cards.playing import CardPlayed
from italianwars.rules.church.causes import has_cause
from tests.rules.cards.table import card, hand, in_play, seated, tables_with

PROSE = tables_with(card(200, text="A comet."), card(201, "stays in play", "power", text="A feud."))


def test_a_marriage_is_put_to_the_other_house_and_stays_in_hand_if_declined():
    trial = seated({"France": [23]})
    (question,) = trial.run({"France": "play 23 on Milan"}).questions
    assert (question.name, question.asked_of) == ("card 23", "Milan")
    trial.play({"France": "play 23 on Milan"}, "card 23: decline")
    assert (hand(trial, "France"), trial.state.court.pacts) == ([23], [])
    assert "consent" in trial.refusals()["play 23 on Milan"][0]
    assert not any("23" in line for line in trial.told("Venice"))


def test_a_marriage_accepted_in_the_return_asks_nothing():
    trial = seated({"France": [23]})
    trial.play({"France": "play 23 on Milan", "Milan": "accept 23 from France"})
    assert [pact.parties for pact in trial.state.court.pacts] == [("France", "Milan")]
    assert not trial.refusals()


def test_a_secret_marriage_changes_nothing_that_others_read():
    wed, unwed = seated({"France": [27]}), seated({"France": [27]})
    wed.play({"France": "play 27 on Milan", "Milan": "accept 27 from France"})
    unwed.play()
    assert wed.told("Venice") == unwed.told("Venice")
    assert wed.told("Milan") != unwed.told("Milan")


def test_consent_to_one_match_is_not_consent_to_another():
    trial = seated({"France": [23]})
    trial.run({"France": "play 23 on Milan"})
    trial.run({"France": "play 23 on Venice"}, "card 23: accept")
    assert trial.questions() == ["card 23"]


@pytest.mark.parametrize(
    ("answer", "left", "cause"), [("return", 400, False), ("refuse", 600, True)]
)
def test_refusing_church_property_is_a_cause(answer, left, cause):
    trial = seated({"France": [89]})
    assert trial.run({"France": "play 89 on Milan"}).questions[0].asked_of == "Milan"
    trial.play({"France": "play 89 on Milan"}, f"card 89: {answer}")
    assert (trial.florins("Milan"), trial.florins("Papal States")) == (left, 1000 - left)
    assert has_cause(trial.state, "Milan", "refusal") == cause


def test_a_power_that_cannot_pay_can_only_refuse():
    trial = seated({"France": [92]})
    assert trial.run({"France": "play 92 on Savoy"}).questions[0].choices == ("refuse",)


def test_an_absent_power_is_not_asked_and_says_no():
    trial = seated({"France": [23, 89]})
    trial.play({"France": "play 23 on Milan\nplay 89 on Milan"}, "absent all: hold", absent=True)
    assert hand(trial, "France") == [23]
    assert has_cause(trial.state, "Milan", "refusal")


@pytest.mark.parametrize(
    ("gm", "florins"),
    [
        ("card 200: nothing", 800),
        ("card 200: adjust France: +2d\ncard 200: adjust France: -50f", 950),
    ],
)
def test_a_card_of_prose_is_the_gms_to_rule_on(gm, florins):
    trial = seated({"France": [200]}, tables=PROSE)
    assert "A comet." in trial.run({"France": "play 200"}).questions[0].prompt
    trial.play({"France": "play 200"}, gm)
    assert (trial.florins("France"), hand(trial, "France")) == (florins, [])


def test_a_card_of_prose_can_last():
    trial = seated({"France": [201]}, tables=PROSE)
    trial.play({"France": "play 201 on Milan"}, "card 201: nothing")
    assert in_play(trial, "France") == [201]


def test_the_ruling_on_a_card_can_leave_it_in_the_hand():
    trial = seated({"France": [200]}, tables=PROSE)
    trial.play({"France": "play 200"}, "card 200: deal 200: France")
    assert hand(trial, "France") == [200]


def test_an_answer_that_is_no_ruling_is_refused():
    with pytest.raises(InputError, match="line 1"):
        seated({"France": [200]}, tables=PROSE).run({"France": "play 200"}, "card 200: hmm")


@pytest.mark.parametrize(("number", "played"), [(105, True), (103, True), (123, False)])
def test_only_a_card_that_bears_on_the_ban_is_played_in_the_answer(number, played):
    trial = seated({"France": [89], "Milan": [number]})
    trial.play(
        {"France": "play 89 on Milan", "Papal States": "excommunicate Milan for refusal"},
        f"card 89: refuse\ninfluence Milan: 0, play {number}",
    )
    assert (number in [event.card.id for event in trial.events(CardPlayed)]) == played
    assert hand(trial, "Milan") == ([] if played else [number])


@pytest.mark.parametrize(
    ("lines", "left"),
    [
        ("assassinate Milan 6d", [78, 83]),
        ("assassinate Milan 6d with 78", [77, 83]),
        ("assassinate Milan 6d with 83", [78]),
        ("assassinate Milan 6d with 78, 77, 83", [77]),
        ("play 78\nplay 83\nassassinate Milan 6d", [77]),
        ("assassinate Milan 12d", [77, 78, 83]),
    ],
)
def test_a_plot_takes_one_key_and_only_the_modifiers_named(lines, left):
    trial = seated({"France": [77, 78, 83]}).rule("modifier France: diplomacy +3")
    trial.play({"France": lines})
    assert hand(trial, "France") == left


def test_a_match_is_offered_to_one_house_in_a_turn():
    trial, returns = seated({"France": [23]}), {"France": "play 23 on Milan\nplay 23 on Venice"}
    assert len(trial.run(returns).questions) == 1
    trial.play(returns, "card 23: decline")
    assert hand(trial, "France") == [23]


@pytest.mark.parametrize(("answer", "cause"), [("return", False), ("refuse", True)])
def test_a_standing_answer_to_a_claim_spares_the_question(answer, cause):
    trial = seated({"France": [89]})
    trial.play({"France": "play 89 on Milan", "Milan": f"if asked, {answer} Church property"})
    assert has_cause(trial.state, "Milan", "refusal") == cause
