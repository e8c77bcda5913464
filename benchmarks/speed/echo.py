"""The baseline: a bare asyncio echo server. It prints its port. `--buffered` is leaner still."""

import asyncio
import sys


class Echo(asyncio.Protocol):
    def connection_made(self, transport: asyncio.Transport) -> None:
        self.transport = transport

    def data_received(self, data: bytes) -> None:
        self.transport.write(data)


class BufferedEcho(Echo, asyncio.BufferedProtocol):
    """Spares asyncio a large allocation at each read, as Trapdoor's own lines do."""

    buffer = memoryview(bytearray(2048))

    def get_buffer(self, sizehint: int) -> memoryview:
        return self.buffer

    def buffer_updated(self, nbytes: int) -> None:
        self.transport.write(self.buffer[:nbytes].tobytes())


async def main() -> None:
    protocol = BufferedEcho if "--buffered" in sys.argv else Echo
    server = await asyncio.get_running_loop().create_server(protocol, "127.0.0.1", 0, backlog=2048)
    print(server.sockets[0].getsockname()[1], flush=True)
    await server.serve_forever()


asyncio.run(main())
