"""A card played while the turn waits, under the setting `late_cards` (§3.3.0.1.2)."""

from italianwars.core.gm import DeskForm, InvalidRuling, Ruling, RulingForm
from italianwars.core.rule import Rule
from italianwars.core.turn import TurnContext
from italianwars.core.written import Syntax
from italianwars.rules.cards import hands
from italianwars.rules.cards.legality import playable
from italianwars.rules.cards.playing import PlayCard, play_alone
from italianwars.rules.rulings import must_be_playing


def _ask(form: RulingForm) -> "LatePlay":
    power = form.power()
    legal = playable(form.game, form.state, power) if form.game.settings.late_cards else {}
    card = form.row("Card", (form.tables.cards[number] for number in legal))
    return LatePlay(power, card, form.among("On", {x or "nothing": x for x in legal[card]}))


def _make(power: str, card: int = 0, aimed: PlayCard | None = None) -> "LatePlay":
    return LatePlay(power, aimed.card, aimed.target) if aimed else LatePlay(power, card)


class LatePlay(Ruling, frozen=True):
    """With `late_cards`, play a power's card: before the battle that it answers, or "after"."""

    FORM = DeskForm("Cards: play one for a waiting player", _ask)
    SYNTAX = Syntax(
        "play for <power> (<card> | <aimed>)", example="play for France: 44 on Savoy", make=_make
    )
    IS_A_PLAY = True
    power: str
    card: int
    target: str | None = None

    def body(self) -> str:
        return f"play for {self.power}: {self.card}" + f" on {self.target}" * bool(self.target)

    def apply(self, play: TurnContext) -> None:
        if not play.settings.late_cards:
            what = "in this campaign a card is played only in a Return."
            raise InvalidRuling(what, "Set late_cards = true before the next turn.")
        must_be_playing(play, self.power)
        order = PlayCard(self.card, self.target)
        reason = hands.cannot_use(play, self.power, self.card)
        if reason := reason or order.check(play.game, play.state, self.power):
            raise InvalidRuling(f"{self.power} is told: {reason}.", "Take the line out.")
        effects = play.tables.cards[self.card].effects
        if self.when.startswith("battle ") and any(each.MOVES_UNITS for each in effects):
            what = "that card would change the units while they are on the march."
            raise InvalidRuling(what, f"Write 'after {self.body()}'.")
        play_alone(play, self.power, order)


RULE = Rule(rulings=[LatePlay])
