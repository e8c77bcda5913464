import pytest

from door.catalog import installed_games
from door.settings import read_settings


@pytest.fixture
def path(tmp_path):
    return tmp_path / "sysop.toml"


@pytest.fixture
def read(path):
    def write_and_read(content):
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_settings(path, installed_games())

    return write_and_read
