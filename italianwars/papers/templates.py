"""The HTML templates. Whatever they are given is escaped, and whatever is missing is an error."""

from base64 import b64encode
from functools import cache

import msgspec
from jinja2 import Environment, FileSystemLoader, StrictUndefined, Template

from italianwars.bundled import bundled
from italianwars.papers.document import Document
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


def page(document: Document, map_png: bytes) -> bytes:
    """The Turn Results as one file, with its map and fonts inside it."""
    paper = msgspec.to_builtins(document)
    return template("paper.html").render(paper=paper, map=map_png).encode()
