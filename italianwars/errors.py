"""The one error that users see: what is wrong, where, and what to do about it."""

from msgspec import Struct


class Problem(Struct, frozen=True):
    """One fault. `place` is such as ``gm.txt, line 3``."""

    place: str
    what: str
    remedy: str

    @property
    def cure(self) -> str:
        """The released name of `remedy`."""
        return self.remedy

    def __str__(self) -> str:
        return f"{self.place}: {self.what} {self.remedy}".strip()


class InputError(ValueError):
    """Bad input, with every problem found. Nothing has been changed."""

    def __init__(self, *problems: Problem) -> None:
        super().__init__(*problems)
        self.problems = problems

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))
