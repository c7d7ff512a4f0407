"""The settings by which a club plays its text to the letter, each beside the default."""

import pytest

from italianwars.campaign.settings import read_assignments
from italianwars.core.settings import Settings
from italianwars.errors import InputError
from italianwars.rules.battles.losses import LossesTaken
from italianwars.rules.cards.ruled import CardTagged
from italianwars.rules.church.influence import influencers
from italianwars.rules.hiring import Hired
from italianwars.rules.loans import debt
from tests.kit import Trial
from tests.rules.cards.table import card, hand, seated, tables_with

UNITS = {"France": "A Avignon, A Swiss", "Savoy": "A Turin"}
ATTACK = {"France": "A Avignon - Turin\nA Swiss S A Avignon - Turin"}
DRAW = "battle Turin: draw, no losses"
GOTT_HILF_MIR = 105


def sent_by_the_support(trial):
    battle = next(x for x in trial.last.questions if x.name == "battle Turin")
    french = next(side for side in battle.about.sides if side.power == "France")
    return [troop.id for troop in french.supports[0].force.troops]


def test_one_word_picks_them_all_and_a_named_setting_wins():
    assert read_assignments(["late_cards=no", "rules=as-written"]) == Settings(
        support_lists="asked",
        least_prices=False,
        publish_all=True,
        gott_hilf_mir="everyone",
        banker_may_refuse=True,
    )


def test_a_support_with_no_list_sends_nothing_and_its_player_is_asked():
    usual = Trial(UNITS, turn="1494-summer")
    usual.run(ATTACK)
    proposed = sent_by_the_support(usual)
    trial = Trial(UNITS, turn="1494-summer", support_lists="asked")
    asked = {each.name: each.asked_of for each in trial.run(ATTACK).questions}
    assert proposed
    assert (asked["send A Swiss"], sent_by_the_support(trial)) == ("France", [])
    trial.run(ATTACK, f"send A Swiss: {proposed[0]}")
    assert (trial.questions(), sent_by_the_support(trial)) == (["battle Turin"], proposed[:1])


def test_the_question_about_a_list_lapses_when_the_battle_is_fought():
    trial = Trial(UNITS, turn="1494-summer", support_lists="asked")
    trial.run(ATTACK)
    trial.play(ATTACK, DRAW)
    assert trial.units("Savoy") == ["A Turin"]


@pytest.mark.parametrize(("least_prices", "paid"), [(True, []), (False, [10])])
def test_a_bid_under_the_least_price(least_prices, paid):
    trial = Trial(least_prices=least_prices)
    trial.play({"France": "bid M1 desired 10f top 10f"})
    assert [each.florins for each in trial.events(Hired)] == paid


@pytest.mark.parametrize("publish_all", [True, False])
def test_loans_gifts_and_casualties_are_published_or_not(publish_all):
    trial = Trial(UNITS, turn="1494-summer", publish_all=publish_all)
    returns = {"France": ATTACK["France"] + "\nborrow 7d for 1 year\ngive Savoy 3d 17f"}
    troop = trial.state.field_units["Turin"].troops[0].id
    trial.play(returns, f"battle Turin: draw\nloss Turin {troop}: 1 hit")
    public = " ".join(trial.told())
    found = "borrowed 7d" in public, "3d 17f" in public, trial.events(LossesTaken)[0].public
    assert found == (publish_all,) * 3


def test_a_card_is_played_while_the_turn_waits_only_if_the_club_allows_it():
    tables, late = tables_with(card(900, "player gains 2d")), "battle Turin: play for France: 900"
    usual = seated({"France": [900]}, UNITS, tables=tables)
    with pytest.raises(InputError, match="late_cards"):
        usual.run(ATTACK, late)
    trial = seated({"France": [900]}, UNITS, tables=tables, late_cards=True)
    trial.run(ATTACK)
    trial.play(ATTACK, f"{late}\n{DRAW}")
    assert (trial.florins("France"), hand(trial, "France")) == (800 + 200, [])


@pytest.mark.parametrize(("whose", "banned"), [("player", ["Milan"]), ("everyone", [])])
def test_gott_hilf_mir_negates_the_years_bans(whose, banned):
    trial = seated({"France": [GOTT_HILF_MIR]}, gott_hilf_mir=whose)
    trial.rule("ban France: yes\nban Milan: yes").play({"France": f"play {GOTT_HILF_MIR}"})
    assert list(trial.state.court.bans) == banned


@pytest.mark.parametrize(("answer", "owed"), [("grant", 1200), ("refuse", 0)])
def test_the_banker_is_asked(answer, owed):
    trial, returns = Trial(banker_may_refuse=True), {"Milan": "borrow 10d for 1 year"}
    assert [(x.name, x.asked_of) for x in trial.run(returns).questions] == [
        ("loan Milan", "Florence")
    ]
    trial.play(returns, f"loan Milan: {answer}")
    assert debt(trial.state, "Milan") == owed


def test_the_conclave_without_the_towns():
    trial, death = Trial(house_rules=("conclave",)), "ruler Papal States: dies\n"
    trial.run(gm=death)
    trial.play(gm=death + "\n".join(f"{name}: Milan" for name in trial.questions()))
    assert influencers(trial.state) == ["Milan"]


def test_a_plots_card_in_prose_goes_back_to_the_hand_once_its_effect_is_known():
    trial = seated({"France": [900]}, tables=tables_with(card(900, text="A friend at court.")))
    trial.play({"France": "play 900"}, "card 900: access to household")
    (tag,) = trial.events(CardTagged)
    assert (hand(trial, "France"), tag.kept) == ([900], True)
