"""The 1494 start (§2.1, the START table)."""

from italianwars.core.events import Event, Topic
from italianwars.core.game import Game
from italianwars.core.money import CURRENCIES, DUCAT
from italianwars.core.settings import MINOR_POWERS
from italianwars.core.turn import TurnContext
from italianwars.core.units import AUTONOMOUS
from italianwars.rules.armies.new_units import raise_unit
from italianwars.rules.cardinals import set_owner
from italianwars.rules.cards import hands
from italianwars.rules.chivalry import set_member
from italianwars.rules.succession import diplomacy, enthrone, heir


class DicePledged(Event, frozen=True):
    TOPIC, RULE = Topic.RULINGS, "ruling"
    pledge: str

    def sentence(self) -> str:
        return (
            "Every die of this campaign follows from one secret seed, so that all can be checked "
            f"when the game is over. The seed's SHA-256 hash is {self.pledge}."
        )


def lay_out_the_board(play: TurnContext) -> None:
    state = play.state
    state.powers = powers_in_play(play.game)
    state.balances = {currency: dict.fromkeys(state.powers, 0) for currency in CURRENCIES}
    survey_walls(play)
    for power in state.powers:
        start = play.tables.start[power]
        state.control |= dict.fromkeys(start.home, power)
        play.credit(power, start.ducats * DUCAT, "Start", "the treasury of the START table")


def powers_in_play(game: Game) -> list[str]:
    left_out = {AUTONOMOUS, *MINOR_POWERS} - set(game.settings.minor_powers)
    return [power for power in game.tables.start if power not in left_out]


def survey_walls(play: TurnContext) -> None:
    """Every fortified city has walls of level 1 or more, even one that the GM has just added."""
    fortified = (name for name, area in play.board.areas.items() if area.fortified)
    play.state.walls = {name: play.state.walls.get(name, 1) for name in fortified}


def place_the_units(play: TurnContext) -> None:
    """A minor power that is left out leaves autonomous garrisons in its cities."""
    for power, start in play.tables.start.items():
        if power in play.state.powers or power == AUTONOMOUS:
            for piece in start.units:
                play.state.put(raise_unit(play, power, piece.kind, piece.area))
        else:
            for area in filter(play.state.walls.__contains__, start.home):
                play.state.put(raise_unit(play, AUTONOMOUS, "G", area))


def take_up_position(play: TurnContext) -> None:
    """Post the balances of a position that the GM gave, and deal the hands that it leaves blank."""
    state, court = play.state, play.state.court
    honours = [*court.cardinals.values(), *(x for held in court.knights.values() for x in held)]
    for currency, given in play.before.balances.items():
        state.balances[currency] = dict.fromkeys(given, 0)
        for power, amount in given.items():
            first = honours.count(power) if currency == "prestige" else amount
            play.credit(power, first, "Start", "the opening balance", currency)
            play.credit(power, amount - first, "Earlier play", "the opening balance", currency)
    if play.settings.cards:
        blank = (power for power in state.powers if power not in state.cards.hands)
        hands.deal(play, {power: diplomacy(play.game, state, power) for power in blank})


def pledge_the_dice(play: TurnContext) -> None:
    play.announce(DicePledged(play.dice.pledge))


def seat_the_court(play: TurnContext) -> None:
    """Seat the rulers, and post a point of prestige for each cardinal and each order held."""
    state = play.state
    for power in state.powers:
        enthrone(state, power, heir(play.game, state, power))
    for honour in play.tables.chivalry.values():
        for power in honour.members:
            if power in state.powers:
                set_member(play, honour, power, True, "held at the start")
    for cardinal in play.tables.cardinals.values():
        if cardinal.power in state.powers:
            set_owner(play, cardinal.id, cardinal.power, "owned at the start")
