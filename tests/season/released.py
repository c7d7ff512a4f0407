"""Seeded campaigns whose saved files must stay as the release wrote them.

Run this module in a release's checkout to print the digests of ``released.json``.
"""

import hashlib
import json
from random import Random

from italianwars.automa.games import play_turn
from italianwars.bundled import bundled
from italianwars.campaign.results import START, Results
from italianwars.core.dice import Dice
from italianwars.core.settings import Settings
from italianwars.game_data import load_game
from italianwars.season import set_up

YEARS = 4
CAMPAIGNS = {
    "plain": {},
    "two-returns": {"spring_returns": 2, "opening_income": True, "banker_keeps_interest": True},
    "by-strength": {"battles": "strength", "seasons": 3},
    "pillage": {"house_rules": ("pillage",)},
    "quick-game": {"house_rules": ("quick-game",)},
    "sea-war": {"house_rules": ("sea-war",)},
    "towns": {"house_rules": ("towns",)},
    "three-rules": {"house_rules": ("pillage", "sea-war", "towns"), "spring_returns": 2},
}
SAVED = ("state.json", "events.json", "postings.csv", "dice.json", "orders.json", "scores.json")


def turns(name, seed=0):
    """Each sealed turn, with its game and name."""
    random, dice = Random(f"{name} {seed}"), Dice(f"{name} {seed}".encode())
    game = load_game(bundled("data"), Settings(**CAMPAIGNS[name], last_year=1493 + YEARS))
    sealed = set_up(game, dice)
    styles = {power: random.choice(("automa", "random")) for power in sealed.state.powers}
    yield game, START, sealed
    while not sealed.state.over:
        sealed = play_turn(game, sealed.state, styles, dice)
        yield game, sealed.turn.slug, sealed


def digests(name, seed=0):
    found = {}
    for game, turn, sealed in turns(name, seed):
        files = Results.of(turn, game, sealed).files()
        found[turn] = hashlib.sha256(b"".join(files[x] for x in SAVED)).hexdigest()[:12]
    return found


if __name__ == "__main__":
    print(json.dumps({name: digests(name) for name in CAMPAIGNS}, indent=1))
