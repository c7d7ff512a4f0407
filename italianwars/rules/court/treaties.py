"""The register of treaties and marriages, open or secret (§11.4). Nothing enforces them."""

from italianwars.model.court import Pact, PactKind
from italianwars.model.events import Event
from italianwars.model.events.court import PactMade, TreatyRenounced, TreatyUnsigned
from italianwars.model.game import Game
from italianwars.model.orders.court import Renounce, Treaty
from italianwars.model.state import State
from italianwars.rules.court.parties import not_a_rival
from italianwars.rules.play import TurnContext

RULE = "ruling"


def register_treaties(play: TurnContext) -> None:
    """Strike out the treaties renounced, then enter those that both parties wrote this turn."""
    _renounce(play)
    offers: dict[tuple[str, str, str], list[Treaty]] = {}
    for power, order in play.orders(Treaty):
        if reason := cannot_sign(play.game, play.state, power, order):
            play.refuse(power, order, reason, RULE)
        else:
            offers.setdefault((power, order.power, _gist(order.terms)), []).append(order)
    for (power, other, gist), written in offers.items():
        returned = offers.get((other, power, gist))
        if not returned:
            play.tell_privately(TreatyUnsigned(power, other, written[0].terms), power)
        elif power < other:
            secret = any(order.secret for order in written + returned)
            pact = enter(play, "treaty", power, other, written[0].terms, secret)
            _tell(play, pact, PactMade(pact))


def cannot_sign(game: Game, state: State, power: str, order: Treaty) -> str | None:
    if not _gist(order.terms):
        return "a treaty needs terms"
    return not_a_rival(state, power, order.power) or (
        "that treaty already stands"
        if matching(state, "treaty", power, order.power, order.terms)
        else None
    )


def cannot_renounce(game: Game, state: State, power: str, order: Renounce) -> str | None:
    if matching(state, "treaty", power, order.power, order.terms):
        return None
    return f"{power} has no {'such ' * bool(order.terms)}treaty with {order.power}"


def marry(play: TurnContext, power: str, other: str, terms: str, secret: bool) -> None:
    """Enter a marriage between two houses, and tell those who may know."""
    pact = enter(play, "marriage", power, other, terms, secret)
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
        if reason := cannot_renounce(play.game, play.state, power, order):
            play.refuse(power, order, reason, RULE)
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
