"""The keys by which SSH clients know this server. Many BBS terminals lack Ed25519."""

import logging
import os
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import Any

import asyncssh

from door.base.ssh_keys import HOST_KEY_KINDS
from door.lines.line import LineError

log = logging.getLogger(__name__)


def host_keys(first: Path) -> list[asyncssh.SSHKey]:
    """Each is made if it is missing, which takes up to a second. Only the first is needed."""
    keys = []
    for ending, kind in HOST_KEY_KINDS.items():
        try:
            keys.append(_host_key(Path(f"{first}{ending}"), kind))
        except LineError as error:
            if not ending:
                raise
            log.warning("%s", error)
    return keys


def _host_key(path: Path, kind: str) -> asyncssh.SSHKey:
    try:
        if not path.exists():
            _make(path, kind)
        return asyncssh.read_private_key(path)
    except OSError as error:
        fault = f"{error.strerror}; let the server's user write its folder and read it"
    except ValueError:
        fault = "not a private key without a passphrase; delete it to have a new one made"
    raise LineError(f"SSH host key {path}: {fault}.")


def _make(path: Path, kind: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    size: dict[str, Any] = {"key_size": 3072} if kind == "ssh-rsa" else {}
    descriptor, draft = tempfile.mkstemp(dir=path.parent)  # which is private
    try:
        with os.fdopen(descriptor, "wb") as file:
            file.write(asyncssh.generate_private_key(kind, **size).export_private_key())
            file.flush()
            os.fsync(descriptor)
        with suppress(FileExistsError):  # of two servers starting together, the first wins
            os.link(draft, path)
    finally:
        Path(draft).unlink()
