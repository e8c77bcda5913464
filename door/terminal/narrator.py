"""The plain display: says what is new in ASCII lines, and takes a typed line at a time."""

import textwrap
import unicodedata
from collections.abc import Hashable, Iterable, Sequence

from door import kit
from door.kit import Narration, TextField

HINT = "Type ? for what you can do here."
_OWN_COMMANDS = "status: say everything again"
_LONGEST_COMMAND = 200
_MOST_UNSENT = 16 * 1024
_STAND_INS = str.maketrans({"∙": "-", "·": "-", "─": "-", "►": ">", "ß": "ss", "æ": "ae",
                            "Æ": "AE", "°": " degrees", "£": "GBP ", "½": "1/2", "¼": "1/4",
                            "÷": "/", "«": '"', "»": '"', "¿": "", "¡": ""})  # fmt: skip


def in_ascii(text: str) -> str:
    letters = unicodedata.normalize("NFKD", kit.showable(text).translate(_STAND_INS))
    bare = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return bare.encode("ascii", "replace").decode()


class Narrator:
    """Keys are echoed only as they are read, so a password typed ahead is never shown."""

    def __init__(self, columns: int, echoes: bool = True) -> None:
        self.columns = columns
        self._echoes = echoes  # a MUD client shows what is typed by itself
        self.narration = Narration()
        self.field: TextField | None = None  # while free text is wanted, and not a command
        self._unsent = ""
        self._typed = ""
        self._prompt = ""  # as it stands on the terminal's last line; empty if it does not
        self._place: Hashable = None
        self._hubs: dict[Hashable, Sequence[str]] = {}  # what was last said at each
        self.unanswered = False  # a line has been taken, and nothing narrated since

    @property
    def is_masked(self) -> bool:
        return self.field is not None and self.field.masked

    def output(self) -> bytes:
        unsent, self._unsent = self._unsent, ""
        return unsent.encode()

    def narrate(
        self,
        narration: Narration,
        place: Hashable,
        field: TextField | None = None,
        hub: bool = False,
    ) -> None:
        """In the same `place` as before, or back at a `hub`, only the new lines are said."""
        moved = place != self._place
        known = self._hubs.get(place, ()) if moved else self.narration.status
        if hub:
            self._hubs[place] = narration.status
        lines = [*narration.reply] if self.unanswered else []
        lines += [line for line in narration.status if line not in known and line not in lines]
        if moved or (field and field.masked) != (self.field and self.field.masked):
            self._typed = ""
        self.narration, self.field, self._place, self.unanswered = narration, field, place, False
        self.say(["", *lines] if moved and lines else lines)

    def say(self, lines: Iterable[str], prompt: bool = True) -> None:
        """Whatever was being typed is put back under them."""
        wrapped = [
            part for line in lines for part in textwrap.wrap(in_ascii(line), self.columns) or [""]
        ]
        wanted = self._prompt_now() if prompt and not self.unanswered else ""
        if wrapped or wanted != self._prompt:
            if self._prompt:
                self._write("\r\n")
            self._write("".join(f"{part}\r\n" for part in wrapped))
            self._prompt = wanted
            self._write(wanted and wanted + self._echo(self._typed))

    def say_all(self) -> None:
        self.say(self.narration.status or [HINT])

    def press(self, key: str) -> str | None:
        """Gives the line once Enter ends it, unless it is one that is answered here."""
        if key == "enter":
            return self._finish_line()
        if key in ("backspace", "ctrl-u"):
            kept = self._typed[:-1] if key == "backspace" else ""
            self._write("\b \b" * len(self._echo(self._typed[len(kept) :])))
            self._typed = kept
        elif len(key) == 1:
            if len(self._typed) < (self.field.limit if self.field else _LONGEST_COMMAND):
                self._typed += key
                self._write(self._echo(key))
            elif not self._unsent.endswith("\a"):
                self._write("\a")
        return None

    def _finish_line(self) -> str | None:
        line, self._typed, self._prompt = self._typed, "", ""
        if self._echoes or self.is_masked:
            self._write("\r\n")
        word = "" if self.is_masked else line.strip().lower()
        if word == "?" or (word == "help" and not self.field):
            commands = self.narration.commands
            self.say(commands if self.field else [*commands, _OWN_COMMANDS])
        elif word == "status" and not self.field:
            self.say_all()
        else:
            self.unanswered = True
            return line
        return None

    def _prompt_now(self) -> str:
        """It is empty until something has been narrated."""
        if self._place is None:
            return ""
        if not (prompt := in_ascii(self.narration.prompt)):
            return "> "
        ending = "" if prompt.endswith(("?", ":", ">", ".")) else ":"
        return "\r\n".join(textwrap.wrap(prompt + ending, self.columns - 1)) + " "

    def _echo(self, typed: str) -> str:
        return in_ascii(typed) if self._echoes and not self.is_masked else ""

    def _write(self, text: str) -> None:
        self._unsent = (self._unsent + text)[-_MOST_UNSENT:]
