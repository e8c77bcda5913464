"""Times two callers' keys, from a process of their own, while others misbehave."""

import asyncio
import multiprocessing
import select
import time
from contextlib import suppress
from functools import partial

from door.store.nodes import nodes
from tests.faults.crowds import Extra
from tests.faults.site import Site

RATE = 16 * 1024
LOGINS, BARE = 200, 500
_SECONDS, _PACKETS_A_SECOND = 3, 50


def _press(line, keys, done, pipe):
    """Sends back the milliseconds from each key to the first byte of its answer."""
    waits = []
    while not done.is_set():
        while select.select([line], [], [], 0.02)[0]:
            assert line.recv(65536)
        began = time.perf_counter()
        line.send(keys[len(waits) % 2 :][:1])
        assert select.select([line], [], [], 30)[0]
        waits.append(1000 * (time.perf_counter() - began))
        if done.is_set() and len(waits) % 2:  # end where it began
            select.select([], [], [], 0.05)
            while select.select([line], [], [], 0)[0]:
                assert line.recv(65536)
            line.send(keys[1:])
            # Or it could arrive with the next round's first key, and the two would change nothing.
            assert select.select([line], [], [], 30)[0]
    pipe.send(sorted(waits))


async def _timed(probes, trouble):
    context = multiprocessing.get_context("fork")
    done, pipes = context.Event(), [context.Pipe() for _ in probes]
    pressers = [
        context.Process(target=_press, args=(extra.line, keys, done, pipe[1]), daemon=True)
        for (extra, keys), pipe in zip(probes, pipes, strict=True)
    ]
    for presser in pressers:
        presser.start()
    began = time.monotonic()
    try:
        await trouble()
    finally:
        done.set()
    seconds, waits = time.monotonic() - began, [pipe[0].recv() for pipe in pipes]
    for presser in pressers:
        presser.join()
    return seconds, *waits


async def _flood(port, before, keys, share=0.9):
    """Two callers send `keys` over and over at this share of the limit, and read all that comes."""

    async def flood(number):
        extra = await Extra(port, number).log_in(f"Bot{number}")
        with extra.line:
            reading = asyncio.create_task(extra.until_cut_off())
            await extra.send(before)
            packet = keys * int(share * RATE / _PACKETS_A_SECOND / len(keys))
            with suppress(ConnectionError):
                for _ in range(_SECONDS * _PACKETS_A_SECOND):
                    await extra.send(packet)
                    await asyncio.sleep(1 / _PACKETS_A_SECOND)
            assert reading.done() == (share > 1)
            reading.cancel()
            await asyncio.wait([reading])

    await asyncio.gather(flood(2), flood(3))


async def _burst(port, count, act):
    crowd = [Extra(port, number) for number in range(4, count + 4)]
    await asyncio.gather(*(act(extra, f"Bot{number}") for number, extra in enumerate(crowd, 4)))
    for extra in crowd:
        extra.line.close()
    await asyncio.sleep(0.5)


async def key_waits(folder):
    """Yields each trouble's name and seconds, then the waits in a game and in the lobby."""
    async with Site(folder, board="max_nodes = 1000") as site:
        site.register(*(f"Bot{number}" for number in range(LOGINS + 4)))
        port = (await site.start_server()).port
        player, browser = [await Extra(port, number).log_in(f"Bot{number}") for number in (0, 1)]
        await player.hears(b"is safe", after=b"1p")
        flood, quiet = partial(_flood, port), partial(asyncio.sleep, _SECONDS)
        for name, trouble in {
            "quiet": quiet,
            "cursor keys in a game": partial(flood, b"1p ", b"46"),
            "cursor keys in the lobby": partial(flood, b"", b"\x1b[B\x1b[A"),
            "Ctrl-L": partial(flood, b"", b"\x0c"),
            "keys that read the database": partial(flood, b"", b"1q"),
            "keys that write to it": partial(flood, b"o", b"w\r"),
            "Ctrl-T": partial(flood, b"", b"\x14"),
            "ten times the limit": partial(flood, b"", b"\x1b[B\x1b[A", 10),
            f"{LOGINS} logins": partial(_burst, port, LOGINS, Extra.log_in),
            f"{BARE} connections": partial(_burst, port, BARE, lambda e, _: e.hears(b"Handle:")),
            "quiet again": quiet,
        }.items():
            yield name, *await _timed([(player, b"46"), (browser, b"1q")], trouble)
            await site.until(lambda: site.read(nodes.count) == 2)
