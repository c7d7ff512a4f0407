"""What each starter card really yields, and how the powers fare, when the automa plays them all.

python benchmarks/balance.py [--games N] [--data FOLDER]
"""

import argparse
from collections import Counter, defaultdict
from pathlib import Path
from statistics import mean

from italianwars.automa.games import play_campaign
from italianwars.bundled import bundled
from italianwars.core.cards import CardName
from italianwars.core.dice import Dice
from italianwars.core.game import Game
from italianwars.core.money import DUCAT
from italianwars.core.outcome import Sealed
from italianwars.core.settings import Settings
from italianwars.core.state import State
from italianwars.game_data import load_tables
from italianwars.rules.cards.playing import CardPlayed
from italianwars.rules.succession import RulerDied
from italianwars.rules.victory import victory_points

YEARS, SHOWN = 10, 8


class Yields:
    """By card: its plays, and all that it posted to the powers, for as long as it lasted."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.cards = {str(CardName(x.id, x.title)): x.id for x in game.tables.cards.values()}
        self.plays: Counter[int] = Counter()
        self.posted: dict[str, Counter[int]] = defaultdict(Counter)
        self.deaths: Counter[str] = Counter()

    def note(self, sealed: Sealed) -> None:
        self.plays.update(x.card.id for x in sealed.events if isinstance(x, CardPlayed))
        self.deaths.update(x.cause for x in sealed.events if isinstance(x, RulerDied))
        powers = self.game.tables.start
        for posting in sealed.postings:
            if card := self.cards.get(posting.reason):
                sign = (posting.sink in powers) - (posting.source in powers)
                self.posted[posting.currency][card] += sign * posting.amount

    def show(self, currency: str, unit: int, games: int) -> None:
        each = {card: self.posted[currency][card] / n / unit for card, n in self.plays.items()}
        print(f"\nMost {currency} for one play")
        for card in sorted(each, key=lambda card: -abs(each[card]))[:SHOWN]:
            title, plays = self.game.tables.cards[card].title, self.plays[card] / games
            print(f"{card:>5} {title:<40}{each[card]:+7.1f}   played {plays:.1f} times a game")


def show_powers(game: Game, ends: list[State]) -> None:
    scores = [victory_points(game, state) for state in ends]
    print(f"{'':<17}{'points':>8}{'wins':>6}{'alive':>7}{'defaults':>10}")
    for power in scores[0]:
        wins = sum(each[power] == max(each.values()) for each in scores)
        alive = sum(power in state.powers for state in ends)
        defaults = sum(power in state.defaulters for state in ends)
        print(f"{power:<17}{mean(x[power] for x in scores):8.1f}{wins:6}{alive:7}{defaults:10}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=40)
    parser.add_argument("--data", type=Path, default=bundled("data"))
    options = parser.parse_args()
    game, games = Game(load_tables(options.data), Settings(battles="dice")), options.games
    yields, ends = Yields(game), []
    for seed in range(games):
        for sealed in play_campaign(game, "automa", Dice(seed.to_bytes(32)), YEARS):
            yields.note(sealed)
        ends.append(sealed.state)
    show_powers(game, ends)
    leads = [max(state.balances["prestige"].values()) for state in ends]
    print(f"\nThe highest prestige at the end: {mean(leads):.1f}")
    yields.show("prestige", 1, games)
    yields.show("florins", DUCAT, games)
    print("\nRulers dead in a game:", {why: n / games for why, n in yields.deaths.items()})
    print("Plays in a game:", {card: yields.plays[card] / games for card in range(132, 138)})
    print("Never played:", [card for card in game.tables.cards if not yields.plays[card]])


if __name__ == "__main__":
    main()
