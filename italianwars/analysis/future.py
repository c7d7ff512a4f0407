"""One possible future: the open turn, and the years after it, with trial dice."""

from msgspec import Struct
from msgspec.structs import replace

from italianwars.analysis.outlook import DRAW, Fixture, Outlook
from italianwars.analysis.runs import trial_seed
from italianwars.analysis.study import with_dice
from italianwars.automa.absences import stand_in_returns
from italianwars.automa.chance import Chance
from italianwars.automa.games import answer_and_resolve, play_on, usual_answer
from italianwars.core.battles import Battle
from italianwars.core.calendar import Turn
from italianwars.core.dice import Dice
from italianwars.core.game import Game
from italianwars.core.gm import Answer, GmLine
from italianwars.core.outcome import Sealed
from italianwars.core.questions import Question
from italianwars.core.returns import printed
from italianwars.core.sheets import BattleSheet
from italianwars.core.state import State
from italianwars.errors import InputError
from italianwars.reading.gm import read_gm
from italianwars.rules.battles.battle import BattleQuestion, BattleResult
from italianwars.rules.battles.events import BattleDecided
from italianwars.rules.returns import absence_name
from italianwars.rules.victory import victory_points


class Position(Struct, frozen=True):
    """As much of a state as a forecast shows."""

    control: dict[str, str]
    florins: dict[str, int]
    points: dict[str, int]


class Future(Struct, frozen=True):
    """The open turn's battles with their winners, and each turn's end until the game's.

    `misfits` are the lines of gm.txt that this run had to leave out.
    """

    battles: dict[Fixture, str]
    positions: list[Position]
    misfits: list[str]


class TrialDice(Dice):
    """Dice of the run's own, but for those that the waiting turn has already thrown."""

    def __init__(self, outlook: Outlook, run: int) -> None:
        super().__init__(trial_seed("forecast", run))
        self._rolled = {(outlook.state.turn, x.name, x.sides): x.faces for x in outlook.rolled}

    def faces(self, turn: Turn, name: str, sides: tuple[int, ...]) -> tuple[int, ...]:
        return self._rolled.get((turn, name, sides)) or super().faces(turn, name, sides)


def position(game: Game, state: State) -> Position:
    points = victory_points(game, state)
    return Position(state.control, {power: state.balance(power) for power in points}, points)


def play_future(outlook: Outlook, last_year: int, run: int) -> Future:
    dice, game = TrialDice(outlook, run), outlook.game
    opened, misfits = _play_what_fits(outlook, dice)
    later = play_on(with_dice(game), opened.state, outlook.styles, dice, last_year)
    battles = {
        _fixture(event.battle): event.winner or DRAW
        for event in opened.events
        if isinstance(event, BattleDecided)
    }
    return Future(battles, [position(game, each.state) for each in (opened, *later)], misfits)


def _fixture(battle: Battle | BattleSheet) -> Fixture:
    return battle.name, tuple(sorted(side.power for side in battle.sides))


def _play_what_fits(outlook: Outlook, dice: Dice) -> tuple[Sealed, list[str]]:
    """Other dice can make nonsense of a line of gm.txt, such as a ruling on a unit now dead."""
    misfits: list[str] = []
    while True:
        lines = read_gm(outlook.gm, outlook.game, outlook.state)
        try:
            return _play_open_turn(outlook, lines, dice), misfits
        except InputError as error:
            places = {problem.place for problem in error.problems}
            if all(line.place not in places for line in lines):
                raise
            misfits += [line.typed.strip() for line in lines if line.place in places]
            kept = printed(line.entry for line in lines if line.place not in places)
            outlook = replace(outlook, gm=kept)


def _play_open_turn(outlook: Outlook, lines: tuple[GmLine, ...], dice: Dice) -> Sealed:
    game, state = outlook.game, outlook.state
    named = {line.entry.name for line in lines if isinstance(line.entry, Answer)}
    calls = (name for name in (absence_name("all"), absence_name("all", True)) if name not in named)
    gm = "".join([outlook.gm, *(f"\n{name}: automa" for name in calls)])
    written = stand_in_returns(game, state, outlook.returns, gm, dice, outlook.styles)
    returns = (*outlook.returns, *written)
    results = [line.entry for line in lines if isinstance(line.entry, BattleResult)]

    def umpire(stopped: State, question: Question) -> str:
        if isinstance(question, BattleQuestion):
            return f"{question.name}: {_settle(outlook, results, dice, question)}"
        return usual_answer(game, outlook.styles, stopped, question)

    tabletop = replace(game, settings=replace(game.settings, battles="tabletop"))
    asking = tabletop if outlook.odds else with_dice(game)  # only the tabletop asks who won
    run = answer_and_resolve(
        asking, state, returns, gm, dice, umpire, outlook.asked, unrecorded=True
    )
    assert isinstance(run.outcome, Sealed)  # the umpire passes nothing
    return run.outcome


def _settle(
    outlook: Outlook, results: list[BattleResult], dice: Dice, question: BattleQuestion
) -> str:
    """A result that wants only its losses stands; then come the odds set; then dice or strength."""
    for result in results:
        if result.outcome and f"'{result}'" in question.prompt:
            return replace(result, no_losses=True).body()
    odds = outlook.odds.get(_fixture(question.about), {})
    tickets = [
        choice
        for outcome, weight in odds.items()
        for choice in question.choices
        if choice.endswith(f"{outcome if outcome == DRAW else outcome + ' wins'}, no losses")
        for _ in range(weight)
    ]
    if tickets:
        return Chance(dice, outlook.state.turn, question.name).pick(tickets)
    usual = with_dice(outlook.game).settings.battles
    return next(choice for choice in question.choices if choice.endswith(usual))
