"""Run the README's chart and the example notebooks, and keep their pictures for the manual.

Usage: python benchmarks/gallery.py
"""

import re
import tempfile
from contextlib import chdir
from pathlib import Path

import nbformat
from matplotlib import pyplot

from italianwars.runner.demo import play_demo, start_demo

ROOT = Path(__file__).parents[1]
IMAGES = ROOT / "docs" / "images"


def keep_picture(code: str, path: Path) -> None:
    """The last figure that the code draws."""
    exec(code, {})
    path.parent.mkdir(exist_ok=True)
    pyplot.savefig(path, dpi=80, bbox_inches="tight")
    pyplot.close("all")
    print(path.relative_to(ROOT))


def main(scratch: Path) -> None:
    pyplot.switch_backend("agg")
    for path in sorted((ROOT / "notebooks" / "examples").glob("*.ipynb")):
        cells = [cell.source for cell in nbformat.read(path, 4).cells if cell.cell_type == "code"]
        keep_picture("\n".join(cells), IMAGES / "examples" / f"{path.stem}.png")
    list(play_demo(start_demo(scratch / "demo-campaign"), plain=True))
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    with chdir(scratch):
        keep_picture(re.findall(r"```python\n(.*?)```", readme, re.S)[0], IMAGES / "treasury.png")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as place:
        main(Path(place))
