"""The lists of steps, and the steps that a house rule may put its own before or after."""

from italianwars.rules.armies.garrisons import detach_garrisons
from italianwars.rules.armies.muster import muster_forces
from italianwars.rules.armies.sieges import press_sieges
from italianwars.rules.battles.battle import check_loss_lines
from italianwars.rules.battles.losses import remove_broken_units
from italianwars.rules.bribes import offer_bribes
from italianwars.rules.cards.hands import cut_hands, deal_new_cards
from italianwars.rules.cards.innovations import (
    bring_in_innovations,
    learn_from_defeat,
    set_opening_innovations,
)
from italianwars.rules.cards.playing import play_cards
from italianwars.rules.cards.prodigies import pay_prodigies
from italianwars.rules.chivalry import award_orders
from italianwars.rules.church.absolution import call_councils
from italianwars.rules.church.causes import note_attacks
from italianwars.rules.church.excommunication import judge_excommunications
from italianwars.rules.control import settle_conquests, settle_control
from italianwars.rules.disasters import relieve_famine, spread_famine, spread_plague, starve
from italianwars.rules.elimination import eliminate_powers
from italianwars.rules.hiring import end_contracts, hold_auction
from italianwars.rules.income import collect_income
from italianwars.rules.loans import do_banking
from italianwars.rules.modifiers import lapse_modifiers
from italianwars.rules.movement.advance import move_and_fight
from italianwars.rules.movement.retreats import make_retreats
from italianwars.rules.movement.strategic import move_strategically
from italianwars.rules.plots.assassination import send_assassins
from italianwars.rules.plots.spying import send_spies
from italianwars.rules.rebellions import (
    free_provinces,
    pacify_rebellions,
    put_down_rebellions,
    raise_rebellions,
)
from italianwars.rules.rulings import rule_after, rule_before
from italianwars.rules.start import (
    lay_out_the_board,
    place_the_units,
    pledge_the_dice,
    seat_the_court,
    survey_walls,
)
from italianwars.rules.treaties import register_treaties
from italianwars.rules.turmoil import suffer_turmoil
from italianwars.rules.upkeep import keep_and_build
from italianwars.rules.victory import declare_the_result, see_if_the_game_ends
from italianwars.rules.walls import raise_walls
from italianwars.season.reading import read_returns, read_second_returns
from italianwars.season.steps import (
    new_year_steps,
    opening_steps,
    order_steps,
    season_steps,
    year_end_steps,
)
