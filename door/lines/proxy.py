"""The PROXY protocol, versions 1 and 2, by which a load balancer says who is really calling."""

from ipaddress import IPv4Address, IPv6Address, ip_address

Address = IPv4Address | IPv6Address

_V1 = b"PROXY "
_V1_MAX_BYTES = 107
_V2 = b"\r\n\r\n\0\r\nQUIT\n"
_V2_MAX_BYTES = 4096
_V2_LOCAL, _V2_PROXY = 0x20, 0x21
_V2_ADDRESS_BYTES = {1: 4, 2: 16}  # by family: IPv4, IPv6


def parse_proxy_header(data: bytes) -> tuple[Address | None, bytes] | None:
    """The caller's address, if the header has one, and what follows; None if more must come.

    Raises ValueError if `data` does not start with a header.
    """
    if data.startswith(_V1):
        return _version_1(data)
    if data.startswith(_V2):
        return _version_2(data)
    if _V1.startswith(data) or _V2.startswith(data):
        return None
    raise ValueError("no PROXY header")


def _version_1(data: bytes) -> tuple[Address | None, bytes] | None:
    end = data.find(b"\r\n", 0, _V1_MAX_BYTES)
    if end < 0 and len(data) < _V1_MAX_BYTES:
        return None
    match data[: max(end, 0)].decode("ascii").split(" "):
        case [_, "UNKNOWN", *_]:
            return None, data[end + 2 :]
        case [_, "TCP4" | "TCP6", source, _, _, _] if "%" not in source:
            return ip_address(source), data[end + 2 :]
    raise ValueError("bad PROXY header")


def _version_2(data: bytes) -> tuple[Address | None, bytes] | None:
    if len(data) < 16:
        return None
    command, end = data[12], 16 + int.from_bytes(data[14:16])
    width = _V2_ADDRESS_BYTES.get(data[13] >> 4, 0) if command == _V2_PROXY else 0
    if command not in (_V2_LOCAL, _V2_PROXY) or not 16 + 2 * width <= end <= _V2_MAX_BYTES:
        raise ValueError("bad PROXY header")
    if len(data) < end:
        return None
    return ip_address(data[16 : 16 + width]) if width else None, data[end:]
