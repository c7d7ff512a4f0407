"""Victory points and the end of the game (§3.2)."""

from italianwars.model.events.realm import FinalScores, GameEnded
from italianwars.model.game import Game, board_of
from italianwars.model.house import adjustable
from italianwars.model.state import State
from italianwars.rules.play import TurnContext
from italianwars.rules.realm.holdings import countries_of

PRESTIGE_AWARDS = (10, 5, 3)
DECISIVE_COUNTRIES = ("Venice", "Milan", "Papal States", "Florence")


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


@adjustable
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
