"""Townsmen, new towns, the Po and the conclave, after the game *Welf und Staufer*."""

from italianwars.house_rules.towns import advice, conclave, founding, roads, showing, townsmen
from italianwars.house_rules.towns.state import BRIDGES, FIGURES, NAME, PART
from italianwars.plugin import HouseRule, adding, after, around, hooks, steps

RULE = HouseRule(
    name=NAME,
    summary="Townsmen fight, towns are founded, the Po needs a bridge, and cardinals vote.",
    orders=[founding.FoundTown, founding.WallTown, townsmen.RaiseTownsmen],
    rulings=[founding.SetTown, townsmen.SetTownsmen],
    questions=[conclave.ConclaveQuestion],
    tables=(FIGURES, BRIDGES),
    part=PART,
    adjustments=(
        after(steps.order_steps, steps.raise_walls, townsmen.raise_townsmen, founding.found_towns),
        after(
            steps.season_steps, steps.rule_after, townsmen.dismiss_townsmen, conclave.hold_conclave
        ),
        around(hooks.board_of, founding.with_towns),
        around(hooks.draw_sheet, townsmen.with_townsmen),
        around(hooks.take_losses, townsmen.count_the_fallen),
        around(hooks.impossible, roads.impossible),
        around(hooks.veto, roads.veto),
        around(hooks.refuges, roads.refuges),
        around(hooks.advance_choices, roads.advances),
        around(hooks.support_choices, roads.supports),
        around(hooks.marches, roads.marches),
        around(hooks.follow, roads.follow),
        adding(hooks.marks, showing.marks),
        adding(hooks.listings, showing.listings),
        around(hooks.follow_style, advice.follow_style),
        around(hooks.answer, advice.answer),
    ),
)
