"""The functions that a house rule may wrap, by `around` or `adding`."""

from italianwars.automa.questions import answer
from italianwars.automa.styles import advise, follow_style
from italianwars.core.game import board_of
from italianwars.rules.battles.battle import fight
from italianwars.rules.battles.losses import take_losses
from italianwars.rules.battles.sheet import draw_sheet
from italianwars.rules.cards.hands import out_of_deck
from italianwars.rules.income import city_pays
from italianwars.rules.movement.advance import veto
from italianwars.rules.movement.orders import advance_choices, impossible
from italianwars.rules.movement.retreats import refuges
from italianwars.rules.movement.strategic import follow, marches
from italianwars.rules.movement.supports import support_choices
from italianwars.rules.rulebook import offered_orders, order_syntax, question_words, ruling_syntax
from italianwars.rules.upkeep import keep_price
from italianwars.rules.victory import victory_points
from italianwars.views.forms.filling import desk_forms
from italianwars.views.house import clock, is_plain, listings, marks, menus
from italianwars.views.scenes import events_scene
