"""Links by which the browser opens or saves a campaign's files, through Jupyter's server."""

import os
from pathlib import Path
from urllib.parse import quote, urlsplit

from markupsafe import Markup

from italianwars.widgets.common.markup import macros

_VOILA = "/voila/render/"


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
