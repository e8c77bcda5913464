"""Negotiation settles, with both ends agreed, whatever the other end wants and however late."""

from collections import deque

from hypothesis import given
from hypothesis import strategies as st

from door.lines.telnet_options import OneSide

ON, OFF = b"+", b"-"
WANTED, OTHER = b"\x01", b"\x57"


class Peer:
    """RFC 1143's four states, without its queue."""

    def __init__(self, willing):
        self.willing, self.state = willing, "no"

    def change(self):
        asking = {"no": ("want yes", ON), "yes": ("want no", OFF)}
        self.state, said = asking.get(self.state, (self.state, b""))
        return said

    def hear(self, command):
        self.state, said = {
            ("no", ON): ("yes", ON) if self.willing else ("no", OFF),
            ("yes", OFF): ("no", OFF),
            ("want yes", ON): ("yes", b""),
            ("yes", ON): ("yes", b""),
        }.get((self.state, command), ("no", b""))
        return said


@given(
    option=st.sampled_from([WANTED, OTHER]),
    willing=st.booleans(),
    steps=st.lists(st.sampled_from(["change", "to us", "to them"]), max_size=30),
)
def test_negotiation_always_settles(option, willing, steps):
    us, peer = OneSide([WANTED], ON, OFF), Peer(willing)
    to_them = deque(request[:1] for request in us.requests() if request[1:] == option)
    to_us = deque()
    for step in [*steps, *["to us", "to them"] * 6]:
        if step == "change":
            to_us += filter(None, [peer.change()])
        elif step == "to us" and to_us:
            to_them += filter(None, [us.hear(option, to_us.popleft() == ON)[:1]])
        elif step == "to them" and to_them:
            to_us += filter(None, [peer.hear(to_them.popleft())])
    assert not to_us and not to_them
    assert peer.state == ("yes" if us.is_on(option) else "no")
    assert option == WANTED or not us.is_on(option)


def test_a_peer_that_repeats_whatever_it_hears_cannot_start_a_loop():
    us = OneSide([WANTED], ON, OFF)
    replies = [us.hear(WANTED, on) for on in (True, True, False, False, True, True)]
    assert replies == [b"", b"", OFF + WANTED, b"", ON + WANTED, b""]
