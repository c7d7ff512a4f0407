"""The GM's choices for a campaign."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from italianwars.core.calendar import Turn

MINOR_POWERS = ("Genoa", "Savoy", "Ferrara & Modena", "Sienna")
# Where the defaults depart from the club's text, what the text says.
AS_WRITTEN: dict[str, object] = {
    "support_lists": "asked",
    "least_prices": False,
    "publish_all": True,
    "late_cards": True,
    "gott_hilf_mir": "everyone",
    "banker_may_refuse": True,
}
FOR_PAPERS = ("paper", "club_tables")


class Settings(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """They are sealed with each turn. All but those `FOR_PAPERS` bear on the rules."""

    seasons: Literal[3, 4] = 4
    battles: Literal["tabletop", "dice", "strength", "auto"] = "tabletop"
    cards: bool = True
    famine: bool = True
    plague: bool = True
    minor_powers: tuple[str, ...] = MINOR_POWERS
    opening_income: bool = False
    spring_returns: Literal[1, 2] = 1
    public_treasuries: bool = False
    banker_keeps_interest: bool = False
    ends_on_conquest: Literal["all", "any"] = "all"
    last_year: Annotated[int, Meta(ge=1494, le=9999)] | None = None
    house_rules: tuple[str, ...] = ()
    support_lists: Literal["proposed", "asked"] = "proposed"
    least_prices: bool = True
    publish_all: bool = False
    late_cards: bool = False
    gott_hilf_mir: Literal["player", "everyone"] = "player"
    banker_may_refuse: bool = False
    paper: Literal["letter", "a4"] = "letter"
    club_tables: Annotated[int, Meta(ge=1, le=20)] = 2

    def has_two_returns(self, turn: Turn) -> bool:
        """Whether the turn takes builds and bids first, and army lists and orders after."""
        return turn.is_spring and self.spring_returns == 2
