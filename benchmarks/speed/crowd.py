"""A thousand callers at two keys a second, and then the echo server under the same load."""

import asyncio
import gc
import resource
import time
from collections.abc import Iterator
from contextlib import closing
from random import Random

from benchmarks.speed import scripts, stage
from benchmarks.speed.rows import Row, duration, ratio_row, verdict
from benchmarks.speed.scripts import Press
from door.store.db import schema

CALLERS = 1000
BEAT = 0.5
MINUTE = 60
MINUTES = 3
_SETTLING = 10  # seconds not measured, in which a thousand games begin at once
_LEVEL = 0.03  # growth after the first minute that still counts as level


class Crowd:
    def __init__(self) -> None:
        self.callers: list[_Caller] = []
        self.times: list[tuple[float, bool]] = []  # and whether the key waited for the database
        self.results_seen = self.dropped = 0
        self.typing = False

    async def join(self, port: int, opening: list[Press]) -> "_Caller":
        loop = asyncio.get_running_loop()
        _, caller = await loop.create_connection(lambda: _Caller(self), "127.0.0.1", port)
        self.callers.append(caller)
        for press in opening:
            await caller.ask(press)
        return caller

    async def start(self) -> None:
        self.typing, random = True, Random(1)
        loop = asyncio.get_running_loop()
        now = loop.time()
        for caller in self.callers:
            due = now + random.uniform(0, _SETTLING / 2)
            loop.call_at(due, caller.beat, due)
        await asyncio.sleep(_SETTLING)
        self.times.clear()

    async def stop(self) -> None:
        self.typing = False
        await asyncio.sleep(2)
        self.dropped += sum(caller.press is not None for caller in self.callers)

    def hang_up(self) -> None:
        for caller in self.callers:
            caller.transport.abort()


class _Caller(asyncio.Protocol):
    def __init__(self, crowd: Crowd) -> None:
        self.crowd, self.loop = crowd, asyncio.get_running_loop()
        self.script: Iterator[Press] = iter(())
        self.press: Press | None = None
        self.seen, self.sent_at = b"", 0.0
        self.answered: asyncio.Future[None] | None = None
        self.bar_changes: list[bool] = []

    def connection_made(self, transport: asyncio.Transport) -> None:
        self.transport = transport

    def connection_lost(self, error: Exception | None) -> None:
        self.crowd.dropped += self.crowd.typing

    async def ask(self, press: Press) -> None:
        self.answered = self.loop.create_future()
        self._send(press)
        await asyncio.wait_for(self.answered, MINUTE)

    def beat(self, due: float) -> None:
        if self.crowd.typing:
            # Not from now: callers who were once late together would stay in step for good.
            self.loop.call_at(due + BEAT, self.beat, due + BEAT)
            if self.press is None and (press := next(self.script)).answer:
                self._send(press)

    def _send(self, press: Press) -> None:
        self.press, self.seen, self.sent_at = press, b"", time.perf_counter()
        self.transport.write(press.keys)

    def data_received(self, data: bytes) -> None:
        now, press = time.perf_counter(), self.press
        if scripts.KEY_BAR.search(data):
            self.bar_changes.append(True)
        if press is None:
            return
        self.seen += data
        if press.answer.search(self.seen):
            self.press = None
            self.crowd.times.append((now - self.sent_at, press.stored))
            self.crowd.results_seen += press.ends_game
            if self.answered and not self.answered.done():
                self.answered.set_result(None)


async def _load_trapdoor(server: stage.Served) -> tuple[Crowd, list[int]]:
    crowd, numbers = Crowd(), iter(range(CALLERS))

    async def log_in_callers() -> None:
        for number in numbers:
            hearts = number % 10 == 0
            caller = await crowd.join(
                server.port, scripts.logging_in(number, b"3" if hearts else b"1")
            )
            lengths = scripts.game_lengths(Random(number))
            caller.script = (
                scripts.heartbreaker(lengths, caller.bar_changes)
                if hearts
                else scripts.booby_trap(lengths)
            )

    memory = [server.memory()]
    await asyncio.gather(*(log_in_callers() for _ in range(4)))
    await crowd.start()
    for _ in range(MINUTES):
        await asyncio.sleep(MINUTE)
        memory.append(server.memory())
    await crowd.stop()
    return crowd, memory


async def _load_echo(server: stage.Served) -> tuple[Crowd, int]:
    crowd, empty = Crowd(), server.memory()
    for _ in range(CALLERS):
        (await crowd.join(server.port, [])).script = scripts.echoing()
    await crowd.start()
    await asyncio.sleep(MINUTE)
    await crowd.stop()
    grown = server.memory() - empty
    crowd.hang_up()
    return crowd, grown


def _percentile(times: list[float], share: float) -> float:
    return sorted(times)[int(len(times) * share)]


def measure() -> Iterator[Row]:
    hard_limit = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (hard_limit, hard_limit))
    gc.disable()  # this process's pauses are neither server's doing
    with stage.board(CALLERS) as config, asyncio.Runner() as runner:
        with stage.trapdoor_server(config) as server:
            crowd, memory = runner.run(_load_trapdoor(server))
            with closing(stage.open_store(config)) as store:
                stored = len(store.read(lambda tx: tx.all(schema.results.select())))
            crowd.hang_up()
            runner.run(asyncio.sleep(3))
        with stage.echo_server() as server:
            echo, echo_memory = runner.run(_load_echo(server))
    gc.enable()

    ours, baseline = ([seconds for seconds, _ in each.times] for each in (crowd, echo))
    local = [seconds for seconds, waited in crowd.times if not waited]
    slow = _percentile(baseline, 0.99)
    yield ratio_row("1,000 callers, 99th percentile", _percentile(ours, 0.99), slow, 10)
    yield (
        "The same, less keys that wait for the database",
        duration(_percentile(local, 0.99)),
        duration(slow),
        "",
        f"{len(local) / len(ours):.1%} of keys",
    )
    for figure, pick in (("median", lambda times: _percentile(times, 0.5)), ("maximum", max)):
        yield f"1,000 callers, {figure}", duration(pick(ours)), duration(pick(baseline)), "", ""
    rates = f"{len(ours) / MINUTES / MINUTE:,.0f}", f"{len(baseline) / MINUTE:,.0f}"
    yield "Keys answered a second", *rates, "", ""
    yield "Calls dropped", str(crowd.dropped), str(echo.dropped), "0", verdict(not crowd.dropped)
    kept = verdict(stored >= crowd.results_seen)
    yield "Results stored", f"{stored:,}", f"{crowd.results_seen:,} seen", "none lost", kept
    empty, *minutes = memory
    sizes = ", ".join(f"{size / 1024:.1f}" for size in minutes)
    level = verdict(max(minutes) <= minutes[0] * (1 + _LEVEL))
    yield (
        "Memory after each minute",
        f"{sizes} MiB",
        f"{empty / 1024:.1f} MiB empty",
        f"within {_LEVEL:.0%}",
        level,
    )
    each = (max(minutes) - empty) / CALLERS
    yield (
        "Memory for each caller",
        f"{each:.0f} KiB",
        f"{echo_memory / CALLERS:.0f} KiB",
        "75 KiB",
        verdict(each <= 75),
    )
