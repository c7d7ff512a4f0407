"""A cell's background: its colour in a workbook, and what a person would call it."""

from colorsys import hls_to_rgb, rgb_to_hls, rgb_to_hsv
from typing import Any, Literal

Shade = Literal["yellow", "blue", "black", "other", ""]

_DRAWING = "{http://schemas.openxmlformats.org/drawingml/2006/main}"
_THEME_ORDER = ("lt1", "dk1", "lt2", "dk2", *(f"accent{n}" for n in range(1, 7)))


def style_fills(workbook: Any) -> dict[int, str]:
    """RRGGBB for each of an openpyxl workbook's cell styles that has a background."""
    theme = _theme(workbook.loaded_theme)
    fills = {}
    for number, style in enumerate(workbook._cell_styles):
        fill = workbook._fills[style.fillId]
        if stops := getattr(fill, "stop", None):
            shown = [_rgb(stop.color, theme, workbook._colors) for stop in stops]
            fills[number] = max(shown, key=lambda rgb: rgb_to_hsv(*_parts(rgb or "FFFFFF"))[1])
        elif getattr(fill, "patternType", None):
            fills[number] = _rgb(fill.fgColor, theme, workbook._colors)
    return fills


def shade(rgb: str) -> Shade:
    """Pale tints count, and so does gold; white and grey are no colour."""
    turn, strength, light = rgb_to_hsv(*_parts(rgb))
    if light < 0.2 or (light < 0.3 and strength < 0.2):
        return "black"
    if strength < 0.07:
        return ""
    if 42 <= turn * 360 <= 70 and light > 0.7 and strength > 0.12:
        return "yellow"
    return "blue" if 175 <= turn * 360 <= 255 else "other"


def _theme(xml: bytes | None) -> list[str]:
    from openpyxl.xml.functions import fromstring

    scheme = fromstring(xml).find(f".//{_DRAWING}clrScheme") if xml else None
    if scheme is None:
        return ["FFFFFF", "000000"]
    colours = (scheme.find(f"{_DRAWING}{name}/*") for name in _THEME_ORDER)
    return ["" if x is None else x.get("lastClr") or x.get("val", "") for x in colours]


def _rgb(colour: Any, theme: list[str], palette: list[str]) -> str:
    if colour.type == "rgb":
        rgb = colour.rgb[-6:]
    else:
        listed = theme if colour.type == "theme" else palette
        rgb = listed[colour.value][-6:] if colour.value < len(listed) else ""
    if len(rgb) != 6 or not colour.tint:
        return str(rgb) if len(rgb) == 6 else ""
    hue, light, strength = rgb_to_hls(*_parts(rgb))
    light += colour.tint * (light if colour.tint < 0 else 1 - light)
    return bytes(round(part * 255) for part in hls_to_rgb(hue, light, strength)).hex().upper()


def _parts(rgb: str) -> list[float]:
    return [part / 255 for part in bytes.fromhex(rgb)]
