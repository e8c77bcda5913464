"""The least that a server of these games could do: a byte for each key, and one each second for
each caller's clock. It reads and keeps time as Trapdoor does, and prints its port."""

import asyncio
import itertools

BEATS = 200  # in a second

clocks: list[set[asyncio.Transport]] = [set() for _ in range(BEATS)]
_next_beat = itertools.cycle(clocks)


class Line(asyncio.BufferedProtocol):
    buffer = memoryview(bytearray(2048))

    def connection_made(self, transport: asyncio.Transport) -> None:
        self.transport, self.beat = transport, next(_next_beat)
        self.beat.add(transport)

    def connection_lost(self, error: Exception | None) -> None:
        self.beat.remove(self.transport)

    def get_buffer(self, sizehint: int) -> memoryview:
        return self.buffer

    def buffer_updated(self, nbytes: int) -> None:
        self.transport.write(b".")


def tick(count: int, began: float) -> None:
    for transport in clocks[count % BEATS]:
        transport.write(b".")
    asyncio.get_running_loop().call_at(began + (count + 1) / BEATS, tick, count + 1, began)


async def main() -> None:
    loop = asyncio.get_running_loop()
    server = await loop.create_server(Line, "127.0.0.1", 0, backlog=2048)
    print(server.sockets[0].getsockname()[1], flush=True)
    tick(0, loop.time())
    await server.serve_forever()


asyncio.run(main())
