import pytest

from italianwars import Campaign
from tests.campaign.conftest import club, new_club, same_tables_read_once

__all__ = ["club", "new_club", "same_tables_read_once"]


@pytest.fixture(scope="session")
def sample():
    """The demonstration's 1494, as scripted in data/demo, and two years of the automa."""
    return Campaign.sample()
