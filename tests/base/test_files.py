import os
import stat

import pytest

from door.base.files import make_file, replace_file


def mode(path):
    return stat.S_IMODE(path.stat().st_mode)


@pytest.mark.unix
def test_the_group_can_write_whatever_the_umask(tmp_path):
    path, before, umask = tmp_path / "a/b/file", mode(tmp_path), os.umask(0o077)
    try:
        make_file(path)
    finally:
        os.umask(umask)
    assert [mode(each) for each in (path, *path.parents[:3])] == [0o660, 0o2770, 0o2770, before]


@pytest.mark.unix
def test_a_file_that_exists_is_left_alone(tmp_path):
    replace_file(path := tmp_path / "file", b"kept", 0o600)
    make_file(path)
    assert (path.read_bytes(), mode(path)) == (b"kept", 0o600)


def test_a_failed_replacement_leaves_no_draft(tmp_path):
    (folder := tmp_path / "folder").mkdir()
    with pytest.raises(IsADirectoryError if os.name == "posix" else PermissionError):
        replace_file(folder, b"new")
    assert list(tmp_path.iterdir()) == [folder]
