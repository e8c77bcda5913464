import sys

from tests.calls.conftest import real_time, rig, sysop

__all__ = ["real_time", "rig", "sysop"]

collect_ignore = ["test_door_socket.py"] if sys.platform == "win32" else []
