"""The order of a turn."""

from collections.abc import Callable
from functools import wraps

from italianwars.core.calendar import Turn
from italianwars.core.game import Game
from italianwars.core.hooks import Adjustment, around, hook
from italianwars.core.turn import Step, TurnContext
from italianwars.rules import (
    bribes,
    chivalry,
    control,
    disasters,
    elimination,
    hiring,
    income,
    modifiers,
    press,
    rebellions,
    start,
    treaties,
    turmoil,
    upkeep,
    victory,
)
from italianwars.rules.armies import garrisons, muster, sieges
from italianwars.rules.battles import battle, losses
from italianwars.rules.cards import hands, innovations, playing, prodigies
from italianwars.rules.church import causes, excommunication
from italianwars.rules.church.absolution import call_councils
from italianwars.rules.loans import do_banking
from italianwars.rules.movement import advance, retreats, strategic
from italianwars.rules.plots import assassination, spying
from italianwars.rules.rulings import rule_after, rule_before
from italianwars.rules.start import seat_the_court
from italianwars.rules.walls import raise_walls
from italianwars.season import reading


@hook
def opening_steps(game: Game) -> list[Step]:
    """What is done once, before Spring 1494."""
    return [
        start.lay_out_the_board,
        seat_the_court,
        innovations.set_opening_innovations,
        start.place_the_units,
        *_if(game.settings.opening_income, income.collect_income),
        *_if(game.settings.cards, hands.deal_new_cards),
    ]


@hook
def season_steps(game: Game, turn: Turn) -> list[Step]:
    """The steps of one turn, in order."""
    settings = game.settings
    return [
        *_if(turn == game.tables.first_turn, start.pledge_the_dice),
        start.survey_walls,
        rule_before,
        reading.read_returns,
        *order_steps(game, second_returns=settings.has_two_returns(turn)),
        *_if(turn.is_spring, disasters.starve),
        *_if(turn.is_spring and settings.plague, disasters.spread_plague),
        *_if(turn.ends_year(settings.seasons), *year_end_steps(game)),
        modifiers.lapse_modifiers,
        rule_after,
        victory.declare_the_result,
    ]


@hook
def order_steps(game: Game, *, second_returns: bool = False) -> list[Step]:
    """The steps that carry out what the Returns say."""
    return [
        playing.play_cards,
        treaties.register_treaties,
        call_councils,
        do_banking,
        upkeep.keep_and_build,
        hiring.hold_auction,
        *_if(second_returns, reading.read_second_returns),
        muster.muster_forces,
        raise_walls,
        disasters.relieve_famine,
        rebellions.pacify_rebellions,
        rebellions.raise_rebellions,
        bribes.offer_bribes,
        spying.send_spies,
        assassination.send_assassins,
        turmoil.suffer_turmoil,
        advance.move_and_fight,
        battle.check_loss_lines,
        losses.remove_broken_units,
        causes.note_attacks,
        sieges.press_sieges,
        garrisons.detach_garrisons,
        rebellions.put_down_rebellions,
        retreats.make_retreats,
        strategic.move_strategically,
        rebellions.free_provinces,
        innovations.learn_from_defeat,
        excommunication.judge_excommunications,
        chivalry.award_orders,
        hands.cut_hands,
        press.print_press,
    ]


@hook
def year_end_steps(game: Game) -> list[Step]:
    """What follows the year's last turn."""
    return [
        control.settle_control,
        elimination.eliminate_powers,
        control.settle_conquests,
        victory.see_if_the_game_ends,
        innovations.bring_in_innovations,
        *map(_unless_over, new_year_steps(game)),
    ]


@hook
def new_year_steps(game: Game) -> list[Step]:
    """What makes ready for Spring, unless the game has ended."""
    return [
        *_if(game.settings.famine, disasters.spread_famine),
        income.collect_income,
        prodigies.pay_prodigies,
        hiring.end_contracts,
        *_if(game.settings.cards, hands.deal_new_cards),
    ]


def after(steps: Callable[..., list[Step]], anchor: Step, *new: Step) -> Adjustment:
    """A house rule's steps, after one of a list above. In a turn without that one, none run."""
    return instead(steps, anchor, anchor, *new)


def before(steps: Callable[..., list[Step]], anchor: Step, *new: Step) -> Adjustment:
    return instead(steps, anchor, *new, anchor)


def instead(steps: Callable[..., list[Step]], old: Step, *new: Step) -> Adjustment:
    """With nothing `new`, the step is taken out."""

    def spliced(usual: Callable[..., list[Step]], /, *at: object, **how: object) -> list[Step]:
        return [each for step in usual(*at, **how) for each in (new if step is old else (step,))]

    return around(steps, spliced)


def _unless_over(step: Step) -> Step:
    @wraps(step)
    def guarded(play: TurnContext) -> None:
        if not play.state.over:
            step(play)

    return guarded


def _if(wanted: bool, *steps: Step) -> tuple[Step, ...]:
    return steps if wanted else ()
