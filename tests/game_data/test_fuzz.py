"""Damaged files are read or refused, and never crash a reader."""

import pytest

from benchmarks.fuzz_files import KINDS, fuzz


@pytest.mark.parametrize("kind", KINDS)
def test_damaged_files(kind, tmp_path):
    counts = fuzz(kind, 30 if "table" in kind or "xlsx" in kind else 300, 0, tmp_path)
    assert counts["read"] > 0
    assert counts["refused"] > 0
