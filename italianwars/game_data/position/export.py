"""A state as the rows of a position's sheets."""

from collections.abc import Callable, Iterable, Iterator

from msgspec import Struct, structs
from msgspec.structs import replace

from italianwars.core.cards import InPlay, card_label
from italianwars.core.game import Game
from italianwars.core.state import State
from italianwars.core.tables import Tables
from italianwars.core.units import Unit
from italianwars.game_data.catalogue import TableKind
from italianwars.game_data.cells import cell_text
from italianwars.game_data.position import rows as the
from italianwars.game_data.position.names import labels
from italianwars.game_data.position.parts import other_rows
from italianwars.game_data.position.rows import NOBODY, NONE, REGENT
from italianwars.game_data.writing import Cells, cells_of
from italianwars.rules.armies.leaders import led_by
from italianwars.rules.armies.rosters import MILITIA, as_troop_type, enrol

Label = Callable[[str], str]


def position_sheets(game: Game, state: State, name: str) -> dict[str, Cells]:
    names = labels(game.tables)

    def label(key: str) -> str:
        return names.get(key, key)

    tables, court, forces = game.tables, state.court, state.forces
    ranks = {power: rank for rank, power in enumerate(tables.start)}
    units = sorted(state.units(), key=lambda unit: ranks.get(unit.power, len(ranks)))
    changed = forces.dead | forces.activated | forces.retired
    sheets: dict[TableKind[Struct], Iterable[Struct]] = {
        the.GAME: _game(game, state, name),
        the.POWERS: (_power(state, x, label) for x in (*state.powers, *state.eliminated)),
        the.UNITS: (_unit(tables, unit, label) for unit in units),
        the.TROOPS: (row for unit in units for row in _troops(tables, unit)),
        the.CONTROL: (_control(state, area) for area in tables.board.provinces),
        the.LOANS: (
            the.LoanRow(x.power, x.owed, str(x.due), x.principal, x.interest) for x in state.loans
        ),
        the.CARDS: (_card(tables, state, each) for each in state.cards.in_play),
        the.EFFECTS: (
            the.EffectRow(x.power, x.on, x.amount, x.label, x.source, str(x.until or ""))
            for x in state.modifiers
        ),
        the.LEADERS: (
            the.LeaderRow(label(x), x in forces.dead, x in forces.activated, x in forces.retired)
            for x in sorted(changed & tables.leaders.keys())
        ),
        the.HIRED: (the.HiredRow(label(lot), power) for lot, power in forces.hired.items()),
        the.CARDINALS: (
            the.CardinalRow(label(x), court.cardinals.get(x, NOBODY)) for x in tables.cardinals
        ),
        the.KNIGHTS: (
            the.KnightsRow(label(x), court.knights.get(x) or (NONE,)) for x in tables.chivalry
        ),
        the.CAUSES: (the.CauseRow(*structs.astuple(cause)) for cause in court.causes),
        the.TREATIES: (
            the.TreatyRow(*x.parties, x.kind, x.terms, x.secret, str(x.since)) for x in court.pacts
        ),
        the.OTHER: other_rows(game, state),
    }
    return {"Read me": the.READ_ME} | {x.name: cells_of(x.row, rows) for x, rows in sheets.items()}


def _game(game: Game, state: State, name: str) -> Iterator[the.GameRow]:
    yield from (the.GameRow("turn", str(state.turn)), the.GameRow("name", name))
    for key, value in structs.asdict(game.settings).items():
        yield the.GameRow(key, cell_text(None, value) or NONE)


def _power(state: State, power: str, label: Label) -> the.PowerRow:
    ban, award = state.court.bans.get(power), state.court.awards.get(power)
    return the.PowerRow(
        power,
        eliminated=power in state.eliminated,
        treasury=state.balance(power),
        prestige=state.balance(power, "prestige"),
        influence=state.balance(power, "influence"),
        ruler=label(state.court.rulers.get(power, REGENT)),
        hand=tuple(map(str, state.cards.hand(power))) or (NONE,),
        innovations=tuple(map(label, state.innovations.get(power, ()))) or (NONE,),
        innovations_coming=tuple(map(label, state.cards.coming.get(power, ()))),
        conquered_by=state.conquests.get(power, ""),
        barred_from_bank=power in state.defaulters,
        excommunicated_since=str(ban.since) if ban else "",
        excommunicated_for=ban.charge if ban else None,
        last_award_year=award[0] if award else None,
        awards_that_year=award[1] if award else None,
        units_ever_raised=state.forces.raised.get(power),
    )


def _unit(tables: Tables, unit: Unit, label: Label) -> the.UnitRow:
    usual = unit.commander == led_by(tables, unit, unit.generals).commander
    commander = "" if usual else label(unit.commander) or NONE
    generals = tuple(map(label, unit.generals))
    return the.UnitRow(
        unit.power, unit.piece, unit.id, generals, commander, unit.siege, unit.listed
    )


def _troops(tables: Tables, unit: Unit) -> Iterator[the.TroopRow]:
    """Figures are written only where the tables have changed since the muster."""
    if unit.kind != "F" and not unit.troops:
        yield the.TroopRow(unit.piece, NONE)
    for x in unit.troops:
        row = the.TroopRow(unit.piece, x.name, x.men, x.id, x.source)
        source = MILITIA if x.source == MILITIA.id else as_troop_type(tables, x.source)
        if source is None or replace(enrol(x.id, source), men=x.men) != x:
            figures = {key: getattr(x, key) for key in the.FIGURES}
            row = replace(row, **figures | {"skills": x.skills or (NONE,)})
        yield row


def _control(state: State, area: str) -> the.ControlRow:
    row = the.ControlRow(
        area, state.control.get(area, NOBODY), state.walls.get(area), area in state.famine
    )
    if rebels := state.rebellions.get(area):
        row = replace(row, rebels_against=rebels.against, rebels_hold_city=rebels.holds_city)
    if works := state.forces.works.get(area):
        return replace(
            row,
            works_by=works.power,
            works_spent=works.florins,
            works_engineer=works.engineer,
            works_prodigy=works.prodigy,
            works_quiet_turns=works.undisturbed,
        )
    return row


def _card(tables: Tables, state: State, each: InPlay) -> the.CardRow:
    card = tables.cards[each.card]
    in_force = any(x.source == card_label(card.id) for x in state.modifiers)
    lapsed = not (in_force or each.waiting) and any(x.modifier and x.lasts for x in card.effects)
    return the.CardRow(
        str(card.id),
        each.power,
        card.title,
        each.target or "",
        str(each.prodigy or ""),
        each.waiting,
        lapsed,
    )
