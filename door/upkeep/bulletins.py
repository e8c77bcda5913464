"""Keeps display files of each game's scores, the whole door's, the news and the paper."""

import re
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from door.base.files import make_folder, replace_file
from door.descent.paper import Paper
from door.kit import NARROW, WIDTH
from door.store.db.sessions import Store
from door.store.db.transaction import Transaction
from door.store.descent import paper
from door.store.halls.scoreboard import Scoreboard, read_scoreboard
from door.upkeep.bulletin_pages import ALL_BOARDS, DATED, PAPER, Bulletin, bulletins_of
from door.upkeep.display_files import as_ansi, as_petscii, as_text

if TYPE_CHECKING:
    from door.interbbs.store.halls import WiderScores


def _in_colour(bulletin: Bulletin) -> bytes:
    return as_ansi([*bulletin.banner, *bulletin.body])


def _plain(bulletin: Bulletin) -> bytes:
    return as_text(bulletin.body)


def _for_a_commodore(bulletin: Bulletin) -> bytes:
    return as_petscii([*bulletin.banner, *bulletin.body])


class _Form(NamedTuple):
    ending: str
    cells: int
    encode: Callable[[Bulletin], bytes]


_ANSI = _Form(".ans", WIDTH, _in_colour)
# By `bulletin_kinds`. Synchronet looks for a caller's exact width. WWIV takes the greatest that
# fits, and would give everyone its 40-column file if there were none for 80.
_FORMS = {
    "ans": (_ANSI, _Form(".40col.ans", NARROW, _in_colour)),
    "asc": (
        _Form(".asc", WIDTH, _plain),
        _Form(".40col.asc", NARROW, _plain),
        _Form(".seq", NARROW, _for_a_commodore),
    ),
    "wwiv": (
        _ANSI,
        _Form(".80.ans", WIDTH, _in_colour),
        _Form(".40.ans", NARROW, _in_colour),
        _Form(".msg", WIDTH, _plain),
        _Form(".80.msg", WIDTH, _plain),
        _Form(".40.msg", NARROW, _plain),
    ),
}
_ENDINGS = {form.ending for forms in _FORMS.values() for form in forms}
# This is how our own files end, without their colours. The second spelling is PETSCII's.
_OUR_LAST_LINE = re.compile(rf"({DATED}|\xc1S OF )\d+ \w+ \d{{4}}\W*\Z")


def write_bulletins(store: Store, folder: Path) -> list[Path]:
    """Write the files, and again if the scores changed meanwhile, so that none is left stale."""
    make_folder(folder, "everyone")  # the board may be any user
    forms = {form for kind in store.settings.current.board.bulletin_kinds for form in _FORMS[kind]}
    written = None
    while (facts := store.read(_facts)) != written:
        pages = {cells: bulletins_of(*facts, cells) for cells in (WIDTH, NARROW)}
        files = {
            name + form.ending: form.encode(bulletin)
            for form in forms
            for name, bulletin in pages[form.cells].items()
        }
        for name, data in files.items():
            _write_if_changed(folder / name, data)
        # There is no paper while the Descent is off, and a board may leave its league.
        names = (*pages[WIDTH], PAPER, ALL_BOARDS)
        possible = {name + ending for name in names for ending in _ENDINGS}
        for name in {path.name for path in folder.iterdir()} & (possible - set(files)):
            _remove_if_ours(folder / name)
        written = facts
    return [folder / name for name in files]


def _facts(tx: Transaction) -> tuple[Scoreboard, Paper | None, "WiderScores | None"]:
    scores, wider = read_scoreboard(tx), None
    if scores.has_all_boards:
        from door.interbbs.store.halls import read_wider_scores

        wider = read_wider_scores(tx)
    todays_paper = paper.todays(tx) if paper.is_published(tx) else None
    return scores, todays_paper, wider


def keep_bulletins(store: Store) -> None:
    """Write the bulletins, if the sysop has named a folder for them."""
    settings = store.settings.current
    if settings.board.bulletins:
        write_bulletins(store, settings.resolve(settings.board.bulletins))


def _write_if_changed(path: Path, data: bytes) -> None:
    """An unchanged file keeps its date, as boards offer a file with a new date as new."""
    with suppress(OSError):
        if path.read_bytes() == data:
            return
    try:
        replace_file(path, data, "everyone")
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None


def _remove_if_ours(path: Path) -> None:
    """Delete a bulletin that a board would go on showing, but never the sysop's own file."""
    with suppress(FileNotFoundError):
        text = re.sub(r"\x1b\[[0-9;]*m", "", path.read_text("latin-1"))
        if _OUR_LAST_LINE.search(text):
            path.unlink()
