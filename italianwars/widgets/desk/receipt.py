"""How each line of a Return was read, as a table."""

from collections.abc import Sequence
from itertools import groupby

from markupsafe import Markup

from italianwars.core.returns import Reading
from italianwars.widgets.common.markup import macros


def receipt_table(readings: Sequence[Reading]) -> Markup:
    """A run of lines passed over for one reason, such as a quoted mail, is folded away."""
    runs = groupby(readings, lambda x: (x.status == "not read", x.note))
    return Markup(macros("desk").receipt([list(run) for _, run in runs], _remark))


def _remark(reading: Reading) -> str:
    order = str(reading.order or "")
    if reading.status == "read":
        return "✓" if order == reading.typed.strip() else order
    status = "Unclear" if reading.status == "question" else reading.status.capitalize()
    return f"{order} · " * (order not in ("", reading.typed.strip())) + f"{status}. {reading.note}"
