import pytest

from tests.inbox.post import Post


@pytest.fixture
def post(tmp_path):
    return Post(tmp_path)
