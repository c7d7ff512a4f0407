"""The military state that is not on the board: hirings, leaders and works."""

from operator import itemgetter

from msgspec import Struct

# The terms of a sum, each with its label: (("an engineer", 5), ("100f spent", 2)).
Terms = tuple[tuple[str, int], ...]


def total(terms: Terms) -> int:
    return sum(map(itemgetter(1), terms))


class Works(Struct, frozen=True):
    """Work on a city's next level of walls (§4.4). `undisturbed` counts its quiet turns so far."""

    power: str
    florins: int
    engineer: bool = False
    prodigy: bool = False
    undisturbed: int = 0


class Forces(Struct, kw_only=True):
    """The armies' part of the state."""

    hired: dict[str, str] = {}  # lot's or leader's ID: the power that has it this year
    dead: set[str] = set()  # leaders' IDs, rulers among them
    activated: set[str] = set()  # leaders listed as inactive who now serve
    retired: set[str] = set()  # leaders whom the GM has made inactive
    works: dict[str, Works] = {}  # by area
    raised: dict[str, int] = {}  # units that each power has ever had, so that no ID comes twice

    def hired_by(self, power: str) -> list[str]:
        """The IDs of the lots and leaders in a power's pay, sorted."""
        return sorted(each for each, hirer in self.hired.items() if hirer == power)
