"""The pages for playing and for a replay, and the one for bad news."""

from http import HTTPStatus

from door.kit import Game
from door.lines.web import LINE_PATH, MAX_MESSAGE
from door.lobby.art import cellar
from door.replays.casts import game_title, painting
from door.replays.spectating import SPEEDS
from door.store.plays.replays import Replay
from door.web.layout import WebPage, as_data, picture
from door.web.markup import Html, tag


def _stage(**data: object) -> Html:
    return tag(
        "div",
        tag("div", id="screen", **data),
        tag("noscript", "This page needs JavaScript. The halls do not."),
        id="stage",
    )


def play_page() -> WebPage:
    notice = tag(
        "div",
        tag("span", role="status"),
        tag("button", "Reconnect", type="button"),
        id="notice",
        hidden="",
    )
    body = tag(
        "main",
        _stage(data_line=LINE_PATH, data_most=MAX_MESSAGE),
        notice,
        tag("div", id="left-keys", class_="keys"),
        tag("div", id="right-keys", class_="keys"),
        class_="play",
    )
    return WebPage("Play", body, ("keyboard.js", "play.js"), terminal=True)


def replay_page(play: int, replay: Replay, game: Game | None) -> WebPage:
    speeds = [tag("option", f"{n}×", value=n, selected="" if n == 1 else None) for n in SPEEDS]
    controls = tag(
        "div",
        tag("button", "Pause", id="pause", type="button"),
        tag("input", id="seek", type="range", value=0, aria_label="Position"),
        tag("span", id="clock"),
        tag("select", *speeds, id="speed", aria_label="Speed"),
        tag("a", "Save", href=f"/replays/{play}.cast", download="", title="For asciinema"),
        id="controls",
    )
    body = tag("main", _stage(data_steps=as_data(painting(replay, game))), controls)
    title = f"{game_title(replay, game)}, played by {replay.name}"
    return WebPage(title, body, ("replay.js",), terminal=True)


def sorry_page(status: HTTPStatus, reason: str) -> WebPage:
    body = tag(
        "main",
        picture(cellar(is_open=False), "A shut trapdoor"),
        tag("h1", reason),
        tag("p", tag("a", "Back to the halls", href="/halls")),
        class_="sorry",
    )
    return WebPage(status.phrase, body, status=status)
