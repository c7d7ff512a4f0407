"""Set the papers of campaigns that stand-ins play, waiting turns too, to find any that fails.

Usage: python benchmarks/papers.py [FIRST_SEED] [CAMPAIGNS]
"""

import sys
from random import Random

from italianwars.automa import write_returns
from italianwars.automa.games import play_turn
from italianwars.bundled import bundled
from italianwars.campaign.results import START, Results
from italianwars.core.dice import Dice
from italianwars.core.outcome import Outcome, Waiting
from italianwars.core.settings import Settings
from italianwars.game_data import load_game
from italianwars.papers.carried import Carried, carry
from italianwars.papers.edition import Edition, papers
from italianwars.papers.turn_map import draw_turn_map
from italianwars.plots.map import map_png
from italianwars.season import resolve, set_up

YEARS = 8
SHARE = 0.2  # of the turns, whose papers are set
RULES = ((), ("pillage", "sea-war", "towns"), (), ("quick-game",))


def campaign(seed: int) -> int:
    """How many editions were set."""
    random, dice, editions = Random(seed), Dice(seed.to_bytes(32)), 0
    rules = RULES[seed % len(RULES)]
    game = load_game(bundled("data"), Settings(house_rules=rules, last_year=1493 + YEARS))
    opening = set_up(game, dice)
    state, carried = opening.state, carry(Carried(), Results.of(START, game, opening))
    styles = {power: random.choice(("automa", "random")) for power in state.powers}
    while not state.over:
        sealed = play_turn(game, state, styles, dice)
        shown: list[Outcome] = []
        if sealed.state.over or random.random() < SHARE:
            sent = [x for p in state.powers for x in write_returns(game, state, p, styles[p], dice)]
            first = resolve(game, state, sent, "", dice)
            shown = [first, sealed] if isinstance(first, Waiting) else [sealed]
        for outcome in shown:
            past = carry(carried, Results.of(outcome.turn.slug, game, outcome))
            papers(
                Edition(
                    "A trial",
                    game,
                    outcome,
                    past,
                    lambda x: draw_turn_map(x, None, map_png(x, width=400)),
                )
            )
        editions += len(shown)
        state, carried = sealed.state, carry(carried, Results.of(sealed.turn.slug, game, sealed))
    return editions


def main(first: int = 0, campaigns: int = 12) -> None:
    editions = sum(map(campaign, range(first, first + campaigns)))
    print(f"{campaigns} campaigns, {editions} editions of the papers, no fault")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
