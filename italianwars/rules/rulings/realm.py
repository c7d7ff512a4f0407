"""Rulings on the board, the treasuries and the course of the game."""

from msgspec.structs import replace

from italianwars.model.card_clauses import BY_RULE
from italianwars.model.card_phrases import MODIFIERS
from italianwars.model.gm import realm as ruled
from italianwars.model.money import money
from italianwars.model.state import Loan, Modifier
from italianwars.model.units import AUTONOMOUS, KIND_NAMES, Piece
from italianwars.rules.armies.fortification import HIGHEST_WALLS
from italianwars.rules.armies.muster import raise_unit
from italianwars.rules.play import TurnContext
from italianwars.rules.realm import control, disasters, elimination, rebellions, victory
from italianwars.rules.realm.holdings import destroy
from italianwars.rules.rulings.carry_out import InvalidRuling, carry_out, must_be_playing, owned

BY_RULING = "the GM's ruling"


@carry_out.register
def _adjust(ruling: ruled.Adjust, play: TurnContext) -> None:
    must_be_playing(play, ruling.power)
    held = play.state.balance(ruling.power)
    if ruling.currency == "florins" and held + ruling.amount < 0:
        raise InvalidRuling(f"{ruling.power} has only {money(held)}.", "Take no more than that.")
    hidden = ruling.secret and ruling.currency != "florins"  # all read the prestige records
    reason = BY_RULING if hidden else ruling.reason or BY_RULING
    play.credit(ruling.power, ruling.amount, "Rulings", reason, ruling.currency)


@carry_out.register
def _place(ruling: ruled.Place, play: TurnContext) -> None:
    if ruling.power != AUTONOMOUS:
        must_be_playing(play, ruling.power)
    elif ruling.unit.kind != "G":
        raise InvalidRuling("only a garrison can be autonomous.", "Name a power, or write G.")
    _must_have_room(play, ruling.unit)
    play.state.put(raise_unit(play, ruling.power, ruling.unit.kind, ruling.unit.area))


@carry_out.register
def _remove(ruling: ruled.Remove, play: TurnContext) -> None:
    destroy(play.state, owned(play, ruling.power, ruling.unit))


@carry_out.register
def _shift(ruling: ruled.Shift, play: TurnContext) -> None:
    unit = owned(play, ruling.power, ruling.unit)
    _must_have_room(play, Piece(unit.kind, ruling.to))
    destroy(play.state, unit)
    play.state.put(replace(unit, area=ruling.to, siege=0))


@carry_out.register
def _control(ruling: ruled.Control, play: TurnContext) -> None:
    _must_be_a_province(play, ruling.area)
    if ruling.power:
        must_be_playing(play, ruling.power)
    control.hand_over(play, ruling.area, ruling.power)


@carry_out.register
def _walls(ruling: ruled.Walls, play: TurnContext) -> None:
    if not play.board.areas[ruling.area].fortified:
        raise InvalidRuling(f"{ruling.area} has no fortified city.", "Name one that has.")
    if not 1 <= ruling.level <= HIGHEST_WALLS:
        raise InvalidRuling("walls have no such level.", f"Give one from 1 to {HIGHEST_WALLS}.")
    play.state.walls[ruling.area] = ruling.level


@carry_out.register
def _famine(ruling: ruled.SetFamine, play: TurnContext) -> None:
    _must_be_a_province(play, ruling.area)
    if ruling.present:
        play.state.famine.add(ruling.area)
    else:
        disasters.end_famine(play, ruling.area)


@carry_out.register
def _rebellion(ruling: ruled.SetRebellion, play: TurnContext) -> None:
    if not ruling.present:
        rebellions.end_rebellion(play, ruling.area, "the GM so ruled")
    elif reason := rebellions.cannot_rise(play.game, play.state, ruling.area):
        raise InvalidRuling(f"{reason}.", "Name another province, or delete the line.")
    else:
        rebellions.rise(play, ruling.area, BY_RULING)


@carry_out.register
def _debt(ruling: ruled.SetDebt, play: TurnContext) -> None:
    must_be_playing(play, ruling.power)
    if ruling.florins and not ruling.due:
        raise InvalidRuling("a debt needs a date.", f"Add one, such as 'due {play.turn}'.")
    play.state.loans = [
        loan
        for loan in play.state.loans
        if loan.power != ruling.power or ruling.due not in (None, loan.due)
    ]
    if ruling.florins and ruling.due:
        play.state.loans.append(Loan(ruling.power, ruling.florins, 0, ruling.florins, ruling.due))


@carry_out.register
def _default(ruling: ruled.SetDefault, play: TurnContext) -> None:
    must_be_playing(play, ruling.power)
    (play.state.defaulters.add if ruling.barred else play.state.defaulters.discard)(ruling.power)


@carry_out.register
def _conquest(ruling: ruled.SetConquest, play: TurnContext) -> None:
    if ruling.conqueror:
        must_be_playing(play, ruling.conqueror)
    if ruling.country == ruling.conqueror:
        raise InvalidRuling("no power conquers itself.", "Write 'nobody' to free a country.")
    control.set_conqueror(play, ruling.country, ruling.conqueror)


@carry_out.register
def _eliminated(ruling: ruled.SetEliminated, play: TurnContext) -> None:
    state = play.state
    if ruling.out:
        must_be_playing(play, ruling.power)
        elimination.eliminate(play, ruling.power)
    elif ruling.power not in state.eliminated:
        raise InvalidRuling(f"{ruling.power} has not been eliminated.", "Delete the line.")
    else:
        state.eliminated.remove(ruling.power)
        state.powers = [name for name in play.tables.start if name in (*state.powers, ruling.power)]


@carry_out.register
def _modifier(ruling: ruled.SetModifier, play: TurnContext) -> None:
    must_be_playing(play, ruling.power)
    known = sorted({*MODIFIERS, *(on for on, _, _ in BY_RULE.values())})
    if ruling.on not in known:
        raise InvalidRuling(
            f"no rule looks for '{ruling.on}'.", f"Name one of: {', '.join(known)}."
        )
    replaced = play.state.modifiers_on(ruling.power, ruling.on)
    play.state.modifiers = [each for each in play.state.modifiers if each not in replaced]
    if ruling.amount:
        label = BY_RULING if ruling.secret else ruling.reason or BY_RULING
        play.state.modifiers.append(
            Modifier(ruling.power, ruling.on, ruling.amount, label, "ruling")
        )


@carry_out.register
def _end_game(ruling: ruled.EndGame, play: TurnContext) -> None:
    victory.end_game(play, "the GM has called it")


@carry_out.register
def _reopen(ruling: ruled.Reopen, play: TurnContext) -> None:
    """It changes no state: the campaign counts these lines, and the turn publishes them."""


def _must_have_room(play: TurnContext, piece: Piece) -> None:
    if not play.board.can_hold(piece.kind, piece.area):
        what = f"no {KIND_NAMES[piece.kind]} can stand in {piece.area}."
        raise InvalidRuling(what, "Name another area, or another kind of unit.")
    if there := play.state.place_of(piece.kind).get(piece.area):
        raise InvalidRuling(
            f"{there} is there.", f"Write 'remove {there.power}: {there}' above it."
        )
    if piece.kind == "G" and play.state.rebels_hold_city(piece.area):
        raise InvalidRuling(
            "rebels hold the city.", f"Write 'rebellion {piece.area}: no' above it."
        )


def _must_be_a_province(play: TurnContext, area: str) -> None:
    if not play.board.areas[area].is_province:
        raise InvalidRuling(f"{area} is a sea.", "Name a province.")
