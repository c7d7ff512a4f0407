"""Nothing leaked: one power's secret changes no byte that another reader gets."""

import random
import re

import msgspec
import pytest

from italianwars.automa.games import all_returns, play_campaign, play_turn
from italianwars.campaign.notices import NO_NOTICES
from italianwars.campaign.results import Results
from italianwars.core.returns import Return
from italianwars.papers import edition
from italianwars.papers.carried import Carried, carry
from italianwars.papers.document import slug
from italianwars.papers.drafts import drafts, drafts_of
from italianwars.papers.edition import receipt_mail
from italianwars.papers.workbook import unit_choices
from italianwars.rules.cards import plot_cards
from italianwars.views.receipts import receipt
from tests.papers.press import CONFIG, EVERYTHING, Club, sketch

MAJORS = ["France", "Milan", "Venice", "Imperial", "Papal States"]


def with_secrets(seed, secret):
    """A Spring in which a power has, or has not, each kind of secret."""
    power, ally, rival = random.Random(seed).sample(MAJORS, 3)
    club = Club(seed=seed, minor_powers=(), battles="dice", **EVERYTHING)
    returns = {"France": "A Avignon - Provence\n", power: "", ally: ""}
    returns[rival] = "bid M47 desired 1d top 2d\n"
    returns[power] += "bid M47 desired 1d top " + ("1d 50f\n" if secret else "1d\n")
    gm = ""
    if secret:
        cards = club.state.cards
        deck = [x for x in club.game.tables.cards.values() if x.id not in cards.out_of_deck()]
        spy = next(x for x in deck if plot_cards.allows(x, "spying") and not x.requires)
        cards.hands[power] = (*cards.hand(power)[1:], spy.id)
        club.rule(f"adjust {power}: +7d secret")
        returns[power] += f'spy {rival} 50f cards\ntreaty with {ally} "Hush" secret\n'
        returns[ally] += f'treaty with {power} "Hush" secret\n'
        gm = f"roll spy {rival} by {power} 1: 1"
    club.play(returns, gm)
    assert club.refusals() == {}
    return club, {slug(power), slug(ally)}


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_a_hand_treasury_losing_bid_plot_and_treaty_reach_no_other_reader(seed):
    (plain, knowing), (secret, _) = with_secrets(seed, False), with_secrets(seed, True)
    assert any(roll.entered for roll in secret.last.rolls)
    one, other = (made | drafts(made, CONFIG) for made in (plain.papers(), secret.papers()))
    assert one.keys() == other.keys()
    differing = {name for name in one if one[name] != other[name]}
    assert {name.split("/")[0].removesuffix(".eml") for name in differing} == knowing


class Later:
    """A turn of a random game's second year, which can be played with one secret changed."""

    def __init__(self, seed):
        club = Club(seed=seed, minor_powers=(), battles="dice", **EVERYTHING)
        self.game, self.dice, self.carried = club.game, club.dice, Carried()
        turns = play_campaign(club.game, "random", club.dice, 2)
        for _, sealed in zip(range(5 + seed % 3), turns, strict=False):
            self.carried = carry(self.carried, Results.of(sealed.turn.slug, club.game, sealed))
        club.state = sealed.state
        left = [x for x in MAJORS if x in club.state.powers]
        self.power, self.ally, self.rival = random.Random(seed).sample(left, 3)
        self.state = club.rule(f"adjust {self.power}: +90d\nadjust {self.rival}: +90d").state
        cards = self.state.cards
        deck = [x for x in club.game.tables.cards.values() if x.id not in cards.out_of_deck()]
        self.spy, self.assassin = (
            next(x.id for x in deck if plot_cards.allows(x, plot) and not x.requires)
            for plot in ("spying", "assassination")
        )
        cards.hands[self.power] = (self.spy, self.assassin)
        sent = all_returns(self.game, self.state, "random", self.dice)
        self.lines = {  # less what may lawfully show another's secret, or ride on this power's
            x.power: [y for y in x.text.splitlines() if not y.startswith(("spy ", "bid M47 "))]
            for x in sent
        }
        self.lines[self.power] = [y for y in self.lines[self.power] if y[:2] in ("A ", "F ")]

    def secrets(self):
        """For each, the lines that it adds to Returns and to gm.txt."""
        power, ally, rival = self.power, self.ally, self.rival
        treaty = {x: f'treaty with {y} "Hush" secret' for x, y in [(power, ally), (ally, power)]}
        yield "hand", {}, f"deal {self.spy}: deck secret"
        yield "treasury", {}, f"adjust {power}: +7d secret"
        yield "treaty", treaty, ""
        for verb, rest in [("spy", "50f cards"), ("assassinate", "6d")]:
            yield verb, {power: f"{verb} {rival} {rest}"}, f"roll {verb} {rival} by {power} 1: 1"
        if self.state.turn.is_spring:
            yield "bid", {power: "bid M47 desired 1d top 2d"}, ""

    def papers(self, more, gm):
        won = {self.rival: "bid M47 desired 5d top 5d"} if self.state.turn.is_spring else {}
        sent = [
            Return(x, "\n".join([*lines, won.get(x, ""), more.get(x, "")]))
            for x, lines in self.lines.items()
        ]
        sealed = play_turn(self.game, self.state, "random", self.dice, sent, gm)
        assert [x.name for x in sealed.rolls if x.entered] == re.findall("^roll (.*):", gm)
        carried = carry(self.carried, Results.of(sealed.turn.slug, self.game, sealed))
        return edition.papers(edition.Edition(CONFIG.name, self.game, sealed, carried, sketch))


def workbook_content(blank):
    choices = [unit_choices(blank, unit) for unit in blank.state.units(blank.power)]
    return msgspec.json.encode([blank.heading, blank.hand, blank.offers, choices])


@pytest.mark.parametrize("seed", range(6))
def test_each_secret_is_kept_in_a_later_turn_of_a_random_game(seed, monkeypatch):
    monkeypatch.setattr(edition, "pdf", lambda *content: msgspec.json.encode(content))
    monkeypatch.setattr(edition, "return_workbook", workbook_content)
    later = Later(seed)
    plain = later.papers({}, "")
    for secret, more, gm in later.secrets():
        other = later.papers(more, gm)
        readers = {name.split("/")[0] for name, _ in plain.items() ^ other.items()}
        assert readers == {slug(x) for x in (later.power, *more)}, secret


def test_a_receipt_is_the_same_whatever_others_hold():
    club = Club(**EVERYTHING)
    card = club.state.cards.hand("Milan")[0]
    sent = Return("France", f"accept {card} from Milan\nplay {card}\nA Avignon - Rome")

    def drafted():
        mail = receipt_mail(
            CONFIG.name, club.state.turn, sent, receipt(club.game, club.state, sent)
        )
        return drafts_of([mail], CONFIG, NO_NOTICES)

    before = drafted()
    club.state.cards.hands["Milan"] = ()
    club.rule("adjust Milan: -6d secret")
    assert drafted() == before
    assert b"REFUSED" in before["receipts/france.eml"]
