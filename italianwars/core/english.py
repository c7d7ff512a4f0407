"""The small change of English that all sentences use."""

from collections import Counter
from collections.abc import Iterable, Sequence

from italianwars.core.dice import Roll
from italianwars.core.forces import Terms, total
from italianwars.core.units import AUTONOMOUS, KIND_NAMES, Piece


def listed(items: Iterable[object], last: str = "and") -> str:
    """``a, b and c``."""
    *most, final = [str(item) for item in items] or ["nothing"]
    return f"{', '.join(most)} {last} {final}" if most else final


def counted(number: int, noun: str, plural: str = "") -> str:
    """``1 turn``, ``2 turns``."""
    return f"{number} {noun if abs(number) == 1 else plural or noun + 's'}"


def whose(power: str) -> str:
    """``Milan's``, ``Papal States'``."""
    return f"{power}'" if power.endswith("s") else f"{power}'s"


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def added(terms: Terms) -> str:
    """``, +5 for an engineer, -1 for Poison``, to follow a roll."""
    return "".join(f", {amount:+} for {label}" for label, amount in terms)


def unit_of(power: str, unit: Piece, preposition: str = "in") -> str:
    """``army of France in Turin``."""
    return f"{KIND_NAMES[unit.kind]} of {power} {preposition} {unit.area}"


def tallied(names: Iterable[str]) -> str:
    """``2 Elmeti and Spingards``."""
    return listed(f"{n} {name}" if n > 1 else name for name, n in Counter(names).items())


def unit_in(unit: Piece) -> str:
    return f"{KIND_NAMES[unit.kind]} in {unit.area}"


def owned_unit(power: str, unit: Piece) -> str:
    return f"{'the autonomous' if power == AUTONOMOUS else whose(power)} {unit_in(unit)}"


def roll_with(roll: Roll, *modifiers: tuple[str, int]) -> str:
    """``7, +2 for Poison: 9``."""
    terms = tuple(term for term in modifiers if term[1])
    return f"{roll}{added(terms)}: {roll.total + total(terms)}" if terms else str(roll)


def yes_or_no(flag: bool) -> str:
    return "yes" if flag else "no"


def apportioned(shares: Sequence[float], whole: int) -> list[int]:
    """Whole numbers in proportion to the shares that add up to `whole`, by largest remainders."""
    exact = [share * whole / sum(shares) for share in shares]
    parts = [int(each) for each in exact]
    for index in sorted(range(len(parts)), key=lambda n: parts[n] - exact[n])[: whole - sum(parts)]:
        parts[index] += 1
    return parts
