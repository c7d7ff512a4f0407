"""A whole game in an evening, on any board, after the game *Age of Industry*."""

from italianwars.house_rules.quick_game import advice, growth, showing, war
from italianwars.house_rules.quick_game.figures import FIGURES, NAME
from italianwars.plugin import HouseRule, Retreat, adding, after, around, hooks, instead, steps

_ORDERS = [growth.vet_orders, steps.move_and_fight, steps.make_retreats]
_GROWTH = [growth.take_cities, growth.grow_or_decline, growth.see_if_the_evening_ends]

RULE = HouseRule(
    name=NAME,
    summary="A whole game in an evening: armies, cities and dice, and nothing else.",
    alone=True,
    settings={
        "battles": "dice",
        "cards": False,
        "famine": False,
        "plague": False,
        "opening_income": False,
        "public_treasuries": False,
        "spring_returns": 1,
    },
    tables=(FIGURES,),
    only_tables=("areas", "borders", "start-1494"),
    adjustments=(
        around(steps.opening_steps, lambda usual, game: [growth.set_out_armies]),
        around(steps.order_steps, lambda usual, /, game, *, second_returns=False: [*_ORDERS]),
        around(steps.year_end_steps, lambda usual, game: []),
        instead(steps.season_steps, steps.starve),
        after(steps.season_steps, steps.make_retreats, *_GROWTH),
        around(hooks.board_of, war.open_board),
        around(hooks.impossible, war.impossible),
        around(hooks.advance_choices, war.advances),
        around(hooks.support_choices, war.supports),
        around(hooks.marches, lambda usual, game, state, unit, passage: {}),
        around(hooks.fight, war.fight),
        around(hooks.victory_points, lambda usual, game, state: growth.scores(game, state)),
        adding(hooks.order_syntax, lambda game: showing.ORDERS),
        around(
            hooks.offered_orders,
            lambda usual, game: [Retreat, growth.BuildFirst, growth.DisbandFirst],
        ),
        around(hooks.desk_forms, showing.desk_forms),
        around(hooks.is_plain, lambda usual, game: True),
        around(hooks.clock, showing.clock),
        adding(hooks.listings, showing.listings),
        around(hooks.follow_style, advice.follow_style),
    ),
)
