import pytest

from door.terminal.keys import Attributes, Decoder, Mouse, Position

NAMES = ["up", "down", "right", "left", "home", "end", "pgup", "pgdn", "insert", "delete"]
NAMES += ["f1", "f2", "f3", "f4", "centre"]
# In the order of NAMES, with ^ for ESC and - for a key that has no sequence.
TERMINALS = {
    "SyncTERM": "^[A ^[B ^[C ^[D ^[H ^[K ^[V ^[U ^[@ - ^[11~ ^[12~ ^[13~ ^[14~ -",
    "fTelnet": "^[A ^[B ^[C ^[D ^[H ^[K ^[V ^[U ^@ - ^OP ^OQ ^OR ^OS -",
    "VTX and Qodem": "^[A ^[B ^[C ^[D ^[H ^[K ^[V ^[U ^[@ - ^OP ^OQ ^OR ^OS -",
    "IcyTerm": "^[A ^[B ^[C ^[D ^[H ^[K ^[V ^[U ^[@ - ^[OP ^[OQ ^[OR ^[OS -",
    "PuTTY": "^[A ^[B ^[C ^[D ^[1~ ^[4~ ^[5~ ^[6~ ^[2~ ^[3~ ^[11~ ^[12~ ^[13~ ^[14~ ^[G",
    "xterm": "^[A ^[B ^[C ^[D ^[H ^[F ^[5~ ^[6~ ^[2~ ^[3~ ^OP ^OQ ^OR ^OS ^[E",
    "Linux": "^[A ^[B ^[C ^[D ^[1~ ^[4~ ^[5~ ^[6~ ^[2~ ^[3~ ^[[A ^[[B ^[[C ^[[D ^[G",
    "PuTTY with Ctrl": "^OA ^OB ^OC ^OD",
    "PuTTY with Alt": "^^[A ^^[B ^^[C ^^[D",
    "xterm with Shift": "^[1;2A ^[1;2B ^[1;2C ^[1;2D",
    "xterm with Alt": "^[1;3A ^[1;3B ^[1;3C ^[1;3D",
    "xterm with Ctrl": "^[1;5A ^[1;5B ^[1;5C ^[1;5D ^[1;5H ^[1;5F ^[5;5~ ^[6;5~",
}


def decoded(data, utf8=False, reports_due=0):
    """What the bytes mean, which must be the same wherever packets split them."""
    splits = [[data[:at], data[at:]] for at in range(len(data))]
    meanings = []
    for packets in [*splits, [bytes((code,)) for code in data]]:
        decoder = Decoder(utf8)
        decoder.reports_due = reports_due
        meanings.append([item for each in packets for item in decoder.feed(each)] + decoder.flush())
    assert all(meaning == meanings[0] for meaning in meanings)
    return meanings[0]


@pytest.mark.parametrize("utf8", [False, True])
@pytest.mark.parametrize("terminal", TERMINALS)
def test_every_terminals_keys(terminal, utf8):
    codes = TERMINALS[terminal].replace("^", "\x1b").encode().split()
    keys = {code: name for code, name in zip(codes, NAMES, strict=False) if code != b"-"}
    for code, name in keys.items():
        assert decoded(code, utf8) == [name]
        assert decoded(b"a" + code + b"b", utf8) == ["a", name, "b"]
    assert decoded(b"".join(keys), utf8) == list(keys.values())


@pytest.mark.parametrize("end", [b"\r", b"\r\n", b"\r\0", b"\n"])
def test_each_line_end_is_one_enter(end):
    assert decoded(end) == ["enter"]
    assert decoded(b"a" + end + end + b"b" + end) == ["a", "enter", "enter", "b", "enter"]


@pytest.mark.parametrize(
    ("data", "keys"),
    [
        (
            b"\x08\x7f\t \x0c\x01\x06",
            ["backspace"] * 2 + ["tab", " ", "ctrl-l", "ctrl-a", "ctrl-f"],
        ),
        (b"\ra\n", ["enter", "a", "enter"]),
        (b"\x1bOp\x1bOu\x1bOy\x1bOM", ["0", "5", "9", "enter"]),
        (b"\x1b", ["esc"]),
        (b"\x1b\x1b\x1b", ["esc"] * 3),
        (b"\x1bq", ["esc", "q"]),
        (b"\x1b\x1bOP", ["esc", "f1"]),
        (b"\x1b[1;", []),
        (b"\x1b[24~a\x1b[Ib\x1b[200~c\0\x1c", ["a", "b", "c"]),
    ],
)
def test_controls_the_esc_key_and_unknown_sequences(data, keys):
    assert decoded(data) == keys


def test_esc_waits_for_the_rest_of_its_sequence():
    decoder = Decoder()
    assert decoder.feed(b"\x1b") == [] and decoder.held
    assert decoder.flush() == ["esc"] and decoder.feed(b"[A") == ["[", "A"]


def test_an_endless_sequence_is_not_held_for_ever():
    assert decoded(b"\x1b[" + b"1" * 100 + b"A")[-2:] == ["1", "A"]


def test_characters_in_each_set():
    assert decoded("é½".encode("cp437") + b"\xff") == ["é", "½"]
    assert decoded("é♥🙂".encode(), utf8=True) == ["é", "♥", "🙂"]
    assert decoded(b"\x82a\xe2\x99b\xed\xa0\x80" + "\x9b\u202e".encode(), utf8=True) == ["a", "b"]


@pytest.mark.parametrize(
    ("data", "clicks"),
    [
        (b"\x1b[<0;10;5M\x1b[<0;10;5m", [Mouse(9, 4, False)]),
        (b"\x1b[<18;1;24M", [Mouse(0, 23, True)]),
        (b"\x1b[M *%\x1b[M#*%", [Mouse(9, 4, False)]),
        (b"\x1b[<1;3;3M\x1b[<64;3;3M\x1b[<32;3;3M", []),
        (b"\x1b[<0;0;0M\x1b[M \0!", []),
    ],
    ids=["left", "right with Ctrl", "X10", "middle, wheel and drag", "off the screen"],
)
def test_the_mouse(data, clicks):
    assert decoded(data) == clicks


def test_a_position_counts_only_while_one_is_due():
    assert decoded(b"\x1b[24;80Rx\x1b[1;2R", reports_due=1) == [Position(24, 80), "x"]
    assert decoded(b"\x1b[?1;2c") == [Attributes(b"?1;2")]
