"""Which addresses count as one, for every limit."""

from ipaddress import IPv6Address, IPv6Network


def household_of(address: str) -> str:
    """An IPv6 subscriber has a whole /64 to call from."""
    try:
        six = IPv6Address(address)
    except ValueError:
        return address
    return str(six.ipv4_mapped or IPv6Network((int(six), 64), strict=False))
