"""Callers' addresses as the limits count them, and a remote server's as a sysop types it."""

import re
from ipaddress import IPv6Address, IPv6Network

from door.base.errors import Refused


def household_of(address: str) -> str:
    """The address that limits are counted by. All of an IPv6 subscriber's /64 counts as one."""
    try:
        six = IPv6Address(address)
    except ValueError:
        return address
    return str(six.ipv4_mapped or IPv6Network((int(six), 64), strict=False))


def host_and_port(remote: str) -> tuple[str, int]:
    host, _, port = remote.rpartition(":")
    if not re.fullmatch(r"[\w.:%\[\]-]+", host) or not re.fullmatch("[0-9]{1,5}", port):
        raise Refused(f"--remote {remote} needs a host and a port, as in league.example.org:5513")
    return host.strip("[]"), int(port)
