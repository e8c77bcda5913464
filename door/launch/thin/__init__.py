"""A door that hands its caller to the board's running server, and only carries bytes.

It starts in less time than asyncio takes to import, so it may import only the lightest modules.
It reports no mistake: at anything unusual the whole door runs in its place, and says what is wrong.
"""

import os
import sys
from collections.abc import Sequence

from door.launch.taken_back import TakenBack
from door.launch.thin.calling import call_server
from door.launch.thin.finding import find_board, notices_options, run_options
from door.launch.thin.notices import show_notices

assert sys.platform != "win32"


def hand_over(arguments: Sequence[str]) -> TakenBack | None:
    """Exits if the server carries the call to its end. None means that it never took the call."""
    options = run_options(arguments)
    if options and (board := find_board(options.get("--config"))):
        return call_server(board, options)
    options = notices_options(arguments)
    if options and (board := find_board(options.get("--config"))) and show_notices(board, options):
        os._exit(0)  # nothing is buffered, and the caller is waiting for the board to go on
    return None
