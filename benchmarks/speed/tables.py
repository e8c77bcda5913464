"""From a roll at a Trivial Towers table to the other's screen, turn about with the echo."""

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


class _Sitter:
    def __init__(self, line: socket.socket, number: int) -> None:
        self.line, self._screen = line, pyte.Screen(80, 24)
        self._stream = pyte.ByteStream(self._screen)
        for press in scripts.logging_in(number):
            answered(line, press)

    def after(self, keys: bytes = b"") -> str:
        self.line.send(keys)
        time.sleep(_SETTLING)
        with suppress(BlockingIOError):
            while data := self.line.recv(65536, socket.MSG_DONTWAIT):
                self._stream.feed(data)
        return "\n".join(self._screen.display)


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
        mover.after(b"5p32")
        time.sleep(3)  # the questions are loaded
        other.after(b"s" + b"q" + b"t\r\r")
        rounds = []
        while len(rounds) < ROLLS:
            screen, _ = mover.after(), other.after()
            if "Your roll" in screen:
                rounds.append((_roll(mover, other), time_key(bare_line, next(echoes))))
            elif "Your answer" in screen:
                time.sleep(1)  # an Enter that soon is no answer
                mover.after(b"qqq\r")
            elif "Your roll" in other.after():
                mover, other = other, mover
            else:
                mover.after(b"c")
    moves, trips = zip(*rounds, strict=True)
    yield ratio_row("A move to the other caller's screen, median", median(moves), median(trips), 20)
    yield "The same, maximum", duration(max(moves)), duration(max(trips)), "", ""


def _roll(mover: _Sitter, other: _Sitter) -> float:
    time.sleep(GAP)
    began = time.perf_counter()
    mover.line.send(b"\r")
    other.line.recv(1, socket.MSG_PEEK)
    return time.perf_counter() - began
