"""Hands a message to each board's own tool, and finds out whether it was taken.

No shell is used, and a caller's words reach a tool only in a file.
"""

import json
import subprocess
from collections.abc import Callable
from pathlib import Path

from msgspec import Struct

from door.base.errors import Refused, TrapdoorError
from door.base.files import make_folder, replace_file
from door.base.names import clean_text
from door.upkeep.posts.messages import Message

_PATIENCE_SECONDS = 60

_MUTIL_SETTINGS = """\
[General]
PostTextFiles = true

[PostTextFiles]
totalfiles = 1
file1_name = {file}
file1_baseidx = {post.area}
file1_from = {post.sender}
file1_to = {post.recipient}
file1_subj = {post.message.subject}
file1_delfile = true
"""


class NoAnswer(TrapdoorError):
    """The tool may or may not have posted the message."""


class Post(Struct, frozen=True):
    message: Message
    area: str
    sender: str
    recipient: str
    folder: Path  # where the board's tool is
    scratch: Path  # an empty folder, which is removed afterwards


def _synchronet(post: Post) -> None:
    headers = (f"-t{post.recipient}", f"-f{post.sender}", f"-s{post.message.subject}")
    ran = _run(post, post.folder / "jsexec", "postmsg.js", f"-i{_body(post)}", *headers, post.area)
    _check("Message posted successfully" in ran.stdout, ran)  # its status is 0 even if it fails


def _enigma(post: Post) -> None:
    message, file = post.message, post.scratch / "message.json"
    headers = {"to": post.recipient, "from": post.sender, "subject": message.subject}
    file.write_text(json.dumps(headers | {"areaTag": post.area, "body": message.body}), "ascii")
    ran = _run(post, "node", "oputil.js", "mb", "post", file)
    _check("Message from " in ran.stdout, ran)  # its status is 0 even if it fails


def _mystic(post: Post) -> None:
    body, settings = _body(post), post.scratch / "post.ini"
    settings.write_text(_MUTIL_SETTINGS.format(file=body, post=post), "utf-8")
    ran = _run(post, post.folder / "mutil", settings, "-NOSCREEN")
    _check(not body.exists(), ran)  # deleting the file is its only sign of having taken it


def _wwiv(post: Post) -> None:
    headers = (f"--to={post.recipient}", f"--from={post.sender}", f"--title={post.message.subject}")
    ran = _run(post, post.folder / "wwivutil", "messages", "post", *headers, post.area, _body(post))
    _check(ran.returncode == 0, ran)


def _files(post: Post) -> None:
    """Leave the message as a text file, for any other board. Its first line is the subject."""
    message, folder = post.message, post.folder / post.area
    make_folder(folder, "everyone")
    text = f"{message.subject}\n\n{message.body}\n"
    replace_file(folder / f"{message.key.replace(' ', '-')}.txt", text.encode(), "everyone")


TOOLS: dict[str, Callable[[Post], None]] = {
    "synchronet": _synchronet,
    "enigma": _enigma,
    "mystic": _mystic,
    "wwiv": _wwiv,
    "files": _files,
}


def _body(post: Post) -> Path:
    file = post.scratch / "message.txt"
    file.write_text(f"{post.message.body}\n", "ascii")
    return file


def _run(post: Post, *command: str | Path) -> subprocess.CompletedProcess[str]:
    try:
        return subprocess.run(
            [*map(str, command)],
            cwd=post.folder,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            errors="replace",
            timeout=_PATIENCE_SECONDS,
            check=False,
        )
    except OSError as error:
        raise Refused(f"{command[0]} cannot be run in {post.folder}: {error.strerror}") from None
    except subprocess.TimeoutExpired:
        raise NoAnswer(
            f"{command[0]} took over {_PATIENCE_SECONDS} seconds, so"
            f' "{post.message.subject}" may not have been posted; it will not be tried again'
        ) from None


def _check(is_posted: bool, ran: subprocess.CompletedProcess[str]) -> None:
    if not is_posted:
        said = clean_text(f"{ran.stdout} {ran.stderr}") or "nothing"
        raise Refused(
            f"{Path(ran.args[0]).name} did not post it; check [posts] in sysop.toml."
            f" It said: {said[:200]}"
        )
