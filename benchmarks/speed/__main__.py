"""python -m benchmarks.speed [keys] [crowd] [throng] [tables] [bytes] [launch] [halls]

TRAPDOOR_FIRST_RELEASE names the `trapdoor` of an installation of 0.1.0, to take turns as well.
"""

import os
import platform
import sys

from benchmarks.speed import crowd, halls, keys, launch, tables, throng, traffic

PARTS = {
    "keys": keys,
    "crowd": crowd,
    "throng": throng,
    "tables": tables,
    "bytes": traffic,
    "launch": launch,
    "halls": halls,
}


def main(names: list[str]) -> None:
    if not set(names) <= PARTS.keys():
        sys.exit(f"usage: {__doc__}")
    print(f"{os.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()}\n")
    print("| Figure | Trapdoor | Baseline | Target | Result |\n" + "|---" * 5 + "|")
    for name in names or PARTS:
        for row in PARTS[name].measure():
            print("| " + " | ".join(row) + " |", flush=True)


main(sys.argv[1:])
