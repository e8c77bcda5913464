"""From a roll at a Trivial Towers table to the other's screen, turn about with the echo."""

import re
import socket
import time
from collections.abc import Iterator
from contextlib import suppress
from statistics import median

import pyte

from benchmarks.speed import scripts, stage
from benchmarks.speed.keys import GAP, answered, dial, time_key
from benchmarks.speed.rows import Row, duration, ratio_row

ROLLS = 40
_SETTLING = 0.15  # seconds
_LOOKS = 100


class _Sitter:
    def __init__(self, line: socket.socket, number: int) -> None:
        self.line, self._screen = line, pyte.Screen(80, 24)
        self._stream = pyte.ByteStream(self._screen)
        for press in scripts.logging_in(number):
            answered(line, press)
        self.until("Lobby", b"\x0c")  # the screen missed what came with the login

    def until(self, pattern: str, keys: bytes = b"") -> str:
        self.line.send(keys)
        for _ in range(_LOOKS):
            time.sleep(_SETTLING)
            with suppress(BlockingIOError):
                while data := self.line.recv(65536, socket.MSG_DONTWAIT):
                    self._stream.feed(data)
            if found := re.search(pattern, screen := "\n".join(self._screen.display)):
                return found[0]
        raise TimeoutError(f"never saw {pattern!r}\n{screen}")


def measure() -> Iterator[Row]:
    with (
        stage.board(2) as config,
        stage.trapdoor_server(config) as ours,
        stage.echo_server() as bare,
        dial(ours.port) as first,
        dial(ours.port) as second,
        dial(bare.port) as bare_line,
    ):
        mover, other, echoes = _Sitter(first, 0), _Sitter(second, 1), scripts.echoing()
        time.sleep(10)  # the day's first call starts a backup
        mover.until("empty seat", b"5p32")
        other.until("Tables: 1 to join")
        other.until("to roll", b"t\r\r")
        rounds = []
        for _ in range(ROLLS):
            mover.until("Your roll")
            other.until("to roll")
            rounds.append((_roll(mover, other), time_key(bare_line, next(echoes))))
            if mover.until("Your answer|wild corner, and", b"c") != "Your answer":
                mover.until("Your answer", b"1")
            mover.until("Wrong", b"qqq\r")
            mover, other = other, mover
    moves, trips = zip(*rounds, strict=True)
    yield ratio_row("A move to the other caller's screen, median", median(moves), median(trips), 20)
    yield "The same, maximum", duration(max(moves)), duration(max(trips)), "", ""


def _roll(mover: _Sitter, other: _Sitter) -> float:
    time.sleep(GAP)
    began = time.perf_counter()
    mover.line.send(b"\r")
    other.line.recv(1, socket.MSG_PEEK)
    return time.perf_counter() - began
