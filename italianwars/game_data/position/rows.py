"""The sheets of a position, a row type for each, and what a blank means."""

from typing import Annotated

from msgspec import Meta, Struct

from italianwars.core.court import Charge, PactKind
from italianwars.core.manifests import Arm, Men, Stands
from italianwars.core.money import Florins
from italianwars.core.scenario import Count
from italianwars.core.units import Piece
from italianwars.game_data.catalogue import R, TableKind

NOBODY, NONE, REGENT = "nobody", "none", "regent"
FIGURES = ("full_men", "full_points", "arm", "stands", "skills")  # of a troop unit
Level = Annotated[int, Meta(ge=1, le=5)]
Signed = Annotated[int, Meta(ge=-1_000_000, le=1_000_000)]


class GameRow(Struct, frozen=True):
    item: str
    value: str = ""


class PowerRow(Struct, frozen=True):
    power: str
    eliminated: bool = False
    treasury: Florins | None = None
    prestige: Signed | None = None
    influence: Count = 0
    ruler: str = ""
    hand: tuple[str, ...] = ()
    innovations: tuple[str, ...] = ()
    innovations_coming: tuple[str, ...] = ()
    conquered_by: str = ""
    barred_from_bank: bool = False
    excommunicated_since: str = ""
    excommunicated_for: Charge | None = None
    last_award_year: Count | None = None
    awards_that_year: Count | None = None
    units_ever_raised: Count | None = None


class UnitRow(Struct, frozen=True):
    power: str
    unit: Piece
    id: str = ""
    generals: tuple[str, ...] = ()
    commander: str = ""
    turns_besieging: Count = 0
    spring_list: tuple[str, ...] = ()


class TroopRow(Struct, frozen=True):
    unit: Piece
    name: str = ""
    men: Count | None = None
    id: str = ""
    table_id: str = ""
    full_men: Men | None = None
    full_points: Count | None = None
    arm: Arm | None = None
    stands: Stands | None = None
    skills: tuple[str, ...] = ()


class ControlRow(Struct, frozen=True):
    area: str
    power: str = ""
    walls: Level | None = None
    famine: bool = False
    rebels_against: str = ""
    rebels_hold_city: bool = False
    works_by: str = ""
    works_spent: Florins | None = None
    works_engineer: bool = False
    works_prodigy: bool = False
    works_quiet_turns: Count | None = None


class LoanRow(Struct, frozen=True):
    power: str
    owed: Florins
    due: str
    principal: Florins | None = None
    interest: Florins | None = None


class CardRow(Struct, frozen=True):
    card: str
    power: str
    title: str = ""
    target: str = ""
    prodigy: str = ""
    waits_for_spring: bool = False
    lapsed: bool = False


class EffectRow(Struct, frozen=True):
    power: str
    on: str
    amount: Signed = 1
    label: str = "the GM's ruling"
    source: str = "ruling"
    until: str = ""


class LeaderRow(Struct, frozen=True):
    leader: str
    dead: bool = False
    made_active: bool = False
    made_inactive: bool = False


class HiredRow(Struct, frozen=True):
    lot: str
    power: str


class CardinalRow(Struct, frozen=True):
    cardinal: str
    power: str = ""


class KnightsRow(Struct, frozen=True):
    order: str
    members: tuple[str, ...] = ()


class CauseRow(Struct, frozen=True):
    power: str
    charge: Charge
    year: Count
    hidden: bool = False


class TreatyRow(Struct, frozen=True):
    power: str
    other: str
    kind: PactKind = "treaty"
    terms: str = ""
    secret: bool = False
    since: str = ""


class OtherRow(Struct, frozen=True):
    rule: str
    part: str
    key: str = ""
    value: str = ""


def _sheet(row: type[R], name: str, key: str = "", **refers: str) -> TableKind[R]:
    return TableKind(row, (name,), tuple(key.split()), refers)


GAME = _sheet(GameRow, "Game", "item")
POWERS = _sheet(
    PowerRow,
    "Powers",
    "power",
    power="country",
    ruler="ruler",
    hand="card or none",
    innovations="innovation or none",
    innovations_coming="innovation",
    conquered_by="country",
    excommunicated_since="turn",
)
UNITS = _sheet(
    UnitRow,
    "Units",
    power="owner",
    unit="area",
    id="ID",
    generals="leader",
    commander="leader or none",
    spring_list="ID",
)
TROOPS = _sheet(TroopRow, "Troops", unit="area", id="ID")
CONTROL = _sheet(
    ControlRow,
    "Control",
    "area",
    area="province",
    power="power or nobody",
    rebels_against="power",
    works_by="power",
)
LOANS = _sheet(LoanRow, "Loans", power="power", due="turn")
CARDS = _sheet(CardRow, "Cards in play", "card", card="card", power="power", prodigy="card")
EFFECTS = _sheet(EffectRow, "Effects", power="country", until="turn")
LEADERS = _sheet(LeaderRow, "Leaders now", "leader", leader="leader")
HIRED = _sheet(HiredRow, "Hired", "lot", lot="lot", power="power")
CARDINALS = _sheet(
    CardinalRow, "Cardinals owned", "cardinal", cardinal="cardinal", power="power or nobody"
)
KNIGHTS = _sheet(KnightsRow, "Knights", "order", order="order", members="country or none")
CAUSES = _sheet(CauseRow, "Causes", power="country")
TREATIES = _sheet(TreatyRow, "Treaties", power="country", other="country", since="turn")
OTHER = _sheet(OtherRow, "Other", "rule part key")

READ_ME = [
    ["sheet", "holds", "what a blank means"],
    [
        "All",
        "The position as the turn opens, so a Spring treasury has its income in it. Start "
        "from it with: italianwars new DIR --from FILE.xlsx. It holds every secret but the "
        "seed.",
        "A sheet or a column may be left out. Lists are parted by |. A name will do for an ID.",
    ],
    [
        GAME.name,
        "The turn, the campaign's name, and the settings.",
        "Spring 1494, and each setting's default.",
    ],
    [
        POWERS.name,
        "The powers in the game. One that is not listed takes no part.",
        "With no rows, those of 1494. The treasury, ruler and innovations of 1494; a "
        "prestige point for each cardinal and order; a hand newly dealt. Write none for no "
        "cards or innovations, and regent for no ruler.",
    ],
    [
        UNITS.name,
        "Every army, fleet and garrison, as A Turin.",
        "With no rows, those of 1494. A new ID; no generals; the first general with the rank "
        "commands.",
    ],
    [
        TROOPS.name,
        "The roster of each unit, by the troops' names or IDs in the tables.",
        "A unit with no rows has its standard roster. Full strength, and the tables' figures.",
    ],
    [
        CONTROL.name,
        "Provinces: who controls each, and its walls, famine, rebels and works.",
        "The controller of 1494, if it is playing; write nobody for none. Walls of level 1.",
    ],
    [
        LOANS.name,
        "What is owed to the bank, and when, as Spring 1498.",
        "All that is owed is principal.",
    ],
    [
        CARDS.name,
        "Lasting cards that have been played.",
        "The card's own standing effects, unless it has rows under Effects or has lapsed.",
    ],
    [
        EFFECTS.name,
        "Standing effects, from cards and rulings.",
        "It lasts while its card is in play, or for ever.",
    ],
    [
        LEADERS.name,
        "Leaders who are dead, or have been made active or inactive.",
        "As in the Leaders Directory.",
    ],
    [HIRED.name, "The mercenaries and leaders hired for this year.", "None."],
    [
        CARDINALS.name,
        "Who owns each cardinal.",
        "The owner of 1494, if it is playing; write nobody for none.",
    ],
    [
        KNIGHTS.name,
        "The members of each order of chivalry.",
        "Those of 1494 that are playing; write none for none.",
    ],
    [CAUSES.name, "Grounds for excommunication (§12.1).", "None."],
    [TREATIES.name, "Treaties and marriages.", "An open treaty, made this turn."],
    [
        OTHER.name,
        "What house rules keep, and prisoners and postponed battles. A value with parts is JSON.",
        "With no such sheet, as in 1494.",
    ],
]
