"""Each parser that we wrote: inputs to start from, and what must hold for any input at all."""

import zlib
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from door import kit
from door.base.errors import Refused, SettingsError
from door.base.progress import unwatched
from door.catalog import installed_games
from door.dropfiles import DropfileError, read_dropfile
from door.lines.greeting import Greeting, GreetingError, encode_greeting, parse_greeting
from door.lines.proxy import parse_proxy_header
from door.replays.recording import Recorder, pack, unpack
from door.settings.reading import parse_settings
from door.settings.template import template
from door.terminal.ansi_art import read_art
from door.terminal.keys import Decoder, Mouse
from games.towers.question_tools.importer import Import
from games.towers.question_tools.readers import read_file
from games.towers.question_tools.readers.found import Unreadable
from games.towers.question_tools.scratch import new_scratch
from games.towers.question_tools.summary import summary
from games.trapped import packs
from tests.dropfiles.writers import WRITERS
from tests.games.towers.question_tools.test_readers import FILES
from tests.terminal.sauce import sauce

TARGETS = {}


def target(*seeds):
    def register(check):
        TARGETS[check.__name__] = (check, [s.encode() if isinstance(s, str) else s for s in seeds])
        return check

    return register


@contextmanager
def refused_in_one_line(error):
    try:
        yield
    except error as refusal:
        assert str(refusal) and str(refusal).isprintable(), ascii(refusal)


@cache
def scratch():
    return TemporaryDirectory(prefix="trapdoor-fuzz-")


def saved(name, data):
    path = Path(scratch().name, name)
    path.write_bytes(data)
    return path


@target(
    b"a\r\n\r\0\x1b[A\x1b\x1b[B\x1b[OP\x1b[[A\x1b[15;2~\x1b@\x1bOq\x1b",
    b"\x1b[<0;10;5M\x1b[M !!\x1b[24;80R\x1b[=67;84c" + "é♥🙂".encode(),
)
def keys(data):
    for utf8 in (False, True):
        whole, split = Decoder(utf8), Decoder(utf8)
        whole.reports_due = split.reports_due = 1
        found = whole.feed(data)
        assert found == [item for code in data for item in split.feed(bytes((code,)))]
        assert whole.held == split.held and len(whole.held) < 80
        assert all(item and item.isprintable() for item in found if isinstance(item, str))
        assert all(min(item.x, item.y) >= 0 for item in found if isinstance(item, Mouse))


@target(*(write() for write in WRITERS.values()))
def dropfiles(data):
    for name in (*WRITERS, "renamed"):
        with refused_in_one_line(DropfileError):
            caller = read_dropfile(saved(name, data), now=600)
            assert caller.name and (caller.name + caller.alias).isprintable()
            assert (caller.seconds_left or 0) >= 0


@target(
    b"\0secret\0[ATTIC]Zed\0xtrn=hurkle\0keys",
    b"\0Zed\0TAGZed\0ansi/38400\0",
    encode_greeting(Greeting(user="Zed", tag="A", number="7", seconds_left=60, level=5, ansi=True)),
)
def greeting(data):
    with refused_in_one_line(GreetingError):
        if parsed := parse_greeting(data):
            found, rest = parsed
            assert found.user and data.endswith(rest)
            shown = (found.user, found.tag, found.game, found.number, found.real_name)
            assert "".join(filter(None, shown)).isprintable()


@target(
    b"PROXY TCP4 203.0.113.7 192.0.2.1 5000 23\r\nkeys",
    b"PROXY TCP6 2001:db8::7 2001:db8::1 5000 23\r\n",
    b"PROXY UNKNOWN\r\n",
    b"\r\n\r\n\0\r\nQUIT\n\x21\x11\0\x0c" + bytes(range(12)),
)
def proxy(data):
    try:
        parsed = parse_proxy_header(data)
    except ValueError:
        return
    if parsed is None:
        assert len(data) < 4096
        return
    address, rest = parsed
    header = data.removesuffix(rest)
    assert parse_proxy_header(header) == (address, b"")
    assert all(parse_proxy_header(header[:end]) is None for end in range(len(header)))


@target(*map(Path.read_bytes, sorted(Path(packs.__file__).with_name("levels").glob("*.txt"))))
def levels(data):
    with refused_in_one_line(packs.PackError):
        for level in packs.read_pack(data.decode(errors="replace")):
            assert (level.name + level.hint + packs.solution_fault(level)).isprintable()


@target(*FILES.values())
def questions(data):
    with refused_in_one_line(Unreadable), new_scratch() as scratch:
        reading = read_file(saved("quiz", data), None, unwatched)
        taking = Import(scratch, None, "Quiz")
        taking.sift(reading.entries)
        taking.store({}, alternatives=False, progress=unwatched)
        for line in summary(taking, reading.unit, verbose=True):
            assert line.isprintable(), ascii(line)


@target(
    b"\x1b[2J\x1b[1;5;33;44m\xdb\xdc \r\n\x1b[s\x1b[9C\x03\x1b[u\x1b[K\x1b[5;5H\x1b[1J\x1b[A\t.",
    b"\x1b[?33h\x1b[1;9;9;9t\x1b[38;5;99;48;2;1;2;3;7m\xb0" + sauce(40, True, [b"A comment"]),
)
def art(data):
    with refused_in_one_line(Refused):
        rows = read_art(data).rows
        assert len(rows) <= kit.HEIGHT and len(set(map(len, rows))) <= 1
        for row in rows:
            assert len(row) % 2 == 0 and kit.width(row) <= kit.WIDTH
            assert kit.ink(kit.plain(row))[::2] == row[::2]


def recorded_steps():
    recorder = Recorder()
    recorder.add(0, kit.Page([kit.ink("one")], title="Level 1", spoiler="1"))
    recorder.add(90, kit.Page([kit.ink("two"), kit.ink("rows", kit.RED)]))
    return recorder.take()


@target(recorded_steps(), pack(recorded_steps()))
def recordings(data):
    # Also inside good zlib, whose checksum would stop nearly every change.
    for chunk in (data, b"\1" + zlib.compress(data, 0)):
        with suppress(Refused):
            for frame in unpack([chunk]):
                assert [len(row) for row in frame.rows] == [2 * kit.WIDTH] * kit.HEIGHT


@target(
    "".join(line for line in template(installed_games()).splitlines(True) if line[0] != "#"),
    '[board]\ntimezone = "Europe/Paris"\ntitle_art = "~/a.ans"\ndatabase = "sqlite:///a.db"',
    '[[rlogin.boards]]\ntag = "A"\nsecret = "s"\naddresses = ["203.0.113.0/24"]',
    "[games.hurkle]\ngames_by_level = { 50 = 5 }\nmake_up = 1979-05-27\nenabled = [1.5, {}]",
)
def settings(data):
    with refused_in_one_line(SettingsError):
        found = parse_settings(data, Path("/board/sysop.toml"), installed_games())
        assert found.day(1_800_000_000_000).year == 2027
        for path in (found.board.title_art, found.board.bulletins, found.ssh.host_key):
            assert "\0" not in str(found.resolve(path))
        assert found.data_folder.is_absolute()
