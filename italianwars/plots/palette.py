"""Each power's colour, pattern and code, the same on the map and in every chart."""

import zlib

from msgspec import Struct

INK = "#2a2118"
PAPER = "#fbf6e9"
WHITE = "#ffffff"


class Livery(Struct, frozen=True):
    """How a power is drawn. `ink` reads on `colour`; `hatch` and `marker` are matplotlib's."""

    code: str
    colour: str
    ink: str
    hatch: str
    marker: str


# The colours stay apart for the colour-blind; in grey the hatch, marker and code take over.
LIVERIES = {
    "France": Livery("FR", "#1e4db6", WHITE, "--", "o"),
    "Imperial": Livery("IM", "#f9d038", INK, "..", "s"),
    "Milan": Livery("MI", "#48ba88", INK, "xx", "X"),
    "Florence": Livery("FL", "#ee97c7", INK, "oo", "P"),
    "Venice": Livery("VE", "#89001e", WHITE, "||", "D"),
    "Ottoman": Livery("OT", "#0f7e52", WHITE, "\\\\", "v"),
    "Hungary": Livery("HU", "#986021", WHITE, "++", "^"),
    "Papal States": Livery("PA", "#6a3380", WHITE, "//", "*"),
    "Genoa": Livery("GE", "#eb7922", INK, "||||", "<"),
    "Savoy": Livery("SA", "#91b2fb", INK, "\\\\\\\\", ">"),
    "Ferrara & Modena": Livery("FM", "#a3c56c", INK, "////", "p"),
    "Sienna": Livery("SI", "#292a37", WHITE, "----", "h"),
    "Autonomous": Livery("AU", "#ece8de", INK, "", "8"),
}

_SPARE_COLOURS = (
    ("#00a5b8", INK),
    ("#c2187a", WHITE),
    ("#6f7400", WHITE),
    ("#5d7082", WHITE),
    ("#ff8f80", INK),
    ("#b08ae6", INK),
    ("#c9b38a", INK),
)
_SPARE_HATCHES = (("**", "d"), ("OO", "H"), ("xxx", "x"), ("+++", "+"), ("x.", "1"))


def livery(power: str) -> Livery:
    """A power's livery. Any other name gets a spare one, the same every time."""
    if power in LIVERIES:
        return LIVERIES[power]
    number = zlib.crc32(power.encode(errors="replace"))
    colour, ink = _SPARE_COLOURS[number % len(_SPARE_COLOURS)]
    hatch, marker = _SPARE_HATCHES[number % len(_SPARE_HATCHES)]
    return Livery(_code(power), colour, ink, hatch, marker)


def _code(power: str) -> str:
    """The first letter and a later one, avoiding the codes of the twelve powers."""
    letters = [letter for letter in power.upper() if letter.isalnum()] or ["?"]
    taken = {known.code for known in LIVERIES.values()}
    codes = (letters[0] + later for later in letters[1:])
    return next((code for code in codes if code not in taken), letters[0])


def blend(colour: str, other: str, share: float) -> str:
    """`colour` with a share, from 0 to 1, of `other` mixed in. Both are ``#rrggbb``."""
    pairs = zip(bytes.fromhex(colour[1:]), bytes.fromhex(other[1:]), strict=True)
    return "#" + bytes(round(a + (b - a) * share) for a, b in pairs).hex()
