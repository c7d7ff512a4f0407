"""A chart or a map on a page."""

from base64 import b64encode

from markupsafe import Markup

from italianwars.widgets.common import macros


def picture(png: bytes, words: str) -> Markup:
    return Markup(macros("charts").picture(b64encode(png).decode(), words))
