"""Making an RSA key takes most of a second, so the tests make one set and copy it."""

from functools import cache
from pathlib import Path

import asyncssh

from door.base.ssh_keys import HOST_KEY_KINDS


@cache
def _key(kind):
    return asyncssh.generate_private_key(kind).export_private_key()


def ready_made_host_keys(first):
    first.parent.mkdir(parents=True, exist_ok=True)
    for ending, kind in HOST_KEY_KINDS.items():
        Path(f"{first}{ending}").write_bytes(_key(kind))
    return first
