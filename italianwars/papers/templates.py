"""The HTML templates. Whatever they are given is escaped, and whatever is missing is an error."""

from base64 import b64encode
from functools import cache

from jinja2 import Environment, FileSystemLoader, StrictUndefined, Template

from italianwars.bundled import bundled
from italianwars.plots.palette import blend, livery


@cache
def template(name: str) -> Template:
    """One from ``reports/templates``."""
    templates = Environment(
        loader=FileSystemLoader(bundled("reports", "templates")),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
    )
    templates.filters["base64"] = lambda content: b64encode(content).decode()
    templates.globals |= {"livery": livery, "blend": blend, "font": _font}
    return templates.get_template(name)


def _font(style: str) -> bytes:
    return bundled("data", "map", "fonts", f"Alegreya-{style}.ttf").read_bytes()
