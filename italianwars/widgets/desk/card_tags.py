"""Tagging a card that is written in prose, so that the program can carry it out."""

from contextlib import suppress
from functools import partial

from ipywidgets import DOMWidget, Dropdown

from italianwars.campaign.table_edits import tag_card
from italianwars.core.card_clauses import Target
from italianwars.core.card_phrases import example_of
from italianwars.core.cards import Card, Effect, targets_for
from italianwars.game_data.club.prose_cards import CardTag
from italianwars.game_data.club.suggestions import suggested
from italianwars.widgets.common import box, column, row, styled, text
from italianwars.widgets.desk.frame import Desk, heading
from italianwars.widgets.desk.state import TABLES

_AS_NEEDED = "what its effects need"


class TagForm:
    """A card that has no effects starts with those that its text suggests."""

    def __init__(self, card: Card) -> None:
        self.card = card
        self.suggestions = suggested(card) if card.is_bare else []
        effects = self.suggestions if card.is_bare else map(str, card.effects)
        self.effects = box(" | ".join(effects), "Pick from the list, then change the figures")
        self.requires = box(" | ".join(map(str, card.requires)), "Such as: player is Venice")
        targets = {_AS_NEEDED: ""} | {each.text: each.value for each in Target if each}
        self.target = Dropdown(options=targets, value=card.target.value)
        phrases = sorted(map(example_of, Effect.kinds()))
        self.pick = Dropdown(options={"Add an effect…": ""} | {x: x for x in phrases})
        self.pick.observe(self._picked, "value")
        fields = {
            "Effects": self.effects,
            "": self.pick,
            "Played on": self.target,
            "Only if": self.requires,
        }
        rows = (row(text(label, "value"), styled(x, "grow")) for label, x in fields.items())
        self.widget = column(*rows, classes="tight")

    def tag(self) -> CardTag:
        target = self.target.value
        with suppress(ValueError):  # tagging the card says what is wrong
            effects = [Effect.parse(each) for each in self.effects.value.split("|")]
            target = target or next((each.value for each in targets_for(effects)), "")
        return CardTag(
            self.card.id, target, self.requires.value.strip(), self.effects.value.strip()
        )

    def _picked(self, _: object) -> None:
        if self.pick.value:
            self.effects.value = " | ".join(filter(None, (self.effects.value, self.pick.value)))
            self.pick.value = ""


def tagging_card(desk: Desk) -> DOMWidget:
    cards = desk.seen.game.tables.cards
    if not cards:
        return column()
    bare = [number for number, card in cards.items() if card.is_bare]
    card = cards.get(desk.card) or cards[next(iter(bare or cards))]
    form = desk.kept(("tag", card), partial(TagForm, card))
    names = [(f"{n} {x.title}" + " (prose only)" * x.is_bare, n) for n, x in cards.items()]
    pick = styled(Dropdown(options=names, value=card.id), "wide")

    def look_at() -> None:
        desk.card = pick.value
        desk.show(TABLES)

    def confirm() -> None:
        with desk.folder.locked():
            tag_card(desk.folder.data, desk.seen.game.tables, form.tag())
        desk.card = next((number for number in bare if number > card.id), card.id)
        desk.draw()
        desk.page.say(f"Card {card.id}: {desk.seen.game.tables.cards[card.id].rules}")

    desk.page.watch(pick, look_at)
    hint = "Suggested from its text. Nothing counts until you confirm it." * bool(form.suggestions)
    return column(
        heading("Cards", f"{len(bare)} of {len(cards)} are only prose"),
        pick,
        text(card.text),
        form.widget,
        row(text(hint, "small grow"), desk.button("Confirm the tags", confirm, "primary")),
        classes="card",
    )
