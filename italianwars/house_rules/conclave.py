"""The conclave of the rule `towns`, for a club that wants no more of it."""

from typing import Annotated

from msgspec import Meta, Struct

from italianwars.house_rules.towns import advice
from italianwars.house_rules.towns.conclave import ConclaveHeld, ConclaveQuestion, elect
from italianwars.plugin import Figures, HouseRule, TurnContext, after, around, hooks, steps

NAME = "conclave"


class ConclaveFigures(Struct, frozen=True):
    conclave_powers: Annotated[int, Meta(ge=1, le=99)]


class CardinalsVoted(ConclaveHeld, frozen=True):
    RULE = NAME


FIGURES = Figures(NAME, ConclaveFigures)


def hold_conclave(play: TurnContext) -> None:
    elect(play, FIGURES.of(play.game).conclave_powers, CardinalsVoted)


RULE = HouseRule(
    name=NAME,
    summary="When a Pope dies the cardinals vote, and the winner is the Pope Influencer.",
    questions=[ConclaveQuestion],
    tables=(FIGURES,),
    conflicts=("towns",),
    adjustments=(
        after(steps.season_steps, steps.rule_after, hold_conclave),
        around(hooks.answer, advice.answer),
    ),
)
