from tests.calls.conftest import rig

__all__ = ["rig"]
