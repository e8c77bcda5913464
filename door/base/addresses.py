"""Which addresses count as one, for every limit."""

import re
from ipaddress import IPv6Address, IPv6Network

from door.base.errors import Refused


def household_of(address: str) -> str:
    """An IPv6 subscriber has a whole /64 to call from."""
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
