"""The Player Army Order of Battle (§2.0 XI), and what Spring's lists may draw on."""

from collections.abc import Iterator

from italianwars.core.english import counted, listed
from italianwars.core.game import Game
from italianwars.core.manifests import TroopType
from italianwars.core.sheets import General
from italianwars.core.units import Troop, Unit
from italianwars.papers.affairs import innovations_of
from italianwars.papers.carried import Past
from italianwars.papers.document import (
    Aside,
    Band,
    Block,
    Cell,
    Heading,
    Row,
    paragraphs,
    section,
    table,
)
from italianwars.rules.armies.leaders import MOST_GENERALS, general_choices, generals_of, staff
from italianwars.rules.armies.muster import muster_choices
from italianwars.rules.armies.rosters import FULL_POINTS
from italianwars.rules.hiring import on_offer
from italianwars.views.honours import honour_roll
from italianwars.views.player_view import PlayerView

TROOP_TYPES = "ID 7, Troop 27, Arm 9, Stands 7>, Men 8>, Points 7>, List 10, Most 6>, Skills 26"


def order_of_battle(view: PlayerView, power: str) -> Iterator[Block]:
    state, tables = view.state, view.game.tables
    units = [*view.dislodged, *state.units(power)]
    if not units:
        return
    rows: list[Row] = []
    for unit in units:
        dislodged = "  ·  dislodged" * (unit in view.dislodged)
        rows.append(Band(f"{unit}  ·  {unit.id}{dislodged}", _summary(view, unit)))
        for x in unit.troops:
            size = str(x.stands), strength(x), str(x.points)
            skills = ", ".join([*x.skills, *own_columns(view.game, x.source)])
            rows.append([Cell(x.id, "typed"), x.name, x.arm, *size, Cell(skills, "faint")])
    yield Heading("Order of Battle", "XI")
    hired = (on_offer(tables, each) for each in state.forces.hired_by(power))
    lists = {
        "In your pay this year": [f"{each.name} ({each.id})" for each in hired if each],
        "Military innovations": innovations_of(view, power),
        "Prisoners": [
            f"{tables.leaders[leader].name} ({leader}) of {x.power}, held by {x.captor}"
            for leader, x in sorted(state.aftermath.captives.items())
            if power in (x.power, x.captor) and leader in tables.leaders
        ],
    }
    yield from paragraphs(f"{label}: {listed(x)}." for label, x in lists.items() if x)
    yield from table("ID 10, Troop 27, Arm 9, Stands 7>, Men 14>, Points 7>, Skills 28", rows)


def honours(past: Past) -> list[Block]:
    """Regiments of one army with the same honours share a row."""
    bearers: dict[tuple[object, str], list[str]] = {}
    for each, battles in honour_roll(past.honours):
        group = each.bearer if each.is_general else each.bearer.partition(" ")[0]
        name = each.name if each.is_general else each.bearer.partition(" ")[2]
        bearers.setdefault((group, "; ".join(battles)), []).append(name)
    generals = {each.bearer for each in past.honours if each.is_general}
    rows: list[Row] = [
        [listed(names) + f", of {group}" * (group not in generals), battles]
        for (group, battles), names in bearers.items()
    ]
    return section(Heading("Battle honours"), table("Borne by 1, Victories 1", rows))


def muster_roll(view: PlayerView, power: str) -> Iterator[Block]:
    game, state = view.game, view.state
    yield Heading("For your army lists", "§7.2")
    yield Aside(
        f"An army has {FULL_POINTS['A']} points and a garrison {FULL_POINTS['G']}, at least half "
        f"from the core list. Up to {game.tables.allowances.get(power, 0)} of an army's may be "
        f"hired, and it may have {MOST_GENERALS} generals. The program fills what you leave out."
    )
    choices = muster_choices(game, state, power)
    yield from table(TROOP_TYPES, [troop_type_row(x, x.id in game.tables.lots) for x in choices])
    leaders = "; ".join(
        f"{x.id} {x.name} ({x.command}, {x.capability}{', for hire' * x.mercenary})"
        for x in general_choices(game, state, power)
    )
    yield from paragraphs([f"{leaders}."] * bool(leaders), "Your leaders")


def troop_type_row(troop: TroopType, hired: bool = False) -> Row:
    """A row under `TROOP_TYPES`."""
    kind = "hired" if hired else "core" if troop.core else "optional"
    needs = [f"needs {troop.innovation}"] * bool(troop.innovation)
    return [
        Cell(troop.id, "typed"),
        troop.name,
        troop.arm,
        str(troop.stands),
        men(troop.men, troop.arm),
        str(troop.points),
        kind + f" ×{troop.standard}" * bool(troop.standard),
        str(troop.most) if troop.most * troop.points <= FULL_POINTS["A"] else "",
        Cell(", ".join([*troop.skills, *needs]), "faint"),
    ]


def own_columns(game: Game, row_id: str) -> list[str]:
    """What the GM's own columns say of a troop or a leader, such as ``Morale 7``."""
    return [f"{name} {value}" for name, value in game.tables.own_columns.get(row_id, {}).items()]


def men(number: int, arm: str) -> str:
    return counted(number, "gun") if arm == "artillery" else f"{number:,}"


def strength(troop: Troop) -> str:
    """``1,350 of 1,800``."""
    return f"{troop.men:,} of " * (troop.men < troop.full_men) + men(troop.full_men, troop.arm)


def _summary(view: PlayerView, unit: Unit) -> str:
    if unit.kind == "F":
        return "a fleet, which has no list"
    generals = generals_of(view.game.tables, unit)
    return f"{counted(unit.points, 'point')}, {staff(generals, _with_ratings)}"


def _with_ratings(general: General) -> str:
    return f"{general.name} ({general.id}, {general.command}, {general.capability})"
