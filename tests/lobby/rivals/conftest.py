from tests.calls.displays.conftest import everything_fits

__all__ = ["everything_fits"]
