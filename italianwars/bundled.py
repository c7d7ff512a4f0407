"""Where the product's own data, notebooks and templates are."""

import re
from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent


def bundled(*parts: str) -> Path:
    """A file or folder such as ``bundled("data", "areas.csv")``.

    A wheel carries these inside the package; a checkout keeps them beside it.
    """
    inside = _PACKAGE / "bundle"
    return (inside if inside.is_dir() else _PACKAGE.parent).joinpath(*parts)


def web_file(name: str) -> str:
    return bundled("reports", "templates", "web", name).read_text(encoding="utf-8")


def web_script(*names: str) -> str:
    """Modules as one, for a page that may fetch nothing. Each must follow those that it imports."""
    return re.sub(r"(?m)^import .*\n", "", "\n".join(map(web_file, names)))
