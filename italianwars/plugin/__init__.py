"""All that a house rule imports, with `hooks` and `steps`. Every name here is public."""

from msgspec import Struct

from italianwars.automa.geography import distances
from italianwars.automa.plan import Plan
from italianwars.core.battles import Battle, Side, Verdict
from italianwars.core.board import Area, Board, Border
from italianwars.core.calendar import FIRST_TURN
from italianwars.core.cards import Act, Card, CardName, Effect
from italianwars.core.dice import Roll
from italianwars.core.english import counted, listed, whose
from italianwars.core.events import Event, Topic
from italianwars.core.forces import Terms, total
from italianwars.core.forms import Form, NoChoice, Option
from italianwars.core.game import Game, board_of
from italianwars.core.gm import DeskForm, InvalidRuling, Ruling, RulingForm
from italianwars.core.hooks import Usual, adding, around
from italianwars.core.money import CURRENCIES, Florins, money
from italianwars.core.orders import Order, Phase, Refusal, Situation, first_refusal
from italianwars.core.questions import Question
from italianwars.core.rule import Figures, HouseRule, Rows, StatePart, public
from italianwars.core.scenario import PAPACY, Count
from italianwars.core.sheets import BattleSheet, Force, Host, Reinforcement
from italianwars.core.state import Modifier, State
from italianwars.core.tables import Tables
from italianwars.core.turn import Step, TurnContext, reject, standing_orders
from italianwars.core.units import AUTONOMOUS, Piece, Troop, Unit
from italianwars.core.written import Syntax
from italianwars.notation.headings import power_named
from italianwars.plugin import hooks, steps
from italianwars.rules.armies.garrisons import GarrisonFormed
from italianwars.rules.armies.new_units import raise_unit
from italianwars.rules.armies.rosters import MILITIA, enrol
from italianwars.rules.battles.events import BattleCalled, BattleDecided
from italianwars.rules.battles.losses import Loss, casualty
from italianwars.rules.battles.quick import by_dice
from italianwars.rules.battles.sheet import draw_sheet
from italianwars.rules.bribes import MAJOR_CITY, BribeTaken
from italianwars.rules.cards.effects import take_effect
from italianwars.rules.cards.hands import CardsReturned
from italianwars.rules.cards.lasting import card_name
from italianwars.rules.cards.legality import act_of, card_hindrance, card_targets
from italianwars.rules.cards.playing import CardPlayed
from italianwars.rules.cards.prodigies import Devises
from italianwars.rules.elimination import eliminate
from italianwars.rules.holdings import destroy, is_besieged
from italianwars.rules.loans import debt
from italianwars.rules.movement.choices import order_choices
from italianwars.rules.movement.events import Dislodged, OrderResult, Reason
from italianwars.rules.movement.orders import Advance, Hold, UnitOrder, no_such_unit, out_of_reach
from italianwars.rules.movement.plan import aim
from italianwars.rules.movement.retreats import Retreat
from italianwars.rules.movement.strait import Allow, Passage
from italianwars.rules.movement.strategic import (
    MarchPath,
    MovedStrategically,
    Strategic,
    marches,
    may_step,
)
from italianwars.rules.movement.supports import Support, SupportPower
from italianwars.rules.rulings import must_be_playing, owned
from italianwars.rules.start import powers_in_play, survey_walls
from italianwars.rules.succession import RulerDied, RulerDies
from italianwars.rules.treaties import MarriesInSecret
from italianwars.rules.upkeep import Build, Disband, pays_upkeep, unit_price
from italianwars.rules.victory import end_game, victory_points
from italianwars.rules.walls import interference
from italianwars.season.steps import after, before, instead
from italianwars.views.house import Clock, Listing, OrderChoices
from italianwars.views.scene import Arrow, Mark, Scene
