"""Where the `trapdoor` command starts. It imports next to nothing, for a door's sake."""

import gc
import sys
from collections.abc import Mapping, Sequence
from typing import NoReturn

from door.base.roomy_stack import on_roomy_stack
from door.launch.taken_back import TakenBack

_OBJECTS_BETWEEN_SWEEPS = 50_000  # importing makes many, and no garbage


def main(arguments: Sequence[str] | None = None) -> NoReturn:
    options = taken_back = None
    if sys.platform != "win32":
        from door.launch.thin import hand_over
        from door.launch.thin.finding import run_options

        if options := run_options(sys.argv[1:] if arguments is None else arguments):
            taken_back = hand_over(options)
    gc.set_threshold(_OBJECTS_BETWEEN_SWEEPS)
    try:
        if options:
            on_roomy_stack(_be_a_door_if_plain, options, taken_back)
        from door.sysop.command_line import obey

        on_roomy_stack(obey, arguments, taken_back)
    finally:
        if taken_back:
            taken_back.release()


def _be_a_door_if_plain(options: Mapping[str, str], taken_back: TakenBack | None) -> None:
    """Every call pays for loading the parser, which only an unusual command line needs."""
    from pathlib import Path

    _import_asyncio_without_tls()
    from door.launch.whole_door import be_a_door, plain_launch
    from door.settings import find_settings
    from door.sysop.failures import failures_reported

    if launch := plain_launch(options):
        config = options.get("--config")
        with failures_reported():
            be_a_door(launch, find_settings(Path(config) if config else None), taken_back)


def _import_asyncio_without_tls() -> None:
    """No line of a door's is encrypted, and `ssl` takes as long to load as the rest of asyncio."""
    if "ssl" not in sys.modules:
        sys.modules["ssl"] = None  # type: ignore[assignment]
        __import__("asyncio")
        del sys.modules["ssl"]
