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
