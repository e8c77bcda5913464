"""Where the `trapdoor` command starts. It imports next to nothing, for a thin door's sake."""

import gc
import sys
from collections.abc import Sequence
from typing import NoReturn

_OBJECTS_BETWEEN_SWEEPS = 50_000  # importing makes many, and no garbage


def main(arguments: Sequence[str] | None = None) -> NoReturn:
    taken_back = None
    if sys.platform != "win32":
        from door.launch.thin import hand_over

        taken_back = hand_over(sys.argv[1:] if arguments is None else arguments)
    gc.set_threshold(_OBJECTS_BETWEEN_SWEEPS)
    try:
        from door.base.roomy_stack import on_roomy_stack
        from door.sysop.command_line import obey

        on_roomy_stack(obey, arguments, taken_back)
    finally:
        if taken_back:
            taken_back.release()
