import pytest

from italianwars import Campaign
from tests.campaign.conftest import club, new_club

__all__ = ["club", "new_club"]


@pytest.fixture(scope="session")
def sample():
    """The demonstration's 1494, as scripted in data/demo, and two years of the automa."""
    return Campaign.sample()
