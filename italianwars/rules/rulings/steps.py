"""The steps at which rulings are made. Importing the topics registers their rulings."""

from italianwars.model.gm import AFTER, BEFORE, Ruling
from italianwars.rules.play import TurnContext
from italianwars.rules.rulings import armies, cards, court, realm  # noqa: F401
from italianwars.rules.rulings.carry_out import make_rulings


def rule_before(play: TurnContext) -> None:
    make_rulings(play, play.answers.lines, BEFORE)


def rule_after(play: TurnContext) -> None:
    make_rulings(play, play.answers.lines, AFTER)


def rule_on_answers(play: TurnContext) -> None:
    """At a step's end, make the rulings in answer to its questions that it has not made itself."""
    for line in play.answers.rulings_due():
        if isinstance(line.entry, Ruling):
            make_rulings(play, [line], line.entry.when)
