"""The register of treaties and marriages, open or secret (§11.4). Nothing enforces them."""

from typing import Self, get_args

from italianwars.core.card_clauses import Target
from italianwars.core.cards import Act, Effect
from italianwars.core.court import Pact, PactKind
from italianwars.core.english import listed, yes_or_no
from italianwars.core.events import Event, Topic
from italianwars.core.forms import Form, Option
from italianwars.core.game import Game
from italianwars.core.gm import DeskForm, InvalidRuling, Ruling, RulingForm
from italianwars.core.orders import Order, Phase, Situation
from italianwars.core.rule import Rule
from italianwars.core.state import State
from italianwars.core.turn import TurnContext
from italianwars.core.written import Syntax
from italianwars.rules.parties import not_a_rival
from italianwars.rules.rulings import must_be_playing


class Treaty(Order, frozen=True):
    """Offer a treaty, which stands if the other power writes the same terms that turn."""

    PHASE, MENU, TITLE = Phase.FUNDING, "Treaties", "Treaty"
    PATTERN = 'treaty with POWER "TERMS" secret'
    NOTE = "It stands if both powers write the same terms this turn."
    SYNTAX = Syntax(
        "[sign | make] [a] [secret <secret=yes>] treaty [with] <power> [, | -] <terms:quote>"
        " [[,] (secret | secretly | in secret) <secret=yes>]",
        example='treaty with Milan "Peace until 1497" secret',
    )

    power: str
    terms: str
    secret: bool = False

    def __str__(self) -> str:
        return f'treaty with {self.power} "{self.terms}"' + " secret" * self.secret

    def check(self, game: Game, state: State, power: str) -> str | None:
        if not _gist(self.terms):
            return "a treaty needs terms"
        if reason := not_a_rival(state, power, self.power):
            return reason
        stands = matching(state, "treaty", power, self.power, self.terms)
        return "that treaty already stands" if stands else None

    @classmethod
    def ask(cls, form: Form, at: Situation) -> Self:
        other, terms = form.among("Power", at.rivals), form.words("Terms")
        return cls(other, terms, form.flag("Secret", first=False))


class Renounce(Order, frozen=True):
    """End the treaty with these terms; with none, every treaty with that power."""

    PHASE, MENU, TITLE, LABEL = Phase.FUNDING, "Treaties", "Renounce", "Treaty"
    SYNTAX = Syntax(
        "(renounce~ | repudiate | break | cancel) [all] [secret] (treaty | treaties) [with] <power>"
        " [[, | -] <terms:quote>]",
        example='renounce treaty with Milan "Peace until 1497"',
    )

    power: str
    terms: str = ""

    def __str__(self) -> str:
        return f"renounce treaty with {self.power}" + (f' "{self.terms}"' if self.terms else "")

    def check(self, game: Game, state: State, power: str) -> str | None:
        if matching(state, "treaty", power, self.power, self.terms):
            return None
        return f"{power} has no {'such ' * bool(self.terms)}treaty with {self.power}"

    @classmethod
    def candidates(cls, game: Game, state: State, power: str) -> list[Self]:
        own = (x for x in state.court.pacts if x.kind == "treaty" and power in x.parties)
        return [cls(other, x.terms) for x in own for other in x.parties if other != power]

    def option(self, at: Situation) -> Option[Order]:
        return Option(self, f"With {self.power}: {self.terms}")


class PactMade(Event, frozen=True):
    TOPIC, RULE = Topic.COURT, "§11.4"
    pact: Pact

    def sentence(self) -> str:
        pact = self.pact
        deed = "signed a treaty" if pact.kind == "treaty" else "joined their houses in marriage"
        return f'{listed(pact.parties)} {"secretly " * pact.secret}{deed}: "{pact.terms}".'


class TreatyUnsigned(Event, frozen=True):
    """An offer that the `other` party did not write too. It is no fault in the Return."""

    TOPIC, RULE = Topic.COURT, "ruling"
    power: str
    other: str
    terms: str

    def sentence(self) -> str:
        offer = f'The treaty that {self.power} offered, "{self.terms}",'
        return f"{offer} came to nothing: {self.other} did not write the same terms that turn."


class TreatyRenounced(Event, frozen=True):
    TOPIC, RULE = Topic.COURT, "ruling"
    power: str
    pact: Pact

    def sentence(self) -> str:
        return f"{self.power} tore up {pact_words(self.pact)}."


def pact_words(pact: Pact, quotes: str = '""') -> str:
    kind = f"{'secret ' * pact.secret}{pact.kind}"
    terms = f"{quotes[0]}{pact.terms}{quotes[1]}"
    return f"the {kind} of {pact.since} between {listed(pact.parties)}, {terms}"


def register_treaties(play: TurnContext) -> None:
    """Strike out the treaties renounced, then enter those that both parties wrote this turn."""
    _renounce(play)
    offers: dict[tuple[str, str, str], list[Treaty]] = {}
    for power, order in play.orders(Treaty):
        if play.accepts(power, order):
            offers.setdefault((power, order.power, _gist(order.terms)), []).append(order)
    for (power, other, gist), written in offers.items():
        returned = offers.get((other, power, gist))
        if not returned:
            play.tell_privately(TreatyUnsigned(power, other, written[0].terms), power)
        elif power < other:
            secret = any(order.secret for order in written + returned)
            pact = enter(play, "treaty", power, other, written[0].terms, secret)
            _tell(play, pact, PactMade(pact))


def enter(
    play: TurnContext, kind: PactKind, power: str, other: str, terms: str, secret: bool
) -> Pact:
    pact = Pact(kind, _pair(power, other), " ".join(terms.split()), secret, play.turn)
    play.state.court.pacts.append(pact)
    return pact


def matching(state: State, kind: PactKind, power: str, other: str, terms: str) -> list[Pact]:
    """The two powers' pacts of a kind with these terms; with no terms, all of them."""
    parties = _pair(power, other)
    return [
        pact
        for pact in state.court.pacts
        if (pact.kind, pact.parties) == (kind, parties)
        and (not terms or _gist(pact.terms) == _gist(terms))
    ]


def known_pacts(state: State, power: str | None) -> list[Pact]:
    """The part of the register that a power may read; for None, the public."""
    return [pact for pact in state.court.pacts if not pact.secret or power in pact.parties]


def _renounce(play: TurnContext) -> None:
    """Both parties may renounce the same treaty, so it is struck out only after both have."""
    ended: list[Pact] = []
    for power, order in play.orders(Renounce):
        if play.accepts(power, order):
            for pact in matching(play.state, "treaty", power, order.power, order.terms):
                ended.append(pact)
                _tell(play, pact, TreatyRenounced(power, pact))
    if ended:
        play.state.court.pacts = [pact for pact in play.state.court.pacts if pact not in ended]


def _tell(play: TurnContext, pact: Pact, event: Event) -> None:
    if pact.secret:
        play.tell_privately(event, *pact.parties)
    else:
        play.announce(event)


def _pair(power: str, other: str) -> tuple[str, str]:
    return min(power, other), max(power, other)


def _gist(terms: str) -> str:
    """Terms without the case, spacing, style of apostrophe or last full stop they were typed in."""
    return "".join(terms.casefold().replace("\u2019", "'").split()).rstrip(".!")


class Marries(Effect, frozen=True):
    PHRASE, TEXT = "marriage", "the two houses are joined in marriage, by consent of both"
    TARGETS = (Target.POWER,)
    MARRIES = ASKS = True

    def apply(self, play: TurnContext, act: Act) -> None:
        secret = isinstance(self, MarriesInSecret)
        pact = enter(play, "marriage", act.power, act.other or "", act.card.title, secret)
        _tell(play, pact, PactMade(pact))


class MarriesInSecret(Marries, frozen=True):
    PHRASE, UNSEEN = "secret marriage", True
    TEXT = "the two houses are joined in a secret marriage, by consent of both"


def _ask_parties(form: RulingForm) -> tuple[PactKind, str, str]:
    return form.among("Kind", get_args(PactKind)), form.power(), form.power("With")


class SetPact(Ruling, frozen=True):
    """Enter a treaty or a marriage, secret if the ruling is; or strike out those that match."""

    FORM = (
        DeskForm(
            "Court: enter a treaty or marriage",
            lambda form: SetPact(*_ask_parties(form), form.words("Terms", "Peace"), True),
        ),
        DeskForm(
            "Court: end a treaty or marriage", lambda form: SetPact(*_ask_parties(form), "", False)
        ),
    )
    SYNTAX = Syntax(
        "(treaty <kind=treaty> | marriage <kind=marriage>) [between] <power> (with | and)"
        " <other:power> [<terms:quote>] <stands:flag>",
        example='treaty France with Milan "Peace until 1497": yes',
        make=lambda terms="", **rest: SetPact(terms=terms, **rest),
    )

    kind: PactKind
    power: str
    other: str
    terms: str
    stands: bool

    def body(self) -> str:
        terms = f' "{self.terms}"' if self.terms else ""
        return f"{self.kind} {self.power} with {self.other}{terms}: {yes_or_no(self.stands)}"

    def apply(self, play: TurnContext) -> None:
        kind, power, other, terms = self.kind, self.power, self.other, self.terms
        found = matching(play.state, kind, power, other, terms)
        if not self.stands and not found:
            what = f"the register has no such {kind} between {power} and {other}."
            raise InvalidRuling(what, "Leave out the terms to strike out every one.")
        if self.stands and (power == other or not terms):
            raise InvalidRuling(
                f"a {kind} needs two powers and its terms.", "Put the terms in quotes."
            )
        play.state.court.pacts = [pact for pact in play.state.court.pacts if pact not in found]
        if self.stands:
            must_be_playing(play, power)
            must_be_playing(play, other)
            enter(play, kind, power, other, terms, self.secret)


RULE = Rule(orders=[Treaty, Renounce], rulings=[SetPact])
