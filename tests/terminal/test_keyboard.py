"""Input in time, on a loop whose timers the test sets off."""

import pytest

from door.terminal.keyboard import Keyboard


class Loop:
    now, timer = 0.0, None

    def time(self):
        return self.now

    def call_later(self, seconds, action):
        self.timer = (self.now + seconds, action)
        return self

    def cancel(self):
        self.timer = None

    def wait(self, seconds):
        until = self.now + seconds
        if self.timer and self.timer[0] <= until:
            (self.now, action), self.timer = self.timer, None
            action()
        self.now = until


@pytest.fixture
def typing(monkeypatch):
    loop, keys = Loop(), []
    monkeypatch.setattr("door.terminal.keyboard.asyncio.get_running_loop", lambda: loop)
    keyboard = Keyboard(False, keys.extend)

    def typing(*steps):
        keys.clear()
        for step in (*steps, 5):
            (keyboard.receive if isinstance(step, bytes) else loop.wait)(step)
        return keys

    typing.keyboard = keyboard
    return typing


def test_the_wait_for_the_rest_of_a_key_fits_the_line(typing):
    assert typing(b"\x1b", 0.15, b"[D") == ["left"]
    typing.keyboard.fit_to(0.4)
    assert typing(b"\x1b", 0.5, b"[D") == ["left"]
    assert typing(b"\x1b") == ["esc"]


def test_a_key_that_comes_too_late_types_nothing_and_lengthens_the_wait(typing):
    assert typing(b"\x1b", 0.45, b"[D") == ["esc", "left"]
    assert typing(b"\x1b", 0.45, b"[D") == ["left"]
    assert typing(b"\x1b", 3, b"[D") == ["esc", "[", "D"]


def test_behind_a_board_accents_come_whole_in_either_character_set(typing):
    typing.keyboard.may_be_utf8 = True
    assert typing("é€".encode(), "éßa".encode("cp437"), b"\xc3", 0.1, b"\xbc") == [*"é€éßaü"]
    assert typing("ß".encode("cp437")) == ["ß"]
