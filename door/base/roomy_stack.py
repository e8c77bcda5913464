"""Spares deeply nested work, such as importing, a cost in CPython's stack of frames.

That stack grows in chunks of 16 KiB, each mapped as a call needs it and unmapped on its return.
Loading SQLAlchemy crosses an edge a thousand times. One large frame gets a chunk twice its size,
and everything that it calls then fits in the rest.
"""

from collections.abc import Callable
from typing import ParamSpec, TypeVar

Arguments = ParamSpec("Arguments")
Answer = TypeVar("Answer")


def on_roomy_stack(
    work: Callable[Arguments, Answer], *args: Arguments.args, **kwargs: Arguments.kwargs
) -> Answer:
    return work(*args, **kwargs)


on_roomy_stack.__code__ = on_roomy_stack.__code__.replace(co_stacksize=2**15)
