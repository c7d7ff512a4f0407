import sys

import pytest

from italianwars import house_rules


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Leaves a rule as pip would, beside one that cannot be loaded."""
    names = []

    def install(name, source, figures=""):
        entries = f"[italianwars.house_rules]\n{name} = {name}:RULE\nlost = nowhere:RULE"
        files = {
            f"{name}.py": source,
            f"{name}.csv": figures,
            f"{name}-1.dist-info/METADATA": f"Name: {name}\nVersion: 1\n",
            f"{name}-1.dist-info/entry_points.txt": entries,
        }
        for file, text in files.items():
            (tmp_path / "site" / file).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / "site" / file).write_text(text, encoding="utf-8")
        monkeypatch.syspath_prepend(tmp_path / "site")
        house_rules.sources.cache_clear()
        names.append(name)

    yield install
    house_rules.sources.cache_clear()
    house_rules.rule_named.cache_clear()
    for name in names:
        sys.modules.pop(name, None)
