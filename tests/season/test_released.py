import json
from pathlib import Path

import pytest

from tests.season.released import CAMPAIGNS, digests

RELEASED = json.loads(Path(__file__).with_name("released.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("name", CAMPAIGNS)
def test_a_seeded_campaign_saves_what_the_release_saved(name):
    assert digests(name) == RELEASED[name]
