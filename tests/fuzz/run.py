"""Fuzz one parser: `python tests/fuzz/run.py TARGET SECONDS`. It needs the atheris package.

An input that breaks the parser is printed and saved. Add it to the parser's own tests.
"""

import argparse
import sys
import tempfile
from pathlib import Path

import atheris


def main():
    sys.path[0] = str(Path(__file__).parents[2])
    with atheris.instrument_imports(include=["door", "games", "tomllib"]):
        from tests.fuzz.targets import TARGETS
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("target", choices=TARGETS)
    parser.add_argument("seconds", type=int)
    asked = parser.parse_args()
    check, seeds = TARGETS[asked.target]
    corpus = Path(tempfile.mkdtemp(prefix=f"trapdoor-{asked.target}-"))
    for number, seed in enumerate(seeds):
        (corpus / f"seed-{number}").write_bytes(seed)
    options = [f"-max_total_time={asked.seconds}", "-timeout=5", f"-artifact_prefix={corpus}/"]
    atheris.Setup([sys.argv[0], str(corpus), *options], check)
    atheris.Fuzz()


if __name__ == "__main__":
    main()
