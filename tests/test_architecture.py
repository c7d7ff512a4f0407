import ast
from collections import Counter
from graphlib import TopologicalSorter
from pathlib import Path

import grimp
from importlinter.cli import lint_imports


def test_the_layers_hold():
    assert lint_imports(str(Path(__file__).parents[1] / "pyproject.toml"), no_cache=True) == 0


def test_no_modules_import_each_other_in_a_circle():
    graph = grimp.build_graph("italianwars", cache_dir=None)
    imports = {name: graph.find_modules_directly_imported_by(name) for name in graph.modules}
    assert set(TopologicalSorter(imports).static_order()) == graph.modules


def test_no_two_classes_share_a_name():
    files = (Path(__file__).parents[1] / "italianwars").rglob("*.py")
    tops = (x for file in files for x in ast.parse(file.read_text(encoding="utf-8")).body)
    names = Counter(x.name for x in tops if isinstance(x, ast.ClassDef) and x.name[0] != "_")
    # The public Board is the core's, with a picture and a way to load it.
    assert [name for name, count in names.items() if count > 1] == ["Board"]
