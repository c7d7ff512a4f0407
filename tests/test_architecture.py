import ast
from pathlib import Path

import pytest

PACKAGE = Path(__file__).parents[1] / "italianwars"

# Data flows down this list, and imports point up it. Names on one line do not import each other.
LAYERS = [
    {"errors", "bundled"},
    {"model"},
    {"notation", "rules"},
    {"season"},
    {"views"},
    {"automa"},
    {"house_rules"},
    {"game_data"},
    {"sandbox", "campaign"},
    {"analysis"},
    {"plots"},
    {"papers"},
    {"runner"},
    {"widgets"},
    {"cli"},
    {"__init__", "__main__"},
]
DEPTH = {name: depth for depth, names in enumerate(LAYERS) for name in names}
IMPURE = {
    *("datetime", "geopandas", "io", "matplotlib", "os", "pandas"),
    *("pathlib", "random", "secrets", "shutil", "time"),
}


def imports(layer):
    paths = [*(PACKAGE / layer).rglob("*.py"), *PACKAGE.glob(f"{layer}.py")]
    for path in paths:
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import):
                yield from ((path.name, alias.name.split(".")) for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                assert not node.level, f"{path} has a relative import"
                yield from ((path.name, [*node.module.split("."), x.name]) for x in node.names)


def test_every_part_of_the_package_has_its_layer():
    parts = {path.relative_to(PACKAGE).parts[0] for path in PACKAGE.rglob("*.py")}
    assert {part.removesuffix(".py") for part in parts} == set(DEPTH)


@pytest.mark.parametrize("layer", sorted(DEPTH))
def test_imports_point_one_way(layer):
    against = [
        (file, ".".join(name))
        for file, name in imports(layer)
        if name[0] == "italianwars" and name[1] != layer and DEPTH[name[1]] >= DEPTH[layer]
    ]
    assert against == []


@pytest.mark.parametrize(
    "layer", ["model", "notation", "rules", "season", "views", "automa", "house_rules"]
)
def test_the_game_touches_no_files_clock_or_plotting(layer):
    assert [(file, name) for file, name in imports(layer) if name[0] in IMPURE] == []
