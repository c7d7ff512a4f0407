"""A trial with cards of the tests' own, so that nothing here hangs on the starter manifest."""

from functools import cache

from msgspec.structs import replace

from italianwars.core.cards import Card, Effect
from tests.kit import Trial, starter_tables

POPE = "Papal States"
ACCESS, ACCESS_TOO, POISON, SPY, SPY_TOO, CIPHER, GOTT_HILF_MIR, FAVOUR = range(901, 909)
BLANKS = tuple(range(911, 916))

EFFECTS = {
    ACCESS: ("A Cupbearer", "access to household"),
    ACCESS_TOO: ("A Barber", "access to household"),
    POISON: ("Poison", "assassination +1"),
    SPY: ("A Clerk", "spy"),
    SPY_TOO: ("A Pedlar", "spy"),
    CIPHER: ("A Cipher", "spying +1"),
    GOTT_HILF_MIR: ("Gott Hilf Mir", "ban is lifted", "player is ban-proof this year"),
    FAVOUR: ("A Favour", "player gains 2 influence"),
} | {number: (f"Windfall {number}", "player gains 1d") for number in BLANKS}


@cache
def _tables():
    cards = {
        number: Card(number, title, effects=tuple(map(Effect.parse, effects)))
        for number, (title, *effects) in EFFECTS.items()
    }
    return replace(starter_tables(), cards=cards)


def with_hands(hands, units=None, turn="1494-summer"):
    """Each power in `hands` holds just those cards, and the rest hold none."""
    trial = Trial(units, turn=turn, tables=_tables(), cards=True)
    trial.state.cards.hands = dict(hands)
    return trial


def summer(gm="", units=None):
    return Trial(units, turn="1494-summer").rule(gm)


def prestige(trial, power):
    return trial.state.balance(power, "prestige")


def influence(trial, power):
    return trial.state.balance(power, "influence")


def reasons(trial):
    return [reason for reason, _ in trial.refusals().values()]
