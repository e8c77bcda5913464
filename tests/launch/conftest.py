import sys

from tests.calls.conftest import real_time, rig, sysop

__all__ = ["real_time", "rig", "sysop"]

collect_ignore_glob = ["test_thin_*"] if sys.platform == "win32" else []
