"""Those who prey on the convoys for a power: corsairs, and the Knights of Malta."""

from collections.abc import Iterable
from typing import Self

from msgspec.structs import replace

from italianwars.house_rules.sea_war.figures import (
    FIGURES,
    bases,
    must_be_among,
    navy_of,
    not_a_sea,
    open_seas,
    traffic,
)
from italianwars.house_rules.sea_war.state import (
    FALL,
    KNIGHTS,
    NAME,
    PART,
    SUMMER,
    Cruise,
    SeaEvent,
)
from italianwars.plugin import (
    DeskForm,
    Game,
    Option,
    Order,
    Piece,
    Roll,
    Ruling,
    Situation,
    State,
    Syntax,
    TurnContext,
    must_be_playing,
    standing_orders,
    whose,
)

OF_MALTA = "knights [of malta]"


class Sending(Order, frozen=True):
    RULE, LABEL = NAME, "Sea"

    sea: str

    @property
    def subject(self) -> None:
        """A power gives one such order."""

    @classmethod
    def candidates(cls, game: Game, state: State, power: str) -> Iterable[Self]:
        return map(cls, open_seas(game.tables.board))

    def option(self, at: Situation) -> Option[Order]:
        return Option(self, self.sea, traffic(at.game, self.sea), self.sea)


class SendCorsair(Sending, frozen=True):
    """Where a corsair goes, should one sail and be this power's to send."""

    MENU = TITLE = "Send a corsair"
    NOTE = "A rival's fleet there sends him home."
    SYNTAX = Syntax(
        "[send~] [a] (corsair~ | pirate~) [to | into | in | -] <sea:area>",
        example="corsair to Ionian Sea",
    )

    def __str__(self) -> str:
        return f"corsair to {self.sea}"

    def check(self, game: Game, state: State, power: str) -> str | None:
        if state.turn.season not in (SUMMER, FALL):
            return "corsairs sail only in Summer and Fall"
        if not corsairs_in_port(game, state):
            return "no corsair is in port and free to sail"
        if not may_send_corsair(game, state, power):
            return "corsairs are sent only by the powers lowest in prestige"
        return not_a_sea(game, self.sea)


class SendKnights(Sending, frozen=True):
    """Engage the Knights of Malta for the year, or move them if they are engaged already."""

    MENU, TITLE = "Send the Knights of Malta", "Send the Knights"
    NOTE = "They raid for the rest of the year."
    SYNTAX = Syntax(
        f"[send~ | hire] {OF_MALTA} [to | into | in | -] [raid~] <sea:area>",
        example="knights to Ionian Sea",
    )

    def __str__(self) -> str:
        return f"knights to {self.sea}"

    def check(self, game: Game, state: State, power: str) -> str | None:
        knights = PART.of(state).knights
        if not navy_of(game, power).christian:
            return f"{KNIGHTS} serve only a Christian power"
        if state.turn.season > FALL:
            return "the year's convoys are home"
        if knights and knights.power != power:
            return f"{KNIGHTS} raid for {knights.power} this year"
        return not_a_sea(game, self.sea)

    def option(self, at: Situation) -> Option[Order]:
        price = f", for {FIGURES.of(at.game).knights_prestige} prestige"
        return super().option(at)._replace(label=self.sea + price * (not PART.of(at.known).knights))


class CorsairRolled(SeaEvent, frozen=True):
    """With no `sea` he stayed in port."""

    base: str
    roll: Roll
    needed: int
    sea: str | None = None
    power: str | None = None

    def sentence(self) -> str:
        who, rolled = f"The corsair of {self.base}", f"(rolled {self.roll}, needing {self.needed})"
        if not self.sea:
            return f"{who} stayed in port {rolled}."
        if self.power:
            return f"{who} sailed {rolled}, and {self.power} sent him to the {self.sea}."
        return f"{who} sailed {rolled}. Nobody sent him, so he cruised in the {self.sea}."


class CorsairChased(SeaEvent, frozen=True):
    base: str
    power: str
    unit: Piece

    def sentence(self) -> str:
        return f"{whose(self.power)} {self.unit} chased the corsair of {self.base} home."


class KnightsSent(SeaEvent, frozen=True):
    """`prestige` is None where they were engaged already."""

    power: str
    sea: str
    prestige: int | None

    def sentence(self) -> str:
        if self.prestige is None:
            return f"{self.power} moved {KNIGHTS} to the {self.sea}."
        return (
            f"{self.power} gave {self.prestige} prestige to have {KNIGHTS} raid for the "
            f"year, and sent them to the {self.sea}."
        )


def corsairs_in_port(game: Game, state: State) -> list[str]:
    """The bases of those who may sail this turn."""
    held = PART.of(state)
    in_season = bases(game) if state.turn.season in (SUMMER, FALL) else {}
    return [base for base in in_season if base not in held.corsairs and base not in held.cowed]


def may_send_corsair(game: Game, state: State, power: str) -> bool:
    """Whether it is low enough in prestige, should the dice and any tie fall its way."""
    prestige = state.balances["prestige"]
    lower = sum(prestige[other] < prestige[power] for other in state.powers)
    return lower < len(corsairs_in_port(game, state))


def launch_corsairs(play: TurnContext) -> None:
    """Prestige counts as the players last saw it, before this turn's cards changed it."""
    seen = replace(play.state, balances=play.before.balances)
    wishes = dict(standing_orders(play, SendCorsair, seen))
    needed, unserved = FIGURES.of(play.game).corsair_sails_on, list(play.state.powers)
    for base in corsairs_in_port(play.game, play.state):
        roll = play.roll(f"corsair {base}", 6)
        if roll.total < needed:
            play.announce(CorsairRolled(base, roll, needed))
            continue
        cruise = Cruise(bases(play.game)[base])
        if unserved:
            unserved.remove(sender := _lowest(play, unserved, f"sender of corsair {base}"))
            cruise = Cruise(wishes[sender].sea, sender) if sender in wishes else cruise
        with PART.changing(play.state) as held:
            held.corsairs[base] = cruise
        play.announce(CorsairRolled(base, roll, needed, cruise.sea, cruise.power))


def send_the_knights(play: TurnContext) -> None:
    """Of several powers that ask for them, they serve the lowest in prestige."""
    wishes = dict(standing_orders(play, SendKnights))
    if not wishes:
        return
    power = _lowest(play, list(wishes), "knights")
    with PART.changing(play.state) as held:
        price = None if held.knights else FIGURES.of(play.game).knights_prestige
        held.knights = Cruise(wishes.pop(power).sea, power)
    play.credit(power, -(price or 0), "Raiding", f"{KNIGHTS} for {play.turn.year}", "prestige")
    play.announce(KnightsSent(power, held.knights.sea, price))
    for other, order in wishes.items():
        play.refuse(other, order, f"{KNIGHTS} chose to serve {power}")


def _lowest(play: TurnContext, powers: list[str], roll: str) -> str:
    prestige = play.before.balances["prestige"]
    least = min(prestige[power] for power in powers)
    return play.break_tie(roll, [power for power in powers if prestige[power] == least])


def chase_corsairs(play: TurnContext) -> None:
    """A fleet sends one corsair home from the sea where it ends the turn, but not its power's."""
    chasers = set()
    for base, cruise in sorted(PART.of(play.state).corsairs.items()):
        fleet = play.state.field_units.get(cruise.sea)
        if fleet and fleet.power != cruise.power and fleet.id not in chasers:
            chasers.add(fleet.id)
            with PART.changing(play.state) as held:
                del held.corsairs[base]
            play.announce(CorsairChased(base, fleet.power, fleet.piece))


def end_the_sailing_season(play: TurnContext) -> None:
    if play.turn.season >= FALL:
        with PART.changing(play.state) as held:
            held.corsairs, held.cowed, held.knights = {}, set(), None


class SetCorsair(Ruling, frozen=True):
    """Put a corsair in a sea; or write "home", or "ended" for the year."""

    FORM = (
        DeskForm(
            "Sea war: a corsair at sea",
            lambda form: SetCorsair(
                form.among("Base", list(bases(form.game))),
                form.among("Sea", open_seas(form.tables.board)),
                form.power("For", nobody=None),
            ),
        ),
        DeskForm(
            "Sea war: a corsair at home",
            lambda form: SetCorsair(
                form.among("Base", list(bases(form.game))),
                cowed=form.flag("For the year", first=False),
            ),
        ),
    )
    SYNTAX = Syntax(
        "corsair [of] <base:area> (home | ended <cowed=yes> | <sea:area> [for <power>])",
        example="corsair Tunis: Ionian Sea for Florence",
    )

    base: str
    sea: str | None = None
    power: str | None = None
    cowed: bool = False

    def body(self) -> str:
        where = self.sea or ("ended" if self.cowed else "home")
        return f"corsair {self.base}: {where}" + (f" for {self.power}" if self.power else "")

    def apply(self, play: TurnContext) -> None:
        must_be_among(self.base, bases(play.game), "a corsair's base")
        with PART.changing(play.state) as held:
            held.cowed = held.cowed | {self.base} if self.cowed else held.cowed - {self.base}
            held.corsairs.pop(self.base, None)
            if self.sea:
                held.corsairs[self.base] = _cruise(play, self.sea, self.power)


class SetKnights(Ruling, frozen=True):
    """Put the Knights in a sea for a power; or write "home"."""

    FORM = (
        DeskForm(
            "Sea war: the Knights at sea",
            lambda form: SetKnights(
                form.among("Sea", open_seas(form.tables.board)), form.power("For")
            ),
        ),
        DeskForm("Sea war: the Knights at home", lambda form: SetKnights()),
    )
    SYNTAX = Syntax(
        f"{OF_MALTA} (home | <sea:area> for <power>)",
        example="knights: Ionian Sea for France",
    )

    sea: str | None = None
    power: str | None = None

    def body(self) -> str:
        return f"knights: {self.sea} for {self.power}" if self.sea else "knights: home"

    def apply(self, play: TurnContext) -> None:
        with PART.changing(play.state) as held:
            held.knights = _cruise(play, self.sea, self.power) if self.sea else None


def _cruise(play: TurnContext, sea: str, power: str | None) -> Cruise:
    must_be_among(sea, open_seas(play.board), "an open sea")
    if power:
        must_be_playing(play, power)
    return Cruise(sea, power)
