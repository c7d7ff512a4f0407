"""What every notebook shares: the look, the page's frame, and errors that show on the page."""

from italianwars.widgets.common.application import Page
from italianwars.widgets.common.markup import badge, macros
from italianwars.widgets.common.parts import box, column, row, styled, text, tick

__all__ = ["Page", "badge", "box", "column", "macros", "row", "styled", "text", "tick"]
