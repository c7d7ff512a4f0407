import pytest

from tests.campaign.received.post import Post


@pytest.fixture
def post(tmp_path):
    return Post(tmp_path)
