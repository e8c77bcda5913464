"""The levels on offer: the built-in ones, then each pack on the sysop's shelf."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path

from msgspec import Struct, json

from games.trapped.packs import Level, read_pack

BUILT_IN = "trapped"


class _Shelved(Struct):
    text: str
    version: int = 1


class Stage(Struct, frozen=True):
    """A level in its place: the pack it belongs to, and its number there."""

    pack: str
    number: int
    level: Level

    @property
    def label(self) -> str:
        return f"level {self.number}" + ("" if self.pack == BUILT_IN else f" of {self.pack}")

    @property
    def heading(self) -> str:
        return self.label.capitalize()


def shelved(text: str) -> str:
    """A pack's text as the shelf keeps it."""
    return json.encode(_Shelved(text)).decode()


@cache
def built_in_levels() -> tuple[Level, ...]:
    files = sorted(Path(__file__).with_name("levels").glob("*.txt"))
    return tuple(level for file in files for level in read_pack(file.read_text("utf-8")))


def load(shelf: Mapping[str, str]) -> tuple[Stage, ...]:
    packs = {BUILT_IN: list(built_in_levels())} | {
        name: read_pack(json.decode(shelf[name], type=_Shelved).text) for name in sorted(shelf)
    }
    return tuple(
        Stage(pack, number, level)
        for pack, levels in packs.items()
        for number, level in enumerate(levels, 1)
    )
