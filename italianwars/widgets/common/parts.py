"""Plain building blocks that carry the style sheet's classes."""

from importlib.resources import files
from typing import TypeVar

from ipywidgets import HTML, Checkbox, DOMWidget, HBox, Text, Textarea, VBox
from markupsafe import escape

Styled = TypeVar("Styled", bound=DOMWidget)


def styled(widget: Styled, classes: str) -> Styled:
    """The widget with classes of style.css, named without their ``iw-``: ``"card grow"``."""
    names = (*widget._dom_classes, *(f"iw-{name}" for name in classes.split()))
    widget._dom_classes = tuple(dict.fromkeys(names))
    return widget


def text(content: str = "", classes: str = "") -> HTML:
    """Text is escaped, unless a macro made it."""
    return styled(HTML(str(escape(content))), classes)


def box(value: str = "", placeholder: str = "", kind: type[Text | Textarea] = Text) -> DOMWidget:
    """A box to type in. Sent key by key, its last keys could arrive after the next click."""
    return kind(value, placeholder=placeholder, continuous_update=False)


def tick(words: str, value: bool = False, *, disabled: bool = False) -> Checkbox:
    return Checkbox(value, description=words, indent=False, disabled=disabled)


def row(*children: DOMWidget, classes: str = "") -> HBox:
    return styled(HBox(children), f"row {classes}")


def column(*children: DOMWidget, classes: str = "") -> VBox:
    return styled(VBox(children), f"column {classes}")


def style_sheet(package: str, name: str) -> HTML:
    """A page's own rules, from a file beside its modules."""
    rules = files(package).joinpath(name).read_text(encoding="utf-8")
    return styled(HTML(f"<style>{rules}</style>"), "hidden")
