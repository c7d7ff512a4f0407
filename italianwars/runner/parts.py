"""The HTML of the season notebook's panels."""

from italianwars.papers.templates import template


def part(name: str, *values: object) -> str:
    """One of the macros of ``reports/templates/record/parts.html``."""
    return str(getattr(template("record/parts.html").module, name)(*values))
