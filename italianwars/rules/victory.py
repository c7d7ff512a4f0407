"""Victory points and the end of the game (§3.2)."""

from italianwars.core.english import listed
from italianwars.core.events import Event, Topic
from italianwars.core.game import Game, board_of
from italianwars.core.gm import DeskForm, Ruling
from italianwars.core.hooks import hook
from italianwars.core.rule import Rule
from italianwars.core.state import State
from italianwars.core.turn import TurnContext
from italianwars.core.written import Syntax
from italianwars.rules.holdings import countries_of

PRESTIGE_AWARDS = (10, 5, 3)
DECISIVE_COUNTRIES = ("Venice", "Milan", "Papal States", "Florence")


class GameEnded(Event, frozen=True):
    TOPIC, RULE = Topic.YEAR_END, "§3.2"
    why: str

    def sentence(self) -> str:
        return f"The game ends with this turn: {self.why}."


class FinalScores(Event, frozen=True):
    """Victory points, highest first."""

    TOPIC, RULE = Topic.YEAR_END, "§3.2"
    scores: tuple[tuple[str, int], ...]

    def sentence(self) -> str:
        best = self.scores[0][1]
        winners = [power for power, points in self.scores if points == best]
        table = ", ".join(f"{power} {points}" for power, points in self.scores)
        verb = "wins" if len(winners) == 1 else "share the victory"
        return f"{listed(winners)} {verb}. Victory points: {table}."


def land_points(game: Game, state: State, power: str) -> int:
    areas = board_of(game, state).areas
    return sum(areas[name].victory_points for name in state.provinces(power))


def prestige_award(state: State, power: str) -> int:
    """Its place is one more than the number strictly ahead, so equal prestige earns alike."""
    if power not in state.powers:
        return 0
    own = state.balance(power, "prestige")
    ahead = sum(state.balance(other, "prestige") > own for other in state.powers)
    return PRESTIGE_AWARDS[ahead] if ahead < len(PRESTIGE_AWARDS) else 0


@hook
def victory_points(game: Game, state: State) -> dict[str, int]:
    """For every power that began the game; one that is eliminated has none."""
    return {
        power: land_points(game, state, power) + prestige_award(state, power)
        for power in game.tables.start
        if power in state.powers or power in state.eliminated
    }


def see_if_the_game_ends(play: TurnContext) -> None:
    if why := _why_it_ends(play):
        end_game(play, why)


def end_game(play: TurnContext, why: str) -> None:
    if not play.state.over:
        play.state.over = True
        play.announce(GameEnded(why))


def declare_the_result(play: TurnContext) -> None:
    if play.state.over:
        scores = victory_points(play.game, play.state).items()
        play.announce(FinalScores(tuple(sorted(scores, key=lambda score: -score[1]))))


def _why_it_ends(play: TurnContext) -> str | None:
    state, settings = play.state, play.settings
    for power in state.powers:
        held = [name for name in countries_of(state, power) if name in DECISIVE_COUNTRIES]
        taken = [name for name in held if name != power]
        if len(held) == len(DECISIVE_COUNTRIES):
            return f"{power} holds Venice, Milan, the Papal States and Florence"
        if taken and settings.ends_on_conquest == "any":
            return f"{power} has conquered {taken[0]}"
    if len(state.powers) < 2:
        return "no rivals are left"
    if settings.last_year is not None and play.turn.year >= settings.last_year:
        return f"{settings.last_year} was its last year"
    return None


class EndGame(Ruling, frozen=True):
    """Make this turn the last."""

    FORM = DeskForm("Game: make this the last turn", lambda form: EndGame())
    SYNTAX = Syntax("end [of] game", example="end game")

    def body(self) -> str:
        return "end game"

    def apply(self, play: TurnContext) -> None:
        end_game(play, "the GM has called it")


RULE = Rule(rulings=[EndGame])
