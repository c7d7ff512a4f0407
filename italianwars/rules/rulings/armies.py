"""Rulings on rosters, leaders, hirings, works and sieges."""

from msgspec.structs import replace

from italianwars.model.forces import Works
from italianwars.model.gm import armies as ruled
from italianwars.model.manifests import Leader
from italianwars.model.units import Piece, Unit
from italianwars.rules.armies import leaders
from italianwars.rules.armies.fortification import no_site
from italianwars.rules.armies.hiring import dismiss, on_offer
from italianwars.rules.armies.rosters import as_troop_type, enrol
from italianwars.rules.armies.sieges import cannot_besiege
from italianwars.rules.play import TurnContext
from italianwars.rules.rulings.carry_out import InvalidRuling, carry_out, must_be_playing, owned


@carry_out.register
def _men(ruling: ruled.SetMen, play: TurnContext) -> None:
    found = ((u, t) for u in play.state.units() for t in u.troops if t.id == ruling.troop)
    unit, troop = next(found, (None, None))
    if unit is None or troop is None:
        remedy = "Use an ID from an order of battle; 'enlist' brings back one that is lost."
        raise InvalidRuling(f"no roster has {ruling.troop}.", remedy)
    if not 0 <= ruling.men <= troop.full_men:
        what = f"the full strength of {troop.name} is {troop.full_men}."
        raise InvalidRuling(what, "Give a number from 0 up to that.")
    troops = (replace(each, men=ruling.men) if each is troop else each for each in unit.troops)
    play.state.put(replace(unit, troops=tuple(each for each in troops if each.men)))


@carry_out.register
def _enlist(ruling: ruled.Enlist, play: TurnContext) -> None:
    unit = _on_land(play, ruling.power, ruling.unit)
    tables = play.tables
    names = {each.troop: each.id for each in tables.innovations.values()}
    names |= {
        each.name: each.id for each in tables.troop_types.values() if each.power == unit.power
    }
    row = as_troop_type(tables, names.get(ruling.troop, ruling.troop))
    if row is None:
        raise InvalidRuling(f"{ruling.troop} is no troop unit.", "Give its ID in the tables.")
    number = 1 + max((int(troop.id.rpartition(".")[2]) for troop in unit.troops), default=0)
    play.state.put(replace(unit, troops=(*unit.troops, enrol(f"{unit.id}.{number}", row))))


@carry_out.register
def _generals(ruling: ruled.SetGenerals, play: TurnContext) -> None:
    _on_land(play, ruling.power, ruling.unit)
    for leader in (_leader(play, each) for each in ruling.leaders):
        if leader.id in play.state.forces.dead:
            remedy = f"Write 'leader {leader.id}: alive' above it."
            raise InvalidRuling(f"{leader.name} is dead.", remedy)
        leaders.recall(play, leader.id)
    unit, chief = owned(play, ruling.power, ruling.unit), next(iter(ruling.leaders), "")
    play.state.put(leaders.led_by(play.tables, unit, dict.fromkeys(ruling.leaders), chief))


@carry_out.register
def _leader_status(ruling: ruled.SetLeader, play: TurnContext) -> None:
    leader, forces = _leader(play, ruling.leader), play.state.forces
    match ruling.status:
        case "dead":
            leaders.kill_leader(play, leader.id, "dead by the GM's ruling")
        case "alive":
            forces.dead.discard(leader.id)
        case "active":
            forces.retired.discard(leader.id)
            forces.activated.add(leader.id)
        case "inactive":
            forces.retired.add(leader.id)
            dismiss(play, leader.id)


@carry_out.register
def _hired(ruling: ruled.SetHired, play: TurnContext) -> None:
    if on_offer(play.tables, ruling.lot) is None:
        raise InvalidRuling(
            f"no lot or leader has the ID {ruling.lot}.", "Use one from the tables."
        )
    if ruling.power:
        must_be_playing(play, ruling.power)
    if play.state.forces.hired.get(ruling.lot) != ruling.power:
        dismiss(play, ruling.lot)
    if ruling.power:
        play.state.forces.hired[ruling.lot] = ruling.power


@carry_out.register
def _works(ruling: ruled.SetWorks, play: TurnContext) -> None:
    state, area = play.state, ruling.area
    if ruling.florins is None:
        if state.forces.works.pop(area, None) is None:
            raise InvalidRuling(f"there are no works in {area}.", "Name another city.")
        return
    power = state.control.get(area)
    if power is None:
        raise InvalidRuling(f"nobody controls {area}.", "Name another city.")
    if reason := no_site(state, power, area):
        raise InvalidRuling(f"{reason}.", "Name another city.")
    state.forces.works[area] = Works(
        power, ruling.florins, ruling.engineer, ruling.prodigy, ruling.undisturbed
    )


@carry_out.register
def _siege(ruling: ruled.SetSiege, play: TurnContext) -> None:
    unit = play.state.field_units.get(ruling.area)
    if unit is None:
        raise InvalidRuling(f"no army or fleet is in {ruling.area}.", "Name the besieger's area.")
    if ruling.turns and (reason := cannot_besiege(play.game, play.state, unit)):
        raise InvalidRuling(f"{reason}.", "Name another area.")
    play.state.put(replace(unit, siege=ruling.turns))


def _on_land(play: TurnContext, power: str, piece: Piece) -> Unit:
    if piece.kind == "F":
        raise InvalidRuling("a fleet has no troops or generals.", "Name an army or a garrison.")
    return owned(play, power, piece)


def _leader(play: TurnContext, leader_id: str) -> Leader:
    if leader_id not in play.tables.leaders:
        raise InvalidRuling(f"the Leaders Directory has no {leader_id}.", "Use an ID from it.")
    return play.tables.leaders[leader_id]
