"""Whole campaigns played by the automa, and how each power fared in each."""

from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from italianwars.analysis.runs import Progress, run_all, trial_seed
from italianwars.automa.games import play_campaign
from italianwars.automa.invariants import broken
from italianwars.core.dice import Dice
from italianwars.core.game import Game
from italianwars.rules.loans import Defaulted
from italianwars.rules.victory import victory_points


class Fate(Struct, frozen=True):
    """A power at a game's end. Those tied at the top share the `win`."""

    game: int
    power: str
    last_turn: str
    win: float
    survived: bool
    solvent: bool  # it never defaulted on a loan
    victory_points: int
    provinces: int
    florins: int


class Study(Struct, frozen=True):
    """`faults` are broken invariants: any is a fault of the program's."""

    fates: list[Fate]
    faults: list[str]


def study(
    game: Game,
    games: int,
    years: int,
    seed: int,
    workers: int | None = None,
    progress: Progress | None = None,
) -> Study:
    """Each game's dice depend on the seed and its number alone."""
    played = run_all(partial(_play, with_dice(game), years, seed), games, workers, progress)
    return Study(
        [x for one in played for x in one.fates], [x for one in played for x in one.faults]
    )


def with_dice(game: Game) -> Game:
    """The game with dice in place of the tabletop."""
    if game.settings.battles != "tabletop":
        return game
    return replace(game, settings=replace(game.settings, battles="dice"))


def share_of_win(points: dict[str, int], power: str) -> float:
    """Those tied for the most victory points share the win."""
    winners = [each for each in points if points[each] == max(points.values())]
    return (power in winners) / len(winners)


def _play(game: Game, years: int, seed: int, index: int) -> Study:
    number, before = index + 1, None
    faults: list[str] = []
    defaulters: set[str] = set()
    for sealed in play_campaign(game, "automa", Dice(trial_seed("study", seed, number)), years):
        faults += [f"Game {number}, {sealed.turn}: {x}." for x in broken(game, before, sealed)]
        defaulters.update([event.power for event in sealed.events if type(event) is Defaulted])
        before = sealed.state
    end = sealed.state
    points = victory_points(game, end)
    fates = [
        Fate(
            game=number,
            power=power,
            last_turn=sealed.turn.slug,
            win=share_of_win(points, power),
            survived=power in end.powers,
            solvent=power not in defaulters,
            victory_points=points[power],
            provinces=len(end.provinces(power)),
            florins=end.balance(power),
        )
        for power in points
    ]
    return Study(fates, faults)
