"""What the map shows, and that nothing on it covers anything else."""

import shutil
from io import BytesIO
from itertools import combinations

import numpy as np
import pytest
import shapely
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.colors import to_rgb
from matplotlib.figure import Figure
from msgspec.structs import replace
from PIL import Image

from italianwars.bundled import bundled
from italianwars.errors import InputError
from italianwars.plots.map import draw_map, map_png
from italianwars.plots.map.arrows import draw_arrows
from italianwars.plots.map.atlas import Atlas
from italianwars.plots.map.ground import FREE_LAND, Colouring, shade, wash
from italianwars.plots.map.key import cartouche
from italianwars.plots.map.pieces import lay_out
from italianwars.plots.map.shapes import DPI, length, paint
from italianwars.plots.map.sheet import CARTOUCHE, PANELS, SIZE
from italianwars.plots.palette import livery
from italianwars.views.scene import Arrow, Clash, Counter, Mark, Scene, Shading
from tests.plots.map.scenes import AREAS, BORDERS, at_war, loaded, opening

WINDOW = 400


def pieces_of(scene):
    atlas = Atlas.load()
    return lay_out(scene, atlas, Colouring(scene, atlas))


def arrows_of(*arrows):
    scene = replace(opening(), arrows=arrows)
    return draw_arrows(scene, Atlas.load(), pieces_of(scene))


@pytest.fixture(scope="module")
def inked():
    """Gives the box round the pixels that the renderer really inks for some shapes."""
    figure = Figure(figsize=(WINDOW / DPI, WINDOW / DPI), dpi=DPI)
    axes = figure.add_axes((0, 0, 1, 1))
    renderer = FigureCanvasAgg(figure).get_renderer()

    def measure(shapes, near):
        left, bottom = round(near.x) - WINDOW // 2, round(near.y) - WINDOW // 2
        axes.set(xlim=(left, left + WINDOW), ylim=(bottom, bottom + WINDOW))
        renderer.clear()
        collection = paint(axes, shapes)
        collection.draw(renderer)
        collection.remove()
        ink = np.asarray(renderer.buffer_rgba())[::-1, :, 3] > 0
        xs, ys = np.flatnonzero(ink.any(axis=0)) + left, np.flatnonzero(ink.any(axis=1)) + bottom
        return shapely.box(xs[0], ys[0], xs[-1] + 1, ys[-1] + 1)

    return measure


def picture(png):
    return np.asarray(Image.open(BytesIO(png)).convert("RGB")).astype(int)


def shows(pixels, x, y, colour):
    return np.abs(pixels[SIZE - round(y), round(x)] - np.multiply(to_rgb(colour), 255)).max() < 12


def commonest(pixels, area):
    """The colour that most of an area has in the picture."""
    xs, ys = np.mgrid[0:SIZE:7, 0:SIZE:7]
    inside = shapely.contains_xy(Atlas.load().outline(area), xs, SIZE - ys)
    colours, counts = np.unique(pixels[ys[inside], xs[inside]], axis=0, return_counts=True)
    return colours[counts.argmax()] / 255


def overloaded():
    """More than the slots hold: second marks and units, figures, and battles on borders."""
    scene = loaded()
    lombardy = ("Milan", "Pavia", "Cremona", "Parma", "Mantua", "Montferrat", "Lucca", "Pisa")
    fronts = [(row["a"], row["b"]) for row in BORDERS if {row["a"], row["b"]} <= set(lombardy)]
    return replace(
        scene,
        counters=scene.counters + tuple(Counter("France", "A", area) for area in lombardy),
        marks=scene.marks + tuple(Mark("siege", area) for area in lombardy),
        clashes=scene.clashes + tuple(Clash(front) for front in fronts),
        shading=Shading("Risk", {area["name"]: 0.25 for area in AREAS}, percent=True),
    )


@pytest.mark.parametrize("make", [loaded, overloaded])
def test_nothing_covers_anything_else(make, inked):
    scene = make()
    pieces = pieces_of(scene)
    things = (scene.cities, scene.ports, scene.counters, scene.clashes, scene.marks, AREAS)
    assert sum(p.what not in ("owner", "figure") for p in pieces) == sum(map(len, things))
    boxes = {(n, p.area, p.what): inked(p.shapes, p.box) for n, p in enumerate(pieces)}
    # Ink that keeps to its slot cannot overlap in any other position either.
    for piece, (name, ink) in zip(pieces, boxes.items(), strict=True):
        if piece.what not in ("owner", "figure", "border battle"):
            slot = shapely.box(*piece.box.bounds)
            assert slot.buffer(0.5, join_style="mitre").covers(ink), name
    boxes |= {panel: shapely.box(*panel.bounds) for panel in PANELS}
    names, shrunk = list(boxes), shapely.buffer(list(boxes.values()), -0.01)
    touching = shapely.STRtree(shrunk).query(shrunk, "intersects").T
    assert [(names[a], names[b]) for a, b in touching if a < b] == []


def test_each_power_shows_on_its_land_and_its_counters():
    scene, atlas = opening(), Atlas.load()
    pixels = picture(map_png(scene))
    for area in ("Swiss", "Aquila", "Parma", "Verona", "Bosnia", "Spoleto"):
        assert commonest(pixels, area) == pytest.approx(to_rgb(wash(scene.control[area])), abs=0.04)
    assert commonest(pixels, "Mantua") == pytest.approx(to_rgb(FREE_LAND), abs=0.04)
    for unit in scene.counters:
        slot = atlas.slots[unit.area]["garrison" if unit.kind == "G" else "field"]
        below_code = slot.y - (7 if unit.kind == "G" else 12)
        assert shows(pixels, slot.x, below_code, livery(unit.power).colour), unit


def test_a_province_without_its_owners_unit_shows_the_owners_code():
    scene = opening()
    held = {(unit.area, unit.power) for unit in scene.counters}
    bare = {area for area, power in scene.control.items() if (area, power) not in held}
    assert {piece.area for piece in pieces_of(scene) if piece.what == "owner"} == bare


def test_shading_replaces_control():
    shading = Shading("Prestige", {"Swiss": 40, "Aquila": 20, "Bosnia": 0, "Rome": float("nan")})
    pixels = picture(map_png(replace(opening(), shading=shading)))
    wanted = {"Swiss": shade(1), "Aquila": shade(0.5), "Bosnia": shade(0), "Rome": FREE_LAND}
    for area, colour in wanted.items():
        assert commonest(pixels, area) == pytest.approx(to_rgb(colour), abs=0.04), area


def test_chances_are_printed_as_percentages():
    risk = Shading("Plague", {"Rome": 0.25, "Pisa": 0.001, "Bari": 0}, percent=True)
    colouring = Colouring(Scene(title="", shading=risk), Atlas.load())
    assert colouring.figures() == {"Rome": "25%", "Pisa": "<1%"}


def test_every_kind_and_result_of_order_looks_different():
    def look(kind, succeeded):
        shapes = arrows_of(Arrow("France", kind, ("Avignon", "Turin"), succeeded))
        return [shape[1:] for shape in shapes]

    kinds = ("advance", "support", "convoy", "retreat", "strategic")
    looks = [look(kind, succeeded) for kind in kinds for succeeded in (True, False)]
    assert all(a != b for a, b in combinations(looks, 2))


def test_an_arrow_can_be_drawn_over_every_border_and_ends_by_its_target():
    atlas, scene = Atlas.load(), loaded()
    pieces = pieces_of(scene)
    for row in BORDERS:
        order = Arrow("France", "advance", (row["a"], row["b"]))
        *_, head, _tail = draw_arrows(replace(scene, arrows=(order,)), atlas, pieces)
        target = shapely.box(*atlas.slots[row["b"]]["field"].bounds)
        assert target.distance(shapely.Point(head.path.vertices[0])) < 8, row


def test_a_convoyed_army_passes_through_its_seas():
    shaft = arrows_of(Arrow("Imperial", "advance", ("Bari", "Lower Adriatic", "Ragusa")))[0]
    fleet = shapely.Point(Atlas.load().slots["Lower Adriatic"]["field"][:2])
    assert shapely.LineString(shaft.path.vertices).distance(fleet) < 1


def test_a_garrison_supports_its_own_province():
    assert arrows_of(Arrow("Venice", "support", ("Venice", "Venice")))
    assert not arrows_of(Arrow("France", "advance", ("Swiss",)))


@pytest.mark.parametrize(
    "title",
    [
        r"$\nonsense{$ 50% off",
        "Đurđevac 戦争 🎲",
        "word " * 60,
        "x" * 500,
        "two\nlines",
        "",
        "\u200b",
    ],
)
@pytest.mark.filterwarnings("error")
def test_any_title_stays_in_its_cartouche(title, inked):
    frame = shapely.box(*CARTOUCHE.bounds).buffer(2, join_style="mitre")
    assert frame.contains(inked(cartouche(title, title), CARTOUCHE))


def test_dollar_signs_are_not_mathematics():
    assert length("$x$", 10) > 2 * length("x", 10)


def test_areas_and_powers_that_the_map_lacks_do_no_harm():
    odd = Scene(
        title="Edited",
        legend={f"Duchy {n}": "1,000,000" for n in range(20)},
        control={"Atlantis": "Duchy 1", "Rome": "Duchy 2", "Pisa": ""},
        cities={"Atlantis": 2, "Como": 7},
        walls={"Atlantis": 1, "Como": 12},
        ports=frozenset({"Atlantis"}),
        counters=(Counter("Duchy 1", "A", "Atlantis"), Counter("Duchy 2", "A", "Rome")),
        arrows=(
            Arrow("Duchy 1", "advance", ("Atlantis", "Rome")),
            Arrow("Duchy 2", "advance", ("Rome", "Atlantis", "Tunis")),
            Arrow("Duchy 2", "support", ()),
        ),
        clashes=(Clash(("Atlantis",)), Clash(("Atlantis", "Rome")), Clash(("Pisa", "Tunis"))),
        marks=(Mark("", "Rome"), Mark("flood", "Atlantis")),
    )
    slot = Atlas.load().slots["Rome"]["field"]
    assert shows(picture(map_png(odd)), slot.x, slot.y - 11, livery("Duchy 2").colour)


def test_the_picture_is_small_and_the_same_each_time():
    png = map_png(at_war())
    assert len(png) < 700_000
    assert png == map_png(at_war())


def test_a_bare_scene_at_any_width():
    assert picture(map_png(Scene(title="Bare"), width=777)).shape == (777, 777, 3)
    assert draw_map(Scene(title="Bare")).figure.canvas.manager is None


def test_a_campaigns_own_folder_is_read_and_a_damaged_one_named(tmp_path):
    folder = shutil.copytree(bundled("data", "map"), tmp_path / "map")
    assert Atlas.load(folder) is Atlas.load(folder)
    assert Atlas.load(folder).slots == Atlas.load().slots
    (folder / "slots.csv").write_text("area,slot\nRome,name\n", encoding="utf-8")
    for damaged in (folder, tmp_path / "absent"):
        with pytest.raises(InputError, match="cannot be read") as refusal:
            Atlas.load(damaged)
        assert damaged.name in str(refusal.value)
