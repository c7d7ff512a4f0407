"""Twelve powers can be told apart: in colour, by the colour-blind, and in grey."""

import subprocess
import sys
from itertools import combinations

import numpy as np
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.colors import to_rgb
from matplotlib.figure import Figure
from matplotlib.markers import MarkerStyle

from italianwars.plots.map.ground import paint_pattern, shade, wash
from italianwars.plots.map.shapes import DPI, rectangle
from italianwars.plots.palette import LIVERIES, blend, livery
from tests.plots.map.scenes import POWERS

# Machado, Oliveira and Fernandes (2009), at full severity, on linear RGB.
EYES = {
    "normal": np.eye(3),
    "protanopia": [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
    "deuteranopia": [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
    "tritanopia": [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
}
XYZ = np.array([[0.4124, 0.3576, 0.1805], [0.2126, 0.7152, 0.0722], [0.0193, 0.1192, 0.9505]])


def xyz(colour, eye="normal"):
    rgb = np.array(to_rgb(colour))
    linear = np.where(rgb <= 0.04045, rgb / 12.92, ((rgb + 0.055) / 1.055) ** 2.4)
    return XYZ @ np.clip(EYES[eye] @ linear, 0, 1) / XYZ.sum(axis=1)


def lab(colour, eye):
    light = xyz(colour, eye)
    x, y, z = np.where(light > 0.008856, np.cbrt(light), 7.787 * light + 16 / 116)
    return np.array([116 * y - 16, 500 * (x - y), 200 * (y - z)])


def closest(colours, eye):
    return min(np.linalg.norm(lab(a, eye) - lab(b, eye)) for a, b in combinations(colours, 2))


def grey_land(power):
    """A square inch of a power's land as a grey printer sees it."""
    figure = Figure(figsize=(1, 1), dpi=DPI, facecolor=wash(power))
    axes = figure.add_axes((0, 0, 1, 1))
    axes.set_axis_off()
    paint_pattern(axes, rectangle(0, 0, 1, 1), power)
    canvas = FigureCanvasAgg(figure)
    canvas.draw()
    return np.asarray(canvas.buffer_rgba())[..., :3] @ (0.299, 0.587, 0.114)


@pytest.mark.parametrize("eye", EYES)
def test_colours_differ_for_every_eye(eye):
    assert closest([colours.colour for colours in LIVERIES.values()], eye) > 20


def test_the_simulation_confuses_red_with_green():
    assert closest(["#b06030", "#608030"], "normal") > 40
    assert closest(["#b06030", "#608030"], "deuteranopia") < 15


def test_patterns_show_in_grey_and_differ_however_they_are_shifted():
    lands = [grey_land(power) for power in POWERS]
    assert min(np.ptp(land) for land in lands) > 20
    spectra = [np.fft.fft2((land - land.mean()) / land.std()) for land in lands]
    for a, b in combinations(spectra, 2):
        assert np.fft.ifft2(a * b.conj()).real.max() / a.size < 0.8


@pytest.mark.parametrize("power", [*LIVERIES, *(f"Duchy {n}" for n in range(20))])
def test_a_code_reads_on_its_counter(power):
    dark, light = sorted(xyz(colour)[1] for colour in (livery(power).colour, livery(power).ink))
    assert (light + 0.05) / (dark + 0.05) >= 4.5  # WCAG's contrast for small text


@pytest.mark.parametrize("field", ["code", "hatch", "marker"])
def test_no_two_powers_share(field):
    assert len({getattr(colours, field) for colours in LIVERIES.values()}) == 13


@pytest.mark.parametrize("eye", EYES)
def test_shades_darken_steadily(eye):
    lightness = [lab(shade(step / 10), eye)[0] for step in range(11)]
    assert (np.diff(lightness) < -2).all()


@pytest.mark.parametrize(
    ("power", "code"), [("Naples", "NA"), ("Mirandola", "MR"), ("Übersee", "ÜB"), ("", "?")]
)
def test_any_other_name_has_a_livery_unlike_the_twelve(power, code):
    spare = livery(power)
    assert spare.code == code
    assert spare.colour not in {known.colour for known in LIVERIES.values()}
    assert spare.marker in MarkerStyle.markers


def test_the_palette_is_light_and_the_same_in_every_run():
    script = (
        "import sys; from italianwars.plots.palette import livery;"
        "print(livery('Naples').colour, 'matplotlib' in sys.modules)"
    )
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, check=True)
    assert run.stdout.decode().split() == [livery("Naples").colour, "False"]


def test_blend():
    assert blend("#000000", "#ff8040", 0.25) == "#402010"
