import pytest

from tests.campaign.letters.post import Post


@pytest.fixture
def post(tmp_path):
    return Post(tmp_path)
