"""What a board tells programs: the JSON of its commands and routes, and its replays."""

import json

import pyte

from tests.web.visitor import fetch

# Wording, and what depends on the machine or the moment. Only the kind of value is promised.
_MAY_DIFFER = {"title", "shown", "settings", "database", "warnings", "since", "doing"}


def from_commands(board, commands):
    """`check` is asked about a dropfile."""
    extra = {"check": [board.dropfile]}
    return {words: board.read(*words.split(), *extra.get(words, ())) for words in commands}


def last_screens(board, plays):
    """The game's own rows before each replay's closing frame, without the bars around them."""
    found = {}
    for play in plays:
        file = board.folder / f"{play}.cast"
        board.run("replay", play, "--cast", file)
        header, *events = map(json.loads, file.read_text("utf-8").splitlines())
        del events[-2:]  # the closing frame, and the return to the shell's prompt
        screen = pyte.Screen(header["width"], header["height"])
        pyte.Stream(screen).feed("".join(text for _, kind, text in events if kind == "o"))
        rows = [row.rstrip() for row in screen.display[1:23] if row.strip()]
        found[play] = {"version": header["version"], "rows": rows}
    return found


async def from_routes(board, paths):
    found = {}
    for path in paths:
        reply = await fetch(board.port("web"), path)
        found[path] = {"status": reply.status, "type": reply.headers.get_content_type()}
        if path.endswith(".json") and reply.status == 200:
            found[path]["open to"] = reply.headers["Access-Control-Allow-Origin"]
            found[path]["body"] = json.loads(reply.text)
    return found


def losses(old, new, place=""):
    """What `old` told that `new` does not. New fields and new items in a list are no loss."""
    if type(old) is not type(new):
        return [f"{place} was {old!r}, and is {new!r}"]
    if isinstance(old, dict):
        found = [f"{place}/{key} is gone" for key in old if key not in new]
        for key in filter(new.__contains__, old):
            if key not in _MAY_DIFFER or type(old[key]) is not type(new[key]):
                found += losses(old[key], new[key], f"{place}/{key}")
        return found
    if isinstance(old, list):
        rest = iter(new)
        for index, item in enumerate(old):
            if all(losses(item, other) for other in rest):
                tries = [losses(item, other, f"{place}/{index}") for other in new[index:]]
                return min(tries, key=len, default=[]) or [f"{place}/{index} is gone or has moved"]
        return []
    return [] if old == new else [f"{place} was {old!r}, and is {new!r}"]
