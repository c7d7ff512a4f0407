"""The slots that name a unit: ``A Turin``, ``the French army in Turin``, ``Turin``."""

from collections.abc import Iterator

from italianwars.core.units import KIND_NAMES, Kind, Piece
from italianwars.notation import slots
from italianwars.notation.line import Context, Line
from italianwars.notation.names import ALIAS, UNLIKELY, Hit
from italianwars.notation.slots import slot

_SPELLINGS: dict[Kind, str] = {
    "A": "a army armies amry arm armata esercito troops",
    "F": "f fleet fleets flt feet fleat navy ships galleys flotta",
    "G": "g garrison garrisons gar garr garison garrisson garisson guarnigione",
}
KINDS = {word: kind for kind, text in _SPELLINGS.items() for word in text.split()}
_ONE, _AFTER_ONE = ("a", "an", "one", "1"), {*KINDS, "new"}
_WHERE = ("in", "at", "of", "from", "on", "off", "@", "-")


@slot("kind", "A, F or G")
def kind(line: Line, at: int) -> list[Hit]:
    at += line.words[at] in ("a", "an") and line.word(at + 1) in KINDS
    return [Hit(at + 1, KINDS[line.word(at)])] if line.word(at) in KINDS else []


def _named(line: Line, at: int) -> Iterator[tuple[Kind | None, str | None, Hit]]:
    """Each way to read a unit: its kind and its power if they are given, and its area."""
    starts: list[tuple[int, str | None, int]] = [(at, None, 0)]
    if line.words[at] not in KINDS:
        owners = line.hits(slots.owner, at)
        starts += [(hit.end, str(hit.value), hit.cost + ALIAS) for hit in owners if not hit.note]
    for start, power, cost in starts:
        after = start + (line.word(start) in _ONE and line.word(start + 1) in _AFTER_ONE)
        after += line.word(after) == "new"
        typed = KINDS.get(line.word(after))
        after += bool(typed) and len(line.word(after + 1)) == 1 and line.word(after + 1).isdigit()
        if typed or line.word(after) == "unit":
            for place in range(after + 1, after + 2 + (line.word(after + 1) in _WHERE)):
                for hit in line.hits(slots.area, place):
                    yield typed, power, hit._replace(cost=hit.cost + cost) if cost else hit
            if power and not line.hits(slots.area, after + 1):
                yield from _only_unit(line.context, typed, power, after + 1)
        if not power and line.words[at] not in ("a", "f", "army", "fleet", "garrison"):
            for hit in line.hits(slots.area, at):
                yield None, None, hit
                if typed := KINDS.get(line.word(hit.end)):
                    yield typed, None, hit._replace(end=hit.end + 1)


def _only_unit(
    context: Context, typed: Kind | None, power: str, end: int
) -> Iterator[tuple[Kind | None, str | None, Hit]]:
    """``the Venetian fleet``: any that the power has, so that several make a question."""
    for unit in context.state.units(power) if context.state else ():
        if typed in (None, unit.kind):
            yield unit.kind, power, Hit(end, unit.area, 5 * ALIAS)


def _possible(context: Context, area: str) -> list[Piece]:
    return [Piece(kind, area) for kind in _SPELLINGS if context.board.can_hold(kind, area)]


def _units(line: Line, at: int, *, own: bool, mend: bool) -> list[Hit]:
    context, hits = line.context, []
    named = list(_named(line, at))
    alone = not named or line.word(at + 1) == "-"  # "the fleet holds", "Fleet - Lucca"
    if own and context.power and line.words[at] in KIND_NAMES.values() and alone:
        named += _only_unit(context, KINDS[line.words[at]], context.power, at + 1)
    for typed, power, hit in named:
        area = str(hit.value)
        there = context.standing(area, power or (context.power if own else None))
        if power and context.state and not there:
            continue
        cost = hit.cost + UNLIKELY * bool(hit.cost and context.state and not there)
        if typed is None:
            guesses = there or context.standing(area)
            guesses = guesses or [p for p in _possible(context, area) if p.kind != "G"]
            hits += [Hit(hit.end, piece, cost + ALIAS, *hit[3:]) for piece in guesses]
        elif mend and (piece := _mended(context, Piece(typed, area), there, own)):
            note = f"{hit.note} The unit in {area} is {_an(piece.kind)}, not {_an(typed)}."
            hits.append(Hit(hit.end, piece, cost + ALIAS, "warning", note.strip()))
        else:
            hits.append(Hit(hit.end, Piece(typed, area), cost, *hit[3:]))
    return hits


def _mended(context: Context, typed: Piece, there: list[Piece], own: bool) -> Piece | None:
    """The unit that must be meant, where the one named does not exist.

    Another power may be building a unit beside its garrison, so only A and F are swapped for it.
    """
    if typed in context.standing(typed.area):
        return None
    alike = [piece for piece in there if (piece.kind == "G") == (typed.kind == "G")]
    meant = alike or (there if own else [])
    return meant[0] if len(meant) == 1 else None


def _an(kind: str) -> str:
    return f"{'an' if kind == 'A' else 'a'} {KIND_NAMES[kind]}"


@slot("own", "a unit")
def own_unit(line: Line, at: int) -> list[Hit]:
    """A unit, most likely the writer's. A wrong kind is mended, with a warning."""
    return _units(line, at, own=True, mend=True)


@slot("mine", "a unit of the writer's")
def only_own_unit(line: Line, at: int) -> list[Hit]:
    hits = line.hits(own_unit, at)
    return [hit for hit in hits if isinstance(hit.value, Piece) and line.context.owns(hit.value)]


@slot("unit", "a unit")
def any_unit(line: Line, at: int) -> list[Hit]:
    """Anyone's unit. A wrong kind is mended, with a warning."""
    return _units(line, at, own=False, mend=True)


@slot("piece", "a unit")
def unit_as_written(line: Line, at: int) -> list[Hit]:
    """Anyone's unit, never mended."""
    return _units(line, at, own=False, mend=False)


@slot("new", "a unit")
def new_unit(line: Line, at: int) -> list[Hit]:
    """A unit not yet on the board, most likely in a province of the writer's."""
    context, hits = line.context, []
    control = context.state.control if context.state and context.power else None
    for typed, power, hit in _named(line, at):
        area = str(hit.value)
        abroad = bool(hit.cost and control is not None and control.get(area) != context.power)
        for piece in [Piece(typed, area)] if typed else _possible(context, area):
            if not power:
                hits.append(Hit(hit.end, piece, hit.cost + UNLIKELY * abroad, *hit[3:]))
    return hits
