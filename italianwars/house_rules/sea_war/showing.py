"""What the map and the papers show of the rule."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from italianwars.house_rules.sea_war import convoys, fleets, raiders
from italianwars.house_rules.sea_war.convoys import ConvoySailed
from italianwars.house_rules.sea_war.figures import FIGURES, bases, limit_of
from italianwars.house_rules.sea_war.state import PART, Cruise
from italianwars.plugin import Arrow, Event, Game, Listing, Mark, Scene, State, Usual, listed, money


def marks(game: Game, state: State) -> Iterator[Mark]:
    held = PART.of(state)
    for fleet in fleets.damaged_fleets(state):
        yield Mark("fleet's damage", fleet.area, str(held.damage[fleet.id]))
    for cruise in held.corsairs.values():
        yield Mark("corsair", cruise.sea, "C")
    if held.knights:
        yield Mark("Knights of Malta", held.knights.sea, "K")


def events_scene(
    usual: Usual[Scene],
    game: Game,
    state: State,
    events: Iterable[Event],
    title: str,
    *,
    waiting: bool,
) -> Scene:
    """The turn's map, with each Levant convoy's voyage."""
    events = list(events)
    scene = usual(game, state, events, title, waiting=waiting)
    voyages = (
        Arrow(x.power, "convoy", (x.port, *x.route)[:: -1 if x.homeward else 1])
        for x in events
        if isinstance(x, ConvoySailed)
    )
    return replace(scene, arrows=(*scene.arrows, *voyages))


def listings(game: Game, known: State, reader: str | None) -> list[Listing]:
    tables = [_damage(game, known, reader)]
    if reader is None:
        tables += [_convoys(game, known), _raiders(game, known)]
    return [table for table in tables if table.rows]


def _damage(game: Game, known: State, reader: str | None) -> Listing:
    rows = [
        (
            fleet.power,
            str(fleet),
            f"{fleets.damage_of(known, fleet)} of {limit_of(game, fleet.power)}",
            "Gives no support" * fleets.is_crippled(game, known, fleet),
        )
        for fleet in fleets.damaged_fleets(known)
        if reader in (None, fleet.power)
    ]
    title = "Your damaged fleets" if reader else "Damaged fleets"
    note = "A fleet is repaired by holding in port."
    return Listing(title, "Power 3, Fleet 4, Damage 2>, Note 3", rows, note)


def _convoys(game: Game, known: State) -> Listing:
    rows = [
        (port, known.control.get(port, "nobody"), str(damage), money(convoys.cargo(game, damage)))
        for port, damage in PART.of(known).convoys.items()
    ]
    heads = "Port 3, Sailing for 3, Damage 2>, Cargo 2>"
    return Listing("Convoys in the Levant", heads, rows, "They come home in Fall.")


def _raiders(game: Game, known: State) -> Listing:
    held = PART.of(known)
    rows = [
        (f"The corsair of {base}", *_whereabouts(held.corsairs.get(base), base in held.cowed))
        for base in bases(game)
    ]
    rows.append(("The Knights of Malta", *_whereabouts(held.knights, False)))
    senders = [power for power in known.powers if raiders.may_send_corsair(game, known, power)]
    notes = [f"A corsair may be sent by {listed(senders, 'or')}."] * bool(senders)
    if tallies := [f"{power} {dealt}" for power, dealt in held.dealt.items()]:
        needed = FIGURES.of(game).damage_for_prestige
        notes.append(f"Damage dealt, of the {needed} that gain prestige: {listed(tallies)}.")
    return Listing("Raiders", "Raider 1, Where 1, Sent by 1", rows, " ".join(notes))


def _whereabouts(cruise: Cruise | None, cowed: bool) -> tuple[str, str]:
    if cruise:
        return cruise.sea, cruise.power or "nobody"
    return "Ended for the year" if cowed else "In port", ""
