"""What colour each area takes: its owner's, or a shade for its figure."""

from math import isfinite

from italianwars.plots.map.atlas import Atlas
from italianwars.plots.palette import PAPER, WHITE, blend, livery
from italianwars.views.scene import Scene

SEA = "#cfe2e6"
FREE_LAND = "#f8f1dc"
_LAGOON = "#b5d5de"

# Ever darker, so that the order survives in grey and for the colour-blind.
_RAMP = ("#fdf3cf", "#f9d98c", "#f0ae62", "#e0804f", "#c4554c")


def wash(power: str) -> str:
    """The pale colour of a power's provinces."""
    colours = livery(power)
    return blend(colours.colour, PAPER, 0.71 if colours.ink == WHITE else 0.64)


def shade(share: float) -> str:
    """The colour that lies a share, from 0 to 1, of the way up the scale."""
    along = share * (len(_RAMP) - 1)
    step = min(int(along), len(_RAMP) - 2)
    return blend(_RAMP[step], _RAMP[step + 1], along - step)


class Colouring:
    """The owners and figures of a scene, for the areas that the atlas has."""

    def __init__(self, scene: Scene, atlas: Atlas) -> None:
        self.shading = scene.shading
        self.owners = {
            area: power
            for area, power in scene.control.items()
            if power and area in atlas and not atlas.is_open_sea(area)
        }
        values = scene.shading.values if scene.shading else {}
        self._values = {a: value for a, value in values.items() if a in atlas and isfinite(value)}
        self._water = set(atlas.areas.index[atlas.areas["ground"] != "land"])
        self.low = min([0.0, *self._values.values()])
        self.high = max([0.0, *self._values.values()])
        if self.high == self.low:
            self.high += 1

    def is_plain(self, area: str) -> bool:
        """Whether the area is left as bare land or water."""
        return area not in (self._values if self.shading else self.owners)

    def fill(self, area: str) -> str:
        """The area's colour."""
        if self.is_plain(area):
            return SEA if area in self._water else FREE_LAND
        if self.shading:
            return self.shade_of(self._values[area])
        if area in self._water:
            return _LAGOON
        return wash(self.owners[area])

    def halo(self, area: str) -> str:
        """The colour that sets lettering off from the area's pattern and from arrows."""
        return blend(self.fill(area), WHITE, 0 if self.is_plain(area) else 0.6)

    def shade_of(self, value: float) -> str:
        """The colour of a figure on this map's scale."""
        return shade((value - self.low) / (self.high - self.low))

    def swatch(self, power: str) -> str:
        """The colour of all a power's areas, or bare land if they differ."""
        if not self.shading:
            return wash(power)
        if self.shading.percent:
            return FREE_LAND
        fills = {self.fill(area) for area, owner in self.owners.items() if owner == power}
        return fills.pop() if len(fills) == 1 else FREE_LAND

    def written(self, value: float) -> str:
        """A figure as the map prints it."""
        if self.shading and self.shading.percent:
            return "<1%" if 0 < value < 0.005 else f"{value:.0%}"
        return f"{value:,.1f}".removesuffix(".0")

    def figures(self) -> dict[str, str]:
        """The figures to print on the areas themselves: chances, where there is any."""
        if not (self.shading and self.shading.percent):
            return {}
        return {area: self.written(value) for area, value in self._values.items() if value}
