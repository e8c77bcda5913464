import pytest

from door.terminal.keys import Decoder
from door.terminal.probe import POSITIONS, QUESTIONS, Probe
from tests.terminal.emulators import BbsTerminal, Xterm, repeating


def probed(replies):
    probe, decoder, keys = Probe(), Decoder(), []
    decoder.reports_due = POSITIONS
    for item in decoder.feed(replies):
        (keys.append if isinstance(item, str) else probe.learn)(item)
    return probe, keys


@pytest.mark.parametrize("size", [(80, 24), (132, 50), (40, 25)])
@pytest.mark.parametrize("kind", [Xterm, BbsTerminal])
def test_a_terminal_tells_its_size_and_character_set(kind, size):
    terminal = kind()
    terminal.resize(size[1], size[0])
    terminal.receive(QUESTIONS)
    probe, keys = probed(terminal.replies)
    assert (probe.utf8, probe.size, keys) == (kind.utf8, size, [])


@pytest.mark.parametrize("kind", [Xterm, BbsTerminal])
@pytest.mark.parametrize("can_repeat", [False, True])
def test_only_a_terminal_that_has_repeated_a_character_is_asked_to(kind, can_repeat):
    terminal = (repeating(kind) if can_repeat else kind)()
    terminal.receive(QUESTIONS)
    probe, _ = probed(terminal.replies)
    assert (probe.repeats, probe.utf8, probe.pictures) == (can_repeat, kind.utf8, True)


def test_keys_typed_among_the_replies_are_kept():
    probe, keys = probed(b"Z\x1b[?1;2ce\x1b[24;80Rd\x1b[1;2R\r")
    assert probe.utf8 and keys == ["Z", "e", "d", "enter"]


def test_a_silent_terminal_is_unknown_and_gets_no_extras():
    probe, _ = probed(b"")
    assert (probe.utf8, probe.size) == (None, None)
    assert not probe.plays_music and not probe.has_mouse("ansi")


def test_a_terminal_that_always_says_one_by_one_is_not_too_small():
    probe, _ = probed(b"\x1b[1;1R\x1b[1;1R")
    assert (probe.utf8, probe.size) == (False, None)


@pytest.mark.parametrize(
    ("reply", "name", "music", "mouse"),
    [
        (b"\x1b[=67;84;101;114;109;1;316c", "", True, True),
        (b"\x1b[=73;99;121;84c", "ansi", False, True),
        (b"\x1b[?1;2c", "XTERM", False, True),
        (b"\x1b[?64;1;22c\x1b[24;80R\x1b[1;5R", "", False, True),  # behind a converting board
        (b"\x1b[?50;86;84;88c", "ansi-bbs", False, True),  # fTelnet
        (b"\x1b[?1;0c", "vt100", False, False),
    ],
)
def test_music_and_the_mouse_go_only_where_they_work(reply, name, music, mouse):
    probe, _ = probed(reply)
    assert (probe.plays_music, probe.has_mouse(name)) == (music, mouse)
