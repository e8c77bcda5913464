"""The RLogin greeting: what each board's client puts in its three fields, and what our relay does.

Everything in a greeting is only a claim, until its secret or its address has been checked.
"""

import re
from typing import Annotated

import msgspec
from msgspec.structs import asdict, replace

from door.base.names import claimed_name
from door.base.rates import rate_in

MAX_GREETING = 1024
_MAX_NAME = 64
_MAX_NUMBER = 128

# Our relay sends this mark and JSON in the first field, and leaves the second empty. A caller
# on another board may choose their name and terminal type, but can bring about neither of those.
_RELAY_MARK = b"\x01"
_RELAY_TERMINAL = b"trapdoor/1"

_BRACKETED_TAG = re.compile(r"\[([^\[\]]{1,32})\](.*)")
_GAME = re.compile(r"xtrn=([\w.-]{1,64})")
_TERMINALS = re.compile(
    r"(pc-?)?ansi|xterm|vt\d|vtnt|syncterm|cterm|linux|screen|tmux|rxvt|putty|dumb|unknown"
    r"|cp437|netrunner|qodem|magiterm|scoansi|konsole|alacritty|petscii|atascii|ascii$|tty$|mudlet"
)

_Count = Annotated[int, msgspec.Meta(ge=0, lt=2**63 - 1)]


class GreetingError(ValueError):
    """The message is for the caller, and quotes nothing that they sent."""


class Greeting(msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True):
    """None stands for what was not sent."""

    secret: str | None = None
    tag: str | None = None
    user: str
    game: str | None = None  # may be a terminal type that we do not know
    number: str | None = None
    real_name: str | None = None
    seconds_left: _Count | None = None
    level: int | None = None
    node: int | None = None
    ansi: bool | None = None
    utf8: bool | None = None
    terminal: str | None = None
    size: tuple[_Count, _Count] | None = None  # columns and rows
    rate: _Count | None = None  # bit/s

    def __repr__(self) -> str:
        """Without the secret, which some boards fill with the caller's own password."""
        return f"Greeting({ {key: part for key, part in asdict(self).items() if key != 'secret'} })"


def parse_greeting(data: bytes) -> tuple[Greeting, bytes] | None:
    """The greeting and the keys typed after it, or None if more must come."""
    if data[:1] not in (b"", b"\0"):
        raise GreetingError("This port speaks RLogin, and that was not an RLogin greeting.")
    if data.count(0, 0, MAX_GREETING) < 4:
        if len(data) >= MAX_GREETING:
            raise GreetingError(f"The RLogin greeting is over {MAX_GREETING} bytes.")
        return None
    _, first, second, terminal, rest = data.split(b"\0", 4)
    if first.startswith(_RELAY_MARK) and not second:
        greeting = _from_relay(first, terminal)
    else:
        greeting = _from_board(*(field.decode("cp437") for field in (first, second, terminal)))
    greeting = replace(
        greeting,
        tag=_printable(greeting.tag),
        user=_printable(greeting.user) or "",
        game=_printable(greeting.game),
        number=_printable(greeting.number, _MAX_NUMBER),
        real_name=_printable(greeting.real_name),
    )
    if not greeting.user:
        raise GreetingError("The RLogin greeting has no user name in its second field.")
    return greeting, rest


def encode_greeting(greeting: Greeting) -> bytes:
    """The relay's greeting. JSON escapes whatever could end a field."""
    return b"\0".join((b"", _RELAY_MARK + msgspec.json.encode(greeting), b"", _RELAY_TERMINAL, b""))


def _from_relay(first: bytes, terminal: bytes) -> Greeting:
    try:
        if terminal == _RELAY_TERMINAL:
            return msgspec.json.decode(first.removeprefix(_RELAY_MARK), type=Greeting)
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        pass
    raise GreetingError("The relay's greeting was not understood; upgrade Trapdoor at both ends.")


def _from_board(first: str, second: str, terminal: str) -> Greeting:
    tag, user = None, second.strip()
    if bracketed := _BRACKETED_TAG.fullmatch(user):
        tag, user = bracketed[1], bracketed[2]
    elif first and (bare := re.fullmatch(rf"([A-Za-z0-9]{{1,8}}){re.escape(first)}", user)):
        tag, user = bare[1], first  # ENiGMA½'s goldmine module adds no brackets
    # Neither of ENiGMA½'s modules can send a secret: they send the name again.
    secret = first if first and first != user else None
    game = _game(terminal.strip().lower())
    name, _, speed = terminal.partition("/")
    return Greeting(
        secret=secret,
        tag=tag,
        user=user,
        game=game,
        terminal=None if game else name or None,
        rate=rate_in(speed),
    )


def _game(terminal: str) -> str | None:
    if named := _GAME.match(terminal):
        return named[1]
    # DoorParty's clients send a bare door code, where others send a terminal type.
    bare = re.fullmatch(r"[\w.-]{1,64}", terminal) and not _TERMINALS.match(terminal)
    return terminal if bare else None


def _printable(text: str | None, limit: int = _MAX_NAME) -> str | None:
    return claimed_name(text or "", limit) or None
