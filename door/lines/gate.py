"""The limits that every listening port shares: who gets in, and who must give way."""

from collections import Counter
from collections.abc import Iterable
from ipaddress import IPv4Network, IPv6Address, IPv6Network
from typing import Protocol

from door.base.addresses import household_of
from door.lines.proxy import Address
from door.lines.strangers import Strangers

Network = IPv4Network | IPv6Network

PAGES_PER_ADDRESS = 16  # a browser asks for several of a page's parts at once
_DENIED = "The sysop takes no calls from your address."


class Entrant(Protocol):
    """A connection, as the gate sees it."""

    for_pages: bool  # it is a request for a web page, and not a call

    def refuse(self, reason: str) -> None:
        """Tell the caller why, and end the connection."""

    def give_way(self) -> None:
        """End the connection, to make room for a later one."""


class Gate:
    """Each of its limits may be changed at any time."""

    def __init__(
        self,
        max_per_address: int = 8,
        exempt: Iterable[Network] = (),
        proxies: Iterable[Network] = (),
        input_rate: int = 16 * 1024,
        stall_seconds: float = 60,
        greeting_seconds: float = 10,
    ) -> None:
        self.max_per_address = max_per_address  # 0 for no limit
        self.exempt = list(exempt)  # from max_per_address
        self.proxies = list(proxies)  # these must send a PROXY header, and no others may
        self.web_proxies: list[Network] = []  # whose X-Forwarded-For is believed
        self.input_rate = input_rate  # bytes a second, past which the call ends; 0 for no limit
        self.stall_seconds = stall_seconds
        self.greeting_seconds = greeting_seconds  # for a PROXY header or a protocol's handshake
        self.strangers = Strangers()
        self._denied: list[Network] = []
        self._admitted: dict[Entrant, Address] = {}
        self._calls: Counter[str] = Counter()
        self._pages: Counter[str] = Counter()
        self.refused = 0  # connections that stay open a moment, so that the reason can be read

    def deny(self, networks: Iterable[Network]) -> None:
        """Refuse these from now on, and end the calls that they have open."""
        before, self._denied = self._denied, list(networks)
        if added := set(self._denied) - set(before):
            for entrant, address in list(self._admitted.items()):
                if is_among(address, added):
                    entrant.refuse(_DENIED)

    def enter(self, entrant: Entrant, address: Address) -> str | None:
        """Admit this connection, or give the reason why not."""
        if is_among(address, self._denied):
            return _DENIED
        household, listed = household_of(str(address)), is_among(address, self.exempt)
        counts, most = self._counts_for(entrant), self.max_per_address
        if entrant.for_pages:
            most = max(most, PAGES_PER_ADDRESS)
            listed = listed or is_among(address, self.web_proxies)
        if self.max_per_address and counts[household] >= most and not listed:
            return f"Too many connections from your address: the limit is {most}."
        counts[household] += 1
        self._admitted[entrant] = address
        self.strangers.enter(entrant.give_way, household, listed)
        return None

    def recognise(self, entrant: Entrant) -> None:
        """Its caller has logged in, so it no longer gives way to later connections."""
        if entrant in self._admitted:
            self.strangers.recognise(entrant.give_way, household_of(str(self._admitted[entrant])))

    def leave(self, entrant: Entrant) -> None:
        if (address := self._admitted.pop(entrant, None)) is None:
            return
        self.strangers.leave(entrant.give_way)
        household, counts = household_of(str(address)), self._counts_for(entrant)
        counts[household] -= 1
        if not counts[household]:
            del counts[household]

    def _counts_for(self, entrant: Entrant) -> Counter[str]:
        return self._pages if entrant.for_pages else self._calls


def is_among(address: Address, networks: Iterable[Network]) -> bool:
    return any(address in network for network in networks)


def unmapped(address: Address) -> Address:
    return (address.ipv4_mapped or address) if isinstance(address, IPv6Address) else address
