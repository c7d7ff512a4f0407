"""The 1494 start (§2.1, the START table)."""

from italianwars.model.events.general import DicePledged
from italianwars.model.game import Game
from italianwars.model.money import CURRENCIES, DUCAT
from italianwars.model.settings import MINOR_POWERS
from italianwars.model.units import AUTONOMOUS
from italianwars.rules.armies.muster import raise_unit
from italianwars.rules.cards import hands
from italianwars.rules.court.succession import diplomacy
from italianwars.rules.play import TurnContext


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
