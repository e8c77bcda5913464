"""Times every route that the web site has."""

from collections import defaultdict
from collections.abc import AsyncIterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, closing
from pathlib import Path
from statistics import median
from unittest.mock import patch

from aiohttp.test_utils import TestClient, TestServer

from benchmarks.everything import boards
from benchmarks.everything.history import GAMES, HEAVY, sample_numbers
from benchmarks.everything.packets import packet_with_no_news
from benchmarks.everything.timing import Times, processor_seconds
from door.calls.host import Host
from door.lines import web_calls
from door.store.db.sessions import Store
from door.store.db.transaction import Transaction
from door.store.descent import result_cards
from door.web import xterm
from door.web.site import Site

ROUNDS = 5
# The first two carry calls, and the last gives files that are no part of Trapdoor.
LEFT_OUT = (web_calls.LINE_PATH, web_calls.TELNET_PATH, xterm.ROUTE + "{file}")


def _samples(tx: Transaction) -> dict[str, object]:
    """A value for each of the routes' variables. A new variable fails until it has one."""
    return {
        "game": GAMES[0],
        "player": HEAVY,
        "day": tx.today,
        "signature": result_cards.card_of(tx, HEAVY).path.rpartition("-")[2],
        "play": sample_numbers(tx)["play"],
        "display": "plain",
        "json": "",
        "name": "play.js",
    }


class _Visitor:
    def __init__(self, client: TestClient, store: Store) -> None:
        self._client, self._samples = client, store.read(_samples)
        self._packet = store.read(packet_with_no_news)
        self.times: dict[str, list[float]] = defaultdict(list)
        found = ((each.method, each.resource.canonical) for each in client.app.router.routes())
        self.routes = [each for each in found if each[0] != "HEAD" and each[1] not in LEFT_OUT]

    async def visit(self, method: str, path: str) -> None:
        address, body = path.format_map(self._samples), self._packet if method == "POST" else None
        began = processor_seconds()
        async with self._client.request(method, address, data=body, raise_for_status=True) as reply:
            await reply.read()
        self.times[f"`{path}`"].append(processor_seconds() - began)


async def time_routes(both: Sequence[Path]) -> list[Times]:
    """With the client's own work, and with no reading of the halls kept for the next visitor."""
    async with AsyncExitStack() as stack:
        stack.enter_context(patch("door.web.recent.HALLS_KEPT", 0))
        visitors = [await stack.enter_async_context(_visitor_to(board)) for board in both]
        for route in visitors[0].routes:
            for visitor in visitors * ROUNDS:
                await visitor.visit(*route)
    return [{path: median(taken) for path, taken in each.times.items()} for each in visitors]


@asynccontextmanager
async def _visitor_to(board: Path) -> AsyncIterator[_Visitor]:
    with boards.copy_of(board) as folder, closing(boards.open_store(folder)) as store:
        host = Host(store)
        async with TestClient(TestServer(Site(host, answer=lambda *_: None).app)) as client:
            yield _Visitor(client, store)
        await host.database.close()
