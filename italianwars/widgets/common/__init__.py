"""What every notebook shares: the look, the page's frame, and errors that show on the page."""

from italianwars.widgets.common.location import find_folder
from italianwars.widgets.common.markup import badge, macros
from italianwars.widgets.common.page import Page
from italianwars.widgets.common.parts import box, column, row, style_sheet, styled, text

__all__ = [
    "Page",
    "badge",
    "box",
    "column",
    "find_folder",
    "macros",
    "row",
    "style_sheet",
    "styled",
    "text",
]
