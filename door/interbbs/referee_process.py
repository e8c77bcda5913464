"""Runs the referee in a process of its own, which can be ended if a game loops for ever."""

import multiprocessing
import os
import threading
import time
from collections.abc import Callable
from multiprocessing.process import BaseProcess
from typing import Any

from door.base.errors import TrapdoorError
from door.catalog import Games, installed_games
from door.interbbs.core.items import SetAside
from door.interbbs.referee import Case, OwnPlay, Ready, Referee, Verdict

SECONDS = 20.0  # of processor time for one journal, with any dealing that it needs
_PATIENCE = 30  # we wait this many times as long by the clock, in case the process hangs
_GLANCE_SECONDS = 0.25


class TooSlow(SetAside):
    """A journal used up the referee's processor time."""


class RefereeProcess:
    """A `Judge` whose process starts when it is first needed, and again after it has been ended."""

    def __init__(self, games: Callable[[], Games] = installed_games, seconds: float = SECONDS):
        self._games, self._seconds = games, seconds
        self._process: BaseProcess | None = None
        self._pipe: Any = None

    def judge(self, case: Case) -> Verdict:
        verdict: Verdict = self._ask(case)
        return verdict

    def make_ready(self, own: OwnPlay) -> Ready:
        ready: Ready = self._ask(own)
        return ready

    def close(self) -> None:
        if self._process:
            self._process.kill()
            self._process.join()
            self._pipe.close()
        self._process = None

    def _ask(self, question: Case | OwnPlay) -> Any:
        if self._process is None:
            self._start()
        try:
            self._pipe.send(question)
            if not self._pipe.poll(self._seconds * _PATIENCE):
                raise TimeoutError
            answer = self._pipe.recv()
        except (EOFError, OSError):
            self.close()
            raise TooSlow(f"takes over {self._seconds:g} seconds to play") from None
        if isinstance(answer, SetAside):
            raise answer
        return answer

    def _start(self) -> None:
        context = multiprocessing.get_context("spawn")
        self._pipe, theirs = context.Pipe()
        arguments = (theirs, self._games, self._seconds)
        self._process = context.Process(target=_serve, args=arguments, daemon=True)
        self._process.start()
        theirs.close()
        try:
            self._pipe.recv()
        except (EOFError, OSError):  # no journal is to blame for that
            self.close()
            raise TrapdoorError("the process that checks results did not start") from None


def _serve(pipe: Any, games: Callable[[], Games], seconds: float) -> None:
    """Answer questions until the pipe closes, or exit if one takes over `seconds`."""
    referee, began_at = Referee(games()), time.process_time()

    def keep_time() -> None:
        while time.process_time() - began_at < seconds:
            time.sleep(_GLANCE_SECONDS)
        os._exit(1)

    threading.Thread(target=keep_time, daemon=True).start()
    pipe.send("ready")
    while True:
        try:
            question = pipe.recv()
        except EOFError:
            return
        began_at = time.process_time()
        pipe.send(_answer(referee, question))


def _answer(referee: Referee, question: Case | OwnPlay) -> Verdict | Ready | SetAside:
    try:
        if isinstance(question, Case):
            return referee.judge(question)
        return referee.make_ready(question)
    except SetAside as set_aside:
        return set_aside
    except Exception as error:  # a journal can hold anything at all
        return SetAside(f"has a journal that cannot be played ({type(error).__name__})")
