from tests.sysop.conftest import board, from_a_board, sysop

__all__ = ["board", "from_a_board", "sysop"]
