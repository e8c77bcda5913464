"""Which file system a folder is on."""

import re
import subprocess
from pathlib import Path

from door.base.system import system

_NETWORK_KINDS = {
    "9p", "afpfs", "afs", "ceph", "cifs", "davfs", "glusterfs", "lustre", "nfs", "nfs4", "rclone",
    "smb3", "smbfs", "sshfs", "vboxsf", "webdav",
}  # fmt: skip
# Linux prints "X on /home type nfs4 (rw)". macOS and FreeBSD print "X on /home (nfs, nodev)".
_MOUNT = re.compile(r"(?m)^.*? on (/.*?) (?:type |\()([\w.]+)[ ,)]")


def network_file_system(folder: Path) -> str | None:
    """The kind of network file system that the folder is on, or None if its disk is local."""
    folder = folder.resolve()
    if system.WINDOWS:  # where a mapped drive resolves to its server's name
        return "a shared folder" if folder.drive.startswith("\\\\") else None
    mounts = {Path(place): kind.removeprefix("fuse.") for place, kind in _MOUNT.findall(_mounts())}
    kind = next((mounts[each] for each in (folder, *folder.parents) if each in mounts), None)
    return kind if kind in _NETWORK_KINDS else None


def _mounts() -> str:
    try:
        return subprocess.run(["mount"], capture_output=True, text=True, errors="replace").stdout
    except OSError:  # a small container may have no such command
        return ""
