"""The next Player Move Return (§2.0 IX): its units' standing orders, and what else is legal."""

from collections.abc import Iterable, Iterator
from typing import Literal

from msgspec import Struct

from italianwars.game_data.text import one_line
from italianwars.model.game import Game
from italianwars.model.money import DUCAT
from italianwars.model.orders import Order
from italianwars.model.orders.armies import Bid, Build, Fortify
from italianwars.model.orders.cards import Discard, PlayCard
from italianwars.model.orders.money import Borrow, Pacify, Relieve, Repay
from italianwars.model.orders.movement import Besiege, Hold, UnitOrder
from italianwars.model.state import State
from italianwars.papers.document import slug
from italianwars.rules.armies.fortification import fortify_choices
from italianwars.rules.armies.hiring import bid_choices
from italianwars.rules.armies.leaders import general_choices
from italianwars.rules.armies.muster import muster_choices
from italianwars.rules.armies.sieges import cannot_besiege
from italianwars.rules.cards.legality import playable
from italianwars.rules.court import choices as court
from italianwars.rules.realm import bank, upkeep
from italianwars.rules.realm.disasters import relief_cost
from italianwars.rules.realm.rebellions import pacify_cost
from italianwars.views import house

WhichReturn = Literal["whole", "first", "second"]  # the last two with `spring_returns = 2`


class Offer(Struct, frozen=True):
    """Orders of one sort. Each of the `choices` is legal; `patterns` only show how one is typed."""

    title: str
    choices: tuple[str, ...]
    patterns: tuple[str, ...] = ()

    @property
    def examples(self) -> tuple[str, ...]:
        """The first choice with each opening word, then the patterns."""
        firsts = {line.partition(" ")[0]: line for line in reversed(self.choices)}
        return (*sorted(firsts.values(), key=self.choices.index), *self.patterns)


class ReturnTemplate(Struct, frozen=True):
    """A Return to fill in. `state` is what its power knows."""

    game: Game
    state: State
    power: str
    part: WhichReturn
    orders: tuple[UnitOrder, ...]
    offers: tuple[Offer, ...]

    @property
    def heading(self) -> tuple[str, str]:
        second = ", second Return" * (self.part == "second")
        return f"Power: {self.power}", f"Turn: {self.state.turn}{second}"

    @property
    def stem(self) -> str:
        return (
            f"{slug(self.power)}-{self.state.turn.slug}-{'second-' * (self.part == 'second')}return"
        )

    @property
    def hand(self) -> list[str]:
        cards = self.game.tables.cards
        return [f"{x} {cards[x].title}" for x in self.state.cards.hand(self.power) if x in cards]


def return_template_for(
    game: Game, known: State, power: str, *, second: bool = False
) -> ReturnTemplate:
    halved = game.settings.has_two_returns(known.turn)
    part: WhichReturn = "second" if second else "first" if halved else "whole"
    orders = (
        Besiege(x.piece) if x.siege and not cannot_besiege(game, known, x) else Hold(x.piece)
        for x in known.units(power)
        if part != "first"
    )
    whole = not house.is_plain(game)
    offers = [
        *(_before_the_muster(game, known, power) if whole and part != "second" else ()),
        *(_from_the_muster(game, known, power) if whole and part != "first" else ()),
        *(_offer(menu.title, menu.orders) for menu in house.menus(game, known, power)),
    ]
    return ReturnTemplate(
        game, known, power, part, tuple(orders), tuple(x for x in offers if x.examples)
    )


def return_text(blank: ReturnTemplate) -> bytes:
    lines = [*blank.heading, ""]
    lines += ["# One order a line. A line that begins with # is not read."]
    if blank.orders:
        unit = blank.orders[0].unit
        lines += [
            "# Change the orders below as you wish. H is hold; the other forms are:",
            f"#   {unit} - AREA",
            f"#   {unit} S UNIT",
            f"#   {unit} S UNIT - AREA",
            *(
                ()
                if house.is_plain(blank.game)
                else ("#   F SEA C UNIT - AREA", f"#   {unit} besiege")
            ),
            f"#   retreat {unit}: AREA, AREA",
            "",
            *map(str, blank.orders),
        ]
    if blank.hand:
        lines += ["", f"# Cards in hand: {'; '.join(blank.hand)}"]
    lines += ["", "# To use an example, take away its # and change it to suit."]
    for offer in blank.offers:
        lines += ["", f"# {offer.title}", *(f"#   {line}" for line in offer.examples)]
    indented = ("#   " + one_line(x[4:]) if x.startswith("#   ") else one_line(x) for x in lines)
    return "".join(f"{line}\r\n" for line in indented).encode()


def _offer(title: str, orders: Iterable[Order], *patterns: str) -> Offer:
    return Offer(title, tuple(map(str, orders)), patterns)


def _before_the_muster(game: Game, state: State, power: str) -> Iterator[Offer]:
    at = game, state, power
    builds = map(Build, upkeep.build_choices(*at))
    yield _offer("Builds and disbands", [*builds, *upkeep.disband_choices(*at)])
    prices = ((x.id, max(x.least_price, 1)) for x in bid_choices(*at))
    yield _offer("Bids for mercenaries", (Bid(lot, least, least) for lot, least in prices))
    hand = state.cards.hand(power)
    plays = (PlayCard(card, aim) for card, aims in playable(*at).items() for aim in aims)
    held = (*hand, *(each.card for each in state.cards.played_by(power)))
    passing = [f"transfer {hand[0]} to POWER"] if hand else []
    passing += ["accept CARD from POWER"] * game.settings.cards
    yield _offer("Cards", [*plays, *map(Discard, held)], *passing)
    credit, debt = bank.credit_left(*at), min(bank.debt(state, power), state.balance(power))
    sums = range(DUCAT, min(credit, 50 * DUCAT) + 1, DUCAT)
    loans = (Borrow(florins, years) for years in bank.PERCENT_FOR_YEARS for florins in sums)
    yield _offer("Loans and gifts", [*[Repay(debt)] * bool(debt), *loans], "give POWER 50f")
    treaty = 'treaty with POWER "TERMS" secret'
    yield _offer("Treaties", court.renounce_choices(*at), treaty)


def _from_the_muster(game: Game, state: State, power: str) -> Iterator[Offer]:
    at = game, state, power
    army = next((unit for unit in state.units(power) if unit.kind != "F"), None)
    if state.turn.is_spring and army:
        troops = ", ".join(each.name for each in muster_choices(*at)[:2])
        leaders = ", ".join(each.id for each in general_choices(*at)[:2])
        lists = [f"muster {army}: 2 {troops}", *[f"generals {army}: {leaders}"] * bool(leaders)]
        yield _offer("Army lists", (), *lists)
    price = game.tables.prices.fortification
    yield _offer("Walls", (Fortify(area, price) for area in fortify_choices(*at)))
    own = state.provinces(power)
    remedies = [
        *(Relieve(area) for area in own if isinstance(relief_cost(*at, Relieve(area)), int)),
        *(Pacify(area) for area in own if isinstance(pacify_cost(*at, Pacify(area)), int)),
    ]
    yield _offer(
        "Expenditures", remedies, "bribe 9d buy UNIT", "counterbribe 3d UNIT", "rebel AREA"
    )
    yield _offer("Plots", [*court.spying_choices(*at), *court.assassination_choices(*at)])
    yield _offer("Chivalry", [*court.award_choices(*at), *court.degrade_choices(*at)])
    yield _offer("The Church", [*court.reversal_choices(*at), *court.excommunication_choices(*at)])
