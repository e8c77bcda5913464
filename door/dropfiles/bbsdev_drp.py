"""BBSDEV.DRP, version 1. A later minor version only adds lines."""

import re
from datetime import UTC, datetime

from door.dropfiles.caller import Caller
from door.dropfiles.dropfile import Dropfile

FORMAT = "BBSDEV.DRP"
_MAX_KEY = 128
_NAMED_LEVELS = {"sysop": 255, "cosysop": 254}


def read(file: Dropfile, now: float) -> Caller:
    file.encoding = "utf-8"
    file.require(19, FORMAT)
    if not re.fullmatch(r"1\.\d+", file.text(1)):
        raise file.error("line 1 is not version 1.x", "have the board write DOOR32.SYS instead")
    name, alias = file.name_and_alias(4, 4)
    key = file.text(5)
    if len(key) > _MAX_KEY or not key.isprintable():
        raise file.expected(5, f"the user's key, of at most {_MAX_KEY} characters")
    ansi = file.text(8).upper()
    if ansi not in ("Y", "N"):
        raise file.expected(8, "Y or N")
    columns = file.optional_number(6, "the columns") or 0
    rows = file.optional_number(7, "the rows") or 0
    return Caller(
        format=FORMAT,
        name=name,
        alias=alias,
        number=key or None,
        node=file.optional_number(18, "the node"),
        seconds_left=_seconds_left(file, now),
        ansi=ansi == "Y",
        level=_NAMED_LEVELS.get(file.text(17).lower()) or file.optional_number(17, "the level"),
        utf8={"UTF-8": True, "IBM437": False}.get(file.text(12).upper()),
        size=(columns, rows) if columns > 0 and rows > 0 else None,
        socket=file.number(3, "the socket") if file.text(2).lower() == "socket" else None,
    )


def _seconds_left(file: Dropfile, now: float) -> int | None:
    if not file.text(11):
        return None
    try:
        logoff = datetime.fromisoformat(file.text(11))
    except ValueError:
        raise file.expected(11, "a time such as 2026-08-29T20:00:00Z, or empty") from None
    return max(0, int(logoff.replace(tzinfo=logoff.tzinfo or UTC).timestamp() - now))
