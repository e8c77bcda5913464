"""What has gone out through one outbox, and so what its neighbour will have.

An outbox does not say where it leads. Each packet carries its route and a stamp, and the neighbour
echoes the latest that it has had. Once a packet is echoed, the neighbour's own summary is believed
about it and about all before it, and whatever was lost is sent again.
"""

from msgspec import Struct
from msgspec.structs import replace

from door.base.clock import HOUR
from door.interbbs.core import logs
from door.interbbs.core.logs import Holding, Span, Summary
from door.interbbs.core.packets import Entry, Packet, Stamp, digest

LONGEST_SILENCE = 3 * HOUR
_REMEMBERED = 16  # unechoed packets; beyond that, the oldest two are merged into one


class Sent(Struct, frozen=True):
    """A packet that the neighbour has not echoed yet."""

    stamp: bytes
    spans: dict[bytes, tuple[Span, ...]]  # by board


class Route(Struct, frozen=True):
    name: bytes
    neighbour: bytes = b""  # its public key, once it has echoed
    theirs: Summary = {}  # the neighbour's latest summary
    on_the_way: tuple[Sent, ...] = ()
    told: bytes = b""  # a digest of the last summary that we sent, or b"" to force another
    sent_at: int = 0

    def expected(self) -> Summary:
        """What the neighbour will have if nothing is lost."""
        summary = dict(self.theirs)
        for sent in self.on_the_way:
            for board, spans in sent.spans.items():
                holding = summary.get(board, Holding())
                summary[board] = Holding(holding.floor, _joined(holding.spans, spans))
        return summary

    def is_owed_a_summary(self, ours: Summary, now: int) -> bool:
        return (
            self.told != digest(sorted(ours.items()))
            or not 0 <= now - self.sent_at < LONGEST_SILENCE
        )

    def after_sending(self, packet: Packet, now: int) -> "Route":
        assert packet.stamp
        on_the_way = (*self.on_the_way, Sent(packet.stamp.stamp, _spans_in(packet.entries)))
        if len(on_the_way) > _REMEMBERED:
            oldest, following, *rest = on_the_way
            both = {
                board: _joined(oldest.spans.get(board, ()), following.spans.get(board, ()))
                for board in oldest.spans | following.spans
            }
            on_the_way = (Sent(following.stamp, both), *rest)
        return replace(
            self, on_the_way=on_the_way, told=digest(sorted(packet.summary.items())), sent_at=now
        )

    def after_hearing(self, sender: bytes, packet: Packet, ours: Summary) -> "Route":
        echo = next((each for each in packet.echoes if each.route == self.name), None)
        if echo is None and sender != self.neighbour:
            return self
        # A neighbour that is ahead may think that its entries are still on their way here.
        told = b"" if logs.is_ahead(packet.summary, ours) else self.told
        on_the_way = self._sent_after(echo)
        return Route(self.name, sender, packet.summary, on_the_way, told, self.sent_at)

    def _sent_after(self, echo: Stamp | None) -> tuple[Sent, ...]:
        for place, sent in enumerate(self.on_the_way):
            if echo and sent.stamp == echo.stamp:
                return self.on_the_way[place + 1 :]
        return self.on_the_way


def _spans_in(entries: list[Entry]) -> dict[bytes, tuple[Span, ...]]:
    links: dict[bytes, dict[int, int]] = {}
    for entry in entries:
        links.setdefault(entry.board, {})[entry.number] = entry.previous
    return {board: logs.spans_of(each) for board, each in links.items()}


def _joined(earlier: tuple[Span, ...], later: tuple[Span, ...]) -> tuple[Span, ...]:
    """A span that goes on from the end of another makes one with it."""
    starts = {span.last: span.after for span in earlier}
    for span in later:
        starts[span.last] = starts.pop(span.after, span.after)
    return tuple(Span(after, last) for last, after in starts.items())
