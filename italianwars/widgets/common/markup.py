"""HTML in which users' text stays text."""

from functools import cache, partial
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from italianwars.core.money import money
from italianwars.plots.palette import livery

_TEMPLATES = Environment(
    loader=PackageLoader("italianwars.widgets"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_TEMPLATES.globals |= {"livery": livery, "partial": partial}
_TEMPLATES.filters["money"] = money


@cache
def macros(name: str) -> Any:
    """The macros of ``widgets/templates/<name>.html``, to be called like functions."""
    return _TEMPLATES.get_template(f"{name}.html").module


def badge(power: str) -> Markup:
    """A power's name after its code, in its colours."""
    return Markup(macros("common").badge(power))
