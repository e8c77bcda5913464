import pytest

from door.dropfiles import read_dropfile


@pytest.fixture
def read(tmp_path):
    def write_and_read(name, content, now=600, encoding="auto"):
        (tmp_path / name).write_bytes(content)
        return read_dropfile(tmp_path / name, now, encoding)

    return write_and_read
