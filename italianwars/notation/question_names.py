"""The names of questions and rolls, spelt as the season spells them."""

from italianwars.notation import slots
from italianwars.notation.gazetteer import ALSO_ENGLISH
from italianwars.notation.line import Line
from italianwars.notation.names import SHORT, Hit
from italianwars.notation.words import word_set

_BEFORE_A_POWER = word_set(
    "income influence intercession by on assassinate spy excommunicate defend council "
    "strategic loan"
)


@slots.slot("battle", "a battle's name")
def battle(line: Line, at: int) -> list[Hit]:
    """``Turin``, ``Pavia approach``, or ``Milan/Pavia`` in either order."""
    hits = []
    for hit in line.hits(slots.area, at):
        if line.word(hit.end) == "approach":
            hits.append(hit._replace(end=hit.end + 1, value=f"{hit.value} approach"))
            continue
        hits.append(hit)
        if line.word(hit.end) in ("/", "-", "\\", "v", "vs"):
            for other in line.hits(slots.area, hit.end + 1):
                name = "/".join(sorted((str(hit.value), str(other.value))))
                worse = other if other.note else hit
                hits.append(Hit(other.end, name, hit.cost + other.cost, *worse[3:]))
    return hits


def canonical_name(line: Line) -> str:
    """The line's words, with every area, power and ID among them spelt as the tables spell it."""
    parts, at = [], 0
    hit = None
    while at < len(line.words):
        a_power = hit is not None or line.words[at - 1] in _BEFORE_A_POWER
        hit = _name_at(line, at, a_power) if at else None
        text = str(hit.value) if hit else _plain(line, at)
        parts.append(text if line.joined(at) or not at else f" {text}")
        at = hit.end if hit else at + 1
    return "".join(parts)


def _name_at(line: Line, at: int, a_power: bool) -> Hit | None:
    """Where `a_power` is expected, Austria is the Imperial power and not the province."""
    if line.words[at] in ALSO_ENGLISH or (line.joined(at) and line.words[at - 1] == "-"):
        return None
    if a_power and (hit := _clear(line.hits(slots.owner, at), SHORT)):
        return hit
    kinds = (slots.lot, slots.cardinal) if line.hits(slots.any_id, at) else (battle, slots.owner)
    return _clear([hit for kind in kinds for hit in line.hits(kind, at)], 2 * SHORT)


def _clear(hits: list[Hit], dearest: int) -> Hit | None:
    """The longest hit, if it is cheap enough and has no rival."""
    ranked = sorted((hit for hit in hits if hit.cost <= dearest), key=_rank)
    best = [hit for hit in ranked if _rank(hit) == _rank(ranked[0])]
    return best[0] if len({hit.value for hit in best}) == 1 else None


def _rank(hit: Hit) -> tuple[int, int]:
    return -hit.end, hit.cost


def _plain(line: Line, at: int) -> str:
    word, typed = line.words[at], line.typed(at, at + 1)
    if word in ("a", "f", "g") and line.hits(slots.area, at + 1):
        return word.upper()
    return typed.lower() if not at or typed.isupper() or word in line.reserved else typed
