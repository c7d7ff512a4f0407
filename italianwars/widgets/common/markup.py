"""HTML in which users' text stays text: the macros, badges, pictures and links."""

import os
from base64 import b64encode
from functools import cache, partial
from pathlib import Path
from typing import Any
from urllib.parse import quote, urlsplit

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
_VOILA = "/voila/render/"


@cache
def macros(name: str) -> Any:
    """The macros of ``widgets/templates/<name>.html``, to be called like functions."""
    return _TEMPLATES.get_template(f"{name}.html").module


def badge(power: str) -> Markup:
    """A power's name after its code, in its colours."""
    return Markup(macros("common").badge(power))


def link(root: Path, path: Path, words: str) -> Markup:
    """A web page opens, a notebook opens in JupyterLab, and any other file is saved."""
    base, campaign = _served_at()
    place = campaign + quote(path.relative_to(root).as_posix())
    saved = path.suffix not in (".ipynb", ".html", ".png")
    route = "lab/tree" if path.suffix == ".ipynb" else "files"
    address = f"{base}/{route}/{place}" + "?download=1" * saved
    return Markup(macros("common").link(address, words, saved))


def _served_at() -> tuple[str, str]:
    """The server's own path, and the campaign's under its root: two steps up from the notebook."""
    base, _, notebook = urlsplit(os.environ.get("VOILA_REQUEST_URL", "")).path.partition(_VOILA)
    return base, "".join(f"{part}/" for part in notebook.split("/")[:-2])


def picture(png: bytes, words: str) -> Markup:
    return Markup(macros("charts").picture(b64encode(png).decode(), words))
