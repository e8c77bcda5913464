import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement

PROJECT = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text())["project"]


@pytest.mark.parametrize(
    ("system", "machine", "kernel", "is_built"),
    [
        ("linux", "x86_64", "6.1.0-18-amd64", True),
        ("linux", "aarch64", "6.8.0-1009-aws", True),
        ("win32", "AMD64", "10", True),
        ("darwin", "arm64", "23.4.0", True),
        ("linux", "armv7l", "6.6.31+rpt-rpi-v7", False),
        ("linux", "aarch64", "6.6.31+rpt-rpi-v8", False),  # perhaps under a 32-bit system
        ("linux", "aarch64", "6.1.21-v8+", False),
        ("linux", "i686", "6.1.0-18-686", False),
        ("win32", "ARM64", "11", False),
        ("freebsd14", "amd64", "14.1-RELEASE", False),
    ],
)
def test_postgresql_asks_for_a_binary_only_where_one_is_built(system, machine, kernel, is_built):
    facts = {"sys_platform": system, "platform_machine": machine, "platform_release": kernel}
    listed = map(Requirement, PROJECT["optional-dependencies"]["postgresql"])
    wanted = [each for each in listed if not each.marker or each.marker.evaluate(facts)]
    assert wanted and any("binary" in each.extras for each in wanted) == is_built
