"""A battle, from its sheet to its result (§7.3)."""

from __future__ import annotations

from typing import Literal

from msgspec.structs import replace

from italianwars.core.battles import Battle, Verdict
from italianwars.core.gm import Answer, GmLine, Ruling
from italianwars.core.hooks import hook
from italianwars.core.questions import Question
from italianwars.core.rule import Rule
from italianwars.core.sheets import BattleSheet, Host
from italianwars.core.turn import TurnContext, reject
from italianwars.core.written import Syntax
from italianwars.rules.battles.auto import Reckoning, by_auto
from italianwars.rules.battles.events import BattleCalled, BattleDecided, BattleFought, Showing
from italianwars.rules.battles.losses import Loss, battle_name, read_losses, take_losses
from italianwars.rules.battles.postponing import forget_postponement, postpone
from italianwars.rules.battles.quick import by_board_strength, by_dice
from italianwars.rules.battles.sheet import SECTION, battle_modifiers, draw_sheet
from italianwars.rules.battles.tabletop.fields import field_choices, scenario_of
from italianwars.rules.rulings import make_rulings

OUTCOME = (
    "(<winner:power> (wins | win | won | victory | victorious) | (won by | victory (to | for) |"
    " winner) <winner:power>) <outcome=wins> | [a] (draw | drawn | tie | tied) <outcome=draw>"
    " | [by | roll] dice <outcome=dice> | [by] strength <outcome=strength>"
    " | [by] auto <outcome=auto> | (postponed | postpone | put off) <outcome=postponed>"
)
HowEnded = Literal["wins", "draw", "dice", "strength", "auto", "postponed"]
CONCEDES = "(concedes | concede | conceded)"
CONCEDED = (
    f"<conceded:power+> {CONCEDES} [[,] <more:power+> {CONCEDES} [[,] <most:power+> {CONCEDES}]]"
)


class BattleQuestion(Question, frozen=True, kw_only=True):
    """A result goes stale with a change of sides, supports or rosters, but not of the scenery.

    A support counts by its whole roster, so the GM may enter the list sent along with the result.
    """

    TAKES_RULINGS = True
    NAMING = Syntax("battle <battle>", example="battle Turin: draw", make=battle_name)
    about: BattleSheet

    @property
    def fingerprint(self) -> str:
        facts = [(side.occupant, side.wholes) for side in self.about.sides]
        return Question(name=self.name, prompt="", rule="", about=facts).fingerprint

    @property
    def title(self) -> str:
        return f"Battle of {self.about.name}"


def _read_result(
    battle: str,
    outcome: HowEnded | None = None,
    winner: str | None = None,
    no_losses: bool = False,
    **conceding: tuple[str, ...],
) -> BattleResult | None:
    conceded = tuple(power for powers in conceding.values() for power in powers)
    if not (outcome or conceded or no_losses):
        return None
    return BattleResult(battle_name(battle), outcome, winner, conceded, no_losses)


class BattleResult(Answer, frozen=True):
    """A battle's result: a power wins, draw, auto, dice, strength or postponed; or who concedes."""

    SYNTAX = Syntax(
        f"battle [of | at | for] <battle> [-] ([{OUTCOME}] & [{CONCEDED}]"
        " & [[with] (no | without) (losses | loss | casualties) <no_losses=yes>])",
        example="battle Turin: France wins, no losses",
        make=_read_result,
    )

    outcome: HowEnded | None
    winner: str | None = None
    conceded: tuple[str, ...] = ()
    no_losses: bool = False

    def body(self) -> str:
        parts = [f"{power} concedes" for power in self.conceded]
        if self.outcome:
            parts.append(f"{self.winner} wins" if self.winner else self.outcome)
        return ", ".join(parts + ["no losses"] * self.no_losses)


@hook
def fight(play: TurnContext, battle: Battle) -> Verdict | None:
    """Settle a battle and take its losses; or put its question, and return None."""
    asked_before = len(play.questions)
    sheet = draw_sheet(play, battle)
    lists_wanted = play.questions[asked_before:]
    play.announce(BattleCalled(battle, tuple(map(_commander, sheet.sides))))
    name = battle_name(battle.name)
    lines = play.answers.to(BattleQuestion(name=name, prompt="", rule=SECTION, about=sheet))
    _check_rulings(lines)
    if cards := [x for x in lines if isinstance(x.entry, Ruling) and x.entry.IS_A_PLAY]:
        make_rulings(play, cards, name)
        lines = [line for line in lines if line not in cards]
        sides = (replace(x, modifiers=battle_modifiers(play.state, x.power)) for x in sheet.sides)
        sheet = replace(sheet, sides=tuple(sides))
    losses = read_losses(sheet, lines)
    result = _result(name, sheet, lines)
    if result.outcome or len(_standing(sheet, result)) < 2:
        play.questions[:] = [each for each in play.questions if each not in lists_wanted]
    elif lists_wanted and play.settings.battles == "auto":
        return None
    field_choices(play, sheet)  # so that a slip is reported however the battle is settled
    if result.outcome == "postponed":
        postpone(play, battle, scenario_of(play, sheet).field)
        play.announce(BattleDecided(battle, None, "postponed"))
        make_rulings(play, lines, name)
        return Verdict(None)
    decided, reckoning = _decide(play, battle, sheet, result, bool(losses))
    if decided is None:
        play.questions.append(_question(name, sheet, result))
        return None
    play.announce(decided)
    forget_postponement(play, battle.name)
    if reckoning:
        play.announce(reckoning.told)
        play.tell_privately(reckoning.reckoned, *sheet.powers)
        losses = losses if result.no_losses else reckoning.losses | losses
    unplayed = () if losses else decided.conceded
    showings = tuple(map(_showing, sheet.sides))
    fought = BattleFought(battle, decided.winner, decided.settled, unplayed, showings, sheet)
    play.tell_privately(fought, *sheet.powers)
    if losses:
        take_losses(play, sheet, decided.winner, losses)
    make_rulings(play, lines, name)
    return Verdict(decided.winner, decided.conceded)


def _question(name: str, sheet: BattleSheet, so_far: BattleResult) -> BattleQuestion:
    """The question, which says what is still wanting after the answer so far."""
    standing = [side.power for side in _standing(sheet, so_far)]
    if so_far.outcome:
        a_troop = next((troop.id for side in sheet.sides for troop in side.army.troops), "")
        prompt = (
            f"'{so_far}' is noted, but a game played needs its losses. Add lines such as "
            f"'loss {sheet.name} {a_troop}: 1 hit', or end the result with ', no losses'."
        )
    else:
        prompt = f"Who won the battle of {sheet.name}: {' or '.join(standing)}?"
    conceded = so_far.conceded
    answers = [
        BattleResult(name, "dice", None, conceded),
        BattleResult(name, "strength", None, conceded),
        *(BattleResult(name, "wins", power, conceded, no_losses=True) for power in standing),
        BattleResult(name, "draw", None, conceded, no_losses=True),
        *(BattleResult(name, None, None, (*conceded, power)) for power in standing),
        BattleResult(name, "auto", None, conceded),
        *[BattleResult(name, "postponed")] * (not conceded),
    ]
    choices = tuple(answer.body() for answer in answers)
    return BattleQuestion(
        name=name, prompt=prompt, rule=SECTION, choices=choices, open_ended=True, about=sheet
    )


def _standing(sheet: BattleSheet, result: BattleResult) -> list[Host]:
    """The sides that have not conceded, as an army with no troops does."""
    return [side for side in sheet.sides if side.army.troops and side.power not in result.conceded]


def _result(name: str, sheet: BattleSheet, lines: list[GmLine]) -> BattleResult:
    """The last result given, if it can stand; with none, one that says nothing."""
    for index, line in reversed(list(enumerate(lines))):
        if isinstance(line.entry, BattleResult):
            result = _with_concessions(sheet, line.entry, lines[:index])
            _check(sheet, line, result, lines)
            return result
    return BattleResult(name, None)


def _with_concessions(
    sheet: BattleSheet, result: BattleResult, above: list[GmLine]
) -> BattleResult:
    """A concession that left the battle going on still holds when the rest of it is answered."""
    earlier = (
        power
        for line in above
        if isinstance(line.entry, BattleResult)
        and not line.entry.outcome
        and len(_standing(sheet, line.entry)) > 1
        for power in line.entry.conceded
        if power != result.winner and power in (side.power for side in sheet.sides)
    )
    return replace(result, conceded=tuple(dict.fromkeys((*earlier, *result.conceded))))


def _check_rulings(lines: list[GmLine]) -> None:
    for line in lines:
        if isinstance(line.entry, Ruling) and line.entry.MOVES_UNITS:
            remedy = f"Write 'after {line.entry.body()}', naming units where they end the turn."
            reject(line, "units cannot come or go while they are on the march.", remedy)


def check_loss_lines(play: TurnContext) -> None:
    """Losses under a name that has neither a battle nor a result are a slip, not to be sealed."""
    fought = [event.battle.name for event in play.happened(BattleDecided)]
    given = {x.entry.name for x in play.answers.lines if isinstance(x.entry, BattleResult)}
    for line, stale in play.answers.unused() if fought else ():
        if isinstance(line.entry, Loss) and not stale and line.entry.question not in given:
            what = f"there was no battle of {line.entry.battle}."
            reject(line, what, f"Name one of {', '.join(fought)}, or delete the line.")


def _check(sheet: BattleSheet, line: GmLine, result: BattleResult, every: list[GmLine]) -> None:
    above = every[: every.index(line)]
    sides = [side.power for side in sheet.sides]
    for power in filter(None, (result.winner, *result.conceded)):
        if power not in sides:
            what = f"{power} is no side in the battle of {sheet.name}."
            reject(line, what, f"Name one of {', '.join(sides)}.")
    standing = [side.power for side in _standing(sheet, result)]
    if result.winner and result.winner not in standing:
        why = "concedes" if result.winner in result.conceded else "has no troops"
        reject(line, f"{result.winner} {why}, and so cannot win.", "Correct the result.")
    if result.outcome == "draw" and len(standing) == 1:
        reject(line, f"only {standing[0]} is left in the field.", "Take out 'draw'.")
    earlier = {x.entry.subject: x.entry for x in above if isinstance(x.entry, Loss)}
    has_losses = any(isinstance(x.entry, Loss) for x in every)
    if result.outcome == "postponed" and (result.conceded or has_losses):
        what = "a postponed battle has no losses and no concession."
        reject(line, what, "Take out one or the other.")
    if result.no_losses and any(loss.hits or loss.fate for loss in earlier.values()):
        what = "it says 'no losses', but there are loss lines above it."
        reject(line, what, "Take out either those lines or the words 'no losses'.")


def _decide(
    play: TurnContext, battle: Battle, sheet: BattleSheet, result: BattleResult, losses_given: bool
) -> tuple[BattleDecided | None, Reckoning | None]:
    standing = _standing(sheet, result)
    conceded = tuple(side.power for side in sheet.sides if side not in standing)
    if len(standing) < 2:
        winner = standing[0].power if standing else None
        return BattleDecided(battle, winner, "concession", conceded), None
    match result.outcome or play.settings.battles:
        case "dice":
            winner, scores = by_dice(play, battle.name, standing)
            return BattleDecided(battle, winner, "dice", conceded, scores), None
        case "strength":
            winner, scores = by_board_strength(standing)
            return BattleDecided(battle, winner, "strength", conceded, scores), None
        case "auto":
            reckoning = by_auto(play, sheet, standing)
            return BattleDecided(battle, reckoning.winner, "auto", conceded), reckoning
        case "wins" | "draw" if losses_given or result.no_losses:
            return BattleDecided(battle, result.winner, "tabletop", conceded), None
    return None, None


def _commander(side: Host) -> str:
    return next((general.name for general in side.army.generals if general.commands), "")


def _showing(side: Host) -> Showing:
    forces, power = side.forces, side.power
    leaders = [general.id for force in forces if force.power == power for general in force.generals]
    skills = {skill for force in forces for troop in force.troops for skill in troop.skills}
    return Showing(power, tuple(leaders), tuple(sorted(skills)))


RULE = Rule(questions=[BattleQuestion], answers=[BattleResult])
