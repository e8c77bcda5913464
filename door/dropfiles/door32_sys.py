"""DOOR32.SYS, which may name a socket that the door inherits."""

import re

from door.base.rates import rate_in
from door.dropfiles.caller import Caller
from door.dropfiles.dropfile import Dropfile

FORMAT = "DOOR32.SYS"
_TELNET = 2


def read(file: Dropfile, now: float) -> Caller:
    file.require(11, FORMAT)
    line_type = file.number(1, "the line type")
    handle = file.optional_number(2, "the socket handle") or 0
    name, alias = file.name_and_alias(6, 7)
    # WWIV writes seconds in the minutes line. ENiGMA½ writes the board's name in the software's
    # line, so a version must follow.
    wwiv = bool(re.match(r"WWIV v?\d+\.\d", file.text(4)))
    return Caller(
        format=FORMAT,
        name=name,
        alias=alias,
        number=file.user_number(5),
        node=file.optional_number(11, "the node"),
        seconds_left=max(0, file.number(9, "the minutes left") * (1 if wwiv else 60)),
        ansi=file.number(10, "the emulation") != 0,
        rate=rate_in(file.text(3)),
        level=file.optional_number(8, "the security level"),
        # On stdio, ENiGMA½ and Mystic still say telnet, with a handle of -1 or 0.
        # On Unix, WWIV says local whatever the handle is.
        socket=handle if (line_type == _TELNET or wwiv) and handle > 2 else None,
        pty_starts_session=wwiv,
    )
