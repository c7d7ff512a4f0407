"""Setting a document as a PDF, the same bytes every time."""

from base64 import b64encode
from functools import cache

import msgspec
import typst

from italianwars.bundled import bundled
from italianwars.papers.document import Band, Cell, Document, Labels, Table
from italianwars.plots.palette import LIVERIES, livery

# Typst takes only text as input, so the map goes in as the one picture of an SVG.
_FRAME = (
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1">'
    '<image width="1" height="1" href="data:image/png;base64,{}"/></svg>'
)


def pdf(document: Document, map_png: bytes = b"", size: str = "letter") -> bytes:
    liveries = {power: livery(power) for power in _powers(document)}
    inputs = {
        "paper": msgspec.json.encode(document).decode(),
        "liveries": msgspec.json.encode(liveries, order="deterministic").decode(),
        "size": "us-letter" if size == "letter" else size,
        "map": _FRAME.format(b64encode(map_png).decode()),
    }
    made = _compiler().compile(format="pdf", sys_inputs=inputs, pdf_tags=False)
    assert isinstance(made, bytes)
    return made


@cache
def _compiler() -> "typst.Compiler":
    """One for all papers. It ignores the system's fonts, so that every machine sets them alike."""
    return typst.Compiler(
        bundled("reports", "templates", "paper.typ"),
        font_paths=[bundled("data", "map", "fonts")],
        ignore_system_fonts=True,
    )


def _powers(document: Document) -> set[str]:
    named = {*LIVERIES, document.power}
    for row in (row for x in document.blocks if isinstance(x, Table) for row in x.rows):
        if isinstance(row, Band):
            named.add(row.power)
        else:
            named.update(x.text for x in row if isinstance(x, Cell) and x.look == "power")
    return named | {
        x[0] for each in document.blocks if isinstance(each, Labels) for x in each.items
    }
