"""Turns: a season of a year."""

from typing import Self

from msgspec import Struct

SEASONS = ("Spring", "Summer", "Fall", "Winter")


class Turn(Struct, frozen=True, order=True):
    """`season` counts from 0, for Spring."""

    year: int
    season: int = 0

    @classmethod
    def from_slug(cls, slug: str) -> Self:
        """Read ``1494-spring``; raises ValueError for anything else."""
        year, _, season = slug.partition("-")
        return cls(int(year), SEASONS.index(season.capitalize()))

    @property
    def slug(self) -> str:
        return f"{self.year}-{SEASONS[self.season].lower()}"

    @property
    def is_spring(self) -> bool:
        return self.season == 0

    def ends_year(self, seasons: int) -> bool:
        return self.season >= seasons - 1

    def next(self, seasons: int) -> "Turn":
        return Turn(self.year + 1) if self.ends_year(seasons) else Turn(self.year, self.season + 1)

    def __str__(self) -> str:
        return f"{SEASONS[self.season]} {self.year}"


FIRST_TURN = Turn(1494)
