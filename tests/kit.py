"""A campaign in memory, played in the game's own notation."""

from functools import cache

from italianwars.bundled import bundled
from italianwars.core.calendar import Turn
from italianwars.core.dice import Dice
from italianwars.core.events import Refused
from italianwars.core.game import Game
from italianwars.core.outcome import Sealed
from italianwars.core.questions import Asked
from italianwars.core.returns import Return
from italianwars.core.settings import Settings
from italianwars.game_data import load_game, load_tables
from italianwars.season import resolve, set_up
from italianwars.season.rehearsal import after_rulings

QUIET = {"famine": False, "plague": False, "cards": False}


@cache
def starter_tables():
    return load_tables(bundled("data"))


@cache
def house_game(settings, folder):
    return load_game(folder, settings)


class Trial:
    """The 1494 start, with no famine, plague or cards unless the settings ask for them.

    `units` replaces the start's: ``{"France": "A Turin, F Marseille"}``.
    With `house_rules`, `tables` is a data folder.
    """

    def __init__(self, units=None, *, turn=None, seed=1, tables=None, **settings):
        chosen = Settings(**QUIET | settings)
        if chosen.house_rules:
            self.game = house_game(chosen, tables or bundled("data"))
        else:
            self.game = Game(tables or starter_tables(), chosen)
        self.dice = Dice(seed.to_bytes(32))
        self.last = set_up(self.game, self.dice)
        self.state = self.last.state
        self.postings = list(self.last.postings)
        self.asked = Asked()
        if units is not None:
            self.state.field_units.clear()
            self.state.garrisons.clear()
            placed = [(power, x) for power, text in units.items() for x in text.split(",")]
            self.rule("\n".join(f"place {power}: {unit}" for power, unit in placed))
        if turn:
            self.state.turn = Turn.from_slug(turn)

    def rule(self, gm):
        """Make rulings at once, without playing a turn."""
        play = after_rulings(self.game, self.state, gm, dice=self.dice)
        self.state = play.state
        self.postings += play.postings
        return self

    def run(self, returns=None, gm="", *, absent=False):
        """Run the open turn. Powers not in `returns` send an empty one, or none if `absent`."""
        texts = ({} if absent else dict.fromkeys(self.state.powers, "")) | (returns or {})
        sent = [Return(power, text) for power, text in texts.items()]
        self.last = resolve(self.game, self.state, sent, gm, self.dice, self.asked)
        self.asked = self.last.asked
        if isinstance(self.last, Sealed):
            self.state, self.asked = self.last.state, Asked()
            self.postings += self.last.postings
        return self.last

    def play(self, returns=None, gm="", **how):
        """Run the open turn, which must seal."""
        outcome = self.run(returns, gm, **how)
        assert isinstance(outcome, Sealed), [(q.name, q.prompt) for q in outcome.questions]
        return outcome

    def questions(self):
        return [question.name for question in self.last.questions]

    def events(self, kind):
        return [event for event in self.last.events if isinstance(event, kind)]

    def refusals(self):
        """The last run's refused orders: ``{"build A Rome": (reason, rule)}``."""
        return {str(event.order): (event.reason, event.rule) for event in self.events(Refused)}

    def told(self, power=None):
        """The sentences of the last run that the public, or a power, may read."""
        return [e.sentence() for e in self.last.events if e.public or power in e.seen_by]

    def units(self, power):
        return [str(unit) for unit in self.state.units(power)]

    def florins(self, power):
        return self.state.balance(power)
