import pytest

from tests.action import Runner


@pytest.fixture
def runner(tmp_path):
    return Runner(tmp_path / "runner")
