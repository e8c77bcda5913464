"""The `trapdoor` command, with the date moved. The first argument is the time to start from."""

import sys
import time


def shift_time(to, replace=setattr):
    """The clock runs on from `to`, in seconds since 1970."""
    real = time.time_ns
    offset = round(to * 1e9) - real()
    replace(time, "time_ns", lambda: real() + offset)
    replace(time, "time", lambda: (real() + offset) / 1e9)


if __name__ == "__main__":
    shift_time(float(sys.argv[1]))
    from door.sysop.cli import main

    main(sys.argv[2:])
