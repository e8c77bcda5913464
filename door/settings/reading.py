"""Finds sysop.toml, reads it and checks it."""

import difflib
import io
import ipaddress
import os
import re
import tomllib
import zoneinfo
from collections.abc import Mapping
from contextlib import suppress
from datetime import tzinfo
from pathlib import Path
from typing import Any, TypeVar

import msgspec
from msgspec.inspect import type_info

from door.base.errors import SettingsError
from door.base.names import HOME_BOARD, clean_text
from door.catalog import failed_games
from door.catalog.guard import SLIPS, described
from door.kit import Game
from door.settings.letter_case import with_choices_as_listed
from door.settings.mistakes import find_mistake, unknown
from door.settings.sections import RloginSection, Sections, Settings

FILE_NAME = "sysop.toml"
SIZE_LIMIT = 256 * 1024

_PATH_CURE = "write a path with / or inside 'single quotes'"
_MOST_DOTS = 16
_QUOTED = re.compile(r"""\"(?:[^"\\]|\\.)*+"?|'[^']*+'?""")
_DOTTED_KEY = re.compile(rf"\.(?:[\w \t-]++\.){{{_MOST_DOTS}}}")

Shape = TypeVar("Shape", bound=msgspec.Struct)


def find_settings(config: Path | None) -> Path | None:
    """The file that `--config` or TRAPDOOR_CONFIG names, else this folder's, else None."""
    if config is None and (named := os.environ.get("TRAPDOOR_CONFIG")):
        config = Path(named)
    if config is None:
        return Path(FILE_NAME).absolute() if Path(FILE_NAME).exists() else None
    return (config / FILE_NAME if config.is_dir() else config).absolute()


def read_settings(path: Path | None, games: Mapping[str, Game] | None = None) -> Settings:
    """With no `games`, their sections are left unchecked."""
    if path is None:
        from platformdirs import user_data_path  # lazy seam: a board's door has a settings file

        return Settings(folder=user_data_path("trapdoor", appauthor=False))
    return parse_settings(read_bytes(path), path, games)


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(SIZE_LIMIT + 1)
    except FileNotFoundError:
        raise SettingsError(f"{path}: no such file; `trapdoor init` writes one") from None
    except OSError as error:
        raise SettingsError(f"{path}: {error.strerror}; let this user read it") from None


def parse_settings(data: bytes, path: Path, games: Mapping[str, Game] | None) -> Settings:
    try:
        sections = _convert(_table(data), Sections, "")
        _check_text(sections)
        sections = _with_scheme_in_lower_case(sections)
        _check_database(sections.board.database)
        _check_league(sections.rlogin)
        _check_addresses("[limits] `proxies`", sections.limits.proxies)
        _check_addresses("[limits] `deny`", sections.limits.deny)
        _check_addresses("[web] `proxies`", sections.web.proxies)
        _check_site("[web] `public_url`", sections.web.public_url)
        _check_area(sections.posts.area)
        for peer in sections.interbbs.peers:
            _check_site("[interbbs] `peers`", peer)
        return Settings(
            **msgspec.structs.asdict(sections),
            folder=path.parent,
            path=path,
            zone=_zone(sections.board.timezone),
            game_options={} if games is None else _game_options(sections.games, games),
        )
    except SettingsError as mistake:
        raise SettingsError(f"{path}: {clean_text(str(mistake))}") from None


def _table(data: bytes) -> dict[str, Any]:
    if len(data) > SIZE_LIMIT:
        raise SettingsError(f"larger than {SIZE_LIMIT // 1024} KiB; is it the right file?")
    try:
        text = io.TextIOWrapper(io.BytesIO(data), "utf-8-sig").read()
        _check_dots(text)
        return tomllib.loads(text)
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise SettingsError(f"line {line} is not UTF-8; save the file as UTF-8") from None
    except RecursionError:
        raise SettingsError("brackets are nested too deeply") from None
    except ValueError as error:
        raise SettingsError(f"{error}; {_syntax_cure(str(error), text)}") from None


def _check_dots(text: str) -> None:
    """The time that tomllib takes over a key grows with the square of its parts."""
    for number, line in enumerate(text.split("\n"), 1):
        if line.count(".") <= _MOST_DOTS:
            continue
        without_text_or_comment = _QUOTED.sub("a", line).partition("#")[0]
        if _DOTTED_KEY.search(without_text_or_comment):
            raise SettingsError(f"line {number} has a key of over {_MOST_DOTS} dots; correct it")


def _syntax_cure(error: str, text: str) -> str:
    line = re.search(r"\(at line (\d+), column \d+\)$", error)
    if line and "\xa0" in text.split("\n")[int(line[1]) - 1]:
        return "that line has a no-break space, as pasted from a web page; type its spaces again"
    if re.search("scape|hex value", error):
        return _PATH_CURE
    if re.search("twice|overwrite", error):
        return "keep only one of the two"
    return 'write key = value, with text in straight "quotes" and true or false in lower case'


def _convert(table: Any, shape: type[Shape], place: str) -> Shape:
    with suppress(msgspec.ValidationError):
        return msgspec.convert(table, shape, str_keys=True)
    table = with_choices_as_listed(table, type_info(shape))
    try:
        return msgspec.convert(table, shape, str_keys=True)
    except msgspec.ValidationError as error:
        raise SettingsError(find_mistake(table, shape, place) or f"[{place}] {error}") from None


def _game_options(tables: dict[str, Any], games: Mapping[str, Game]) -> dict[str, Any]:
    for name in tables:
        if name not in games and name not in failed_games():
            raise SettingsError(f"[games.{name}] {unknown('game', name, games)}")
    return {name: _options(game, tables.get(name, {})) for name, game in games.items()}


def _options(game: Game, table: Any) -> Any:
    try:
        return _convert(table, game.options, f"games.{game.name}")
    except SettingsError:
        raise
    except SLIPS as slip:  # from the game's own check of its options
        raise SettingsError(f"[games.{game.name}] the game refuses it: {described(slip)}") from None


def _zone(name: str) -> tzinfo | None:
    if not name:
        return None
    with suppress(zoneinfo.ZoneInfoNotFoundError, ValueError, OSError):
        return zoneinfo.ZoneInfo(name)
    zones = {zone.casefold(): zone for zone in zoneinfo.available_timezones()}
    if name.casefold() in zones:
        return zoneinfo.ZoneInfo(zones[name.casefold()])
    close = difflib.get_close_matches(name.casefold(), zones, n=1, cutoff=0.5)
    cure = f'did you mean "{zones[close[0]]}"?' if close else 'use a name such as "Europe/London"'
    raise SettingsError(f'[board] `timezone` "{name}" is not known: {cure}')


def _check_text(sections: Sections) -> None:
    r"""In TOML, "art\title.ans" holds a tab."""
    for name, section in msgspec.structs.asdict(sections).items():
        if isinstance(section, msgspec.Struct):
            for key, value in msgspec.structs.asdict(section).items():
                texts = value if isinstance(value, tuple) else (value,)
                if any(isinstance(text, str) and re.search(r"[\0-\x1f]", text) for text in texts):
                    raise SettingsError(f"[{name}] `{key}` holds a control code; {_PATH_CURE}")


def _with_scheme_in_lower_case(sections: Sections) -> Sections:
    scheme, colon, rest = sections.board.database.partition(":")
    board = msgspec.structs.replace(sections.board, database=scheme.lower() + colon + rest)
    return msgspec.structs.replace(sections, board=board)


def _check_database(url: str) -> None:
    if not re.fullmatch(r"sqlite:///(?!:memory:).+|postgresql(\+psycopg)?://.*", url):
        raise SettingsError(
            '[board] `database` must be "sqlite:///FILE" or "postgresql+psycopg://USER@HOST/NAME"'
        )


def is_site(url: str) -> bool:
    host, path = r"([a-z0-9.-]+|\[[0-9a-f:]+\])(:[0-9]{1,5})?", r"(/[\w~-][\w.~-]*)*/?"
    return bool(re.fullmatch(f"https?://{host}{path}", url, re.ASCII | re.IGNORECASE))


def _check_site(place: str, url: str) -> None:
    if url and not is_site(url):
        raise SettingsError(
            f'{place} must be a whole address, as in "https://example.org/doors/",'
            " with no spaces, accents, ? or #"
        )


def _check_area(area: str) -> None:
    """It is given to a board's tool, which must not take it for a flag or a path."""
    if area and not re.fullmatch(r"\w[\w.+-]*", area):
        raise SettingsError(
            '[posts] `area` must be the short code of a message area, as in "local-general"'
        )


def _check_league(rlogin: RloginSection) -> None:
    tags, secrets = {HOME_BOARD}, set()
    for board in rlogin.boards:
        place = f"[rlogin] board {board.tag}"
        if board.tag.upper() in tags:
            raise SettingsError(f"{place}: that `tag` is taken; give it another")
        if not board.secret and not board.addresses:
            raise SettingsError(f"{place} needs a `secret`, `addresses` or both")
        if board.secret and board.secret in secrets:
            raise SettingsError(f"{place} has another board's `secret`; give it its own")
        _check_addresses(f"{place} `addresses`", board.addresses)
        tags.add(board.tag.upper())
        secrets.add(board.secret)


def _check_addresses(place: str, addresses: tuple[str, ...]) -> None:
    for address in addresses:
        try:
            ipaddress.ip_network(address, strict=False)
        except ValueError:
            raise SettingsError(
                f'{place}: "{address}" is not an address; write "203.0.113.7" or "203.0.113.0/24"'
            ) from None
