"""Where the `trapdoor` command starts. It imports next to nothing, for a thin door's sake."""

import gc
import sys
from collections.abc import Sequence
from typing import NoReturn

if sys.platform != "win32":
    from door.launch.thin import hand_over

# Loading the program makes fewer objects than this and no garbage, so it needs no collection.
_OBJECTS_BETWEEN_COLLECTIONS = 250_000


def main(arguments: Sequence[str] | None = None) -> NoReturn:
    taken_back = None
    if sys.platform != "win32":
        taken_back = hand_over(sys.argv[1:] if arguments is None else arguments)
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    try:
        from door.sysop.command_line import obey  # lazy seam: the whole program

        obey(arguments, taken_back)
    finally:
        if taken_back:
            taken_back.release()
