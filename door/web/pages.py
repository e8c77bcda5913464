"""The pages for playing and for a replay, and the one for bad news."""

from http import HTTPStatus

from door.kit import Game
from door.lines.browser import PROTOCOL
from door.lines.web import LINE_PATH, MAX_MESSAGE
from door.lobby.art import cellar
from door.replays.casts import game_title, painting
from door.replays.spectating import SPEEDS
from door.store.plays.replays import Replay
from door.web.layout import WebPage, as_data, picture
from door.web.markup import Html, tag

_LONGEST_ENTRY = 1000


def _stage(**data: object) -> Html:
    return tag(
        "div",
        tag("div", id="screen", **data),
        tag("noscript", "This page needs JavaScript. The halls do not."),
        id="stage",
    )


def play_page() -> WebPage:
    # Before the screen, so that Shift+Tab reaches them: Tab itself belongs to the games.
    choices = tag(
        "div",
        tag("label", tag("input", type="checkbox", id="stay"), "Stay signed in on this device"),
        tag("a", "Plain text", href="/?plain", id="other-display"),
        id="choices",
    )
    notice = tag(
        "div",
        tag("span", role="status"),
        tag("button", "Reconnect", type="button", hidden=""),
        id="notice",
    )
    as_typed = {"autocapitalize": "off", "autocorrect": "off", "spellcheck": "false"}
    entry = tag(
        "form",
        tag("label", for_="typed"),
        tag("input", id="typed", maxlength=_LONGEST_ENTRY, enterkeyhint="go", **as_typed),
        tag("button", "Send"),
        id="entry",
        hidden="",
    )
    buttons = tag(
        "div",
        tag("button", "Keyboard", type="button", id="spare", aria_pressed="false"),
        tag("div", id="left-keys", class_="keys"),
        tag("div", id="right-keys", class_="keys"),
        tag("div", id="leave"),
        id="buttons",
    )
    body = tag(
        "main",
        tag("h1", "Play", class_="unseen"),
        choices,
        notice,
        _stage(),
        tag("button", "Copy", type="button", id="copy", hidden=""),
        tag("div", id="transcript", role="log", aria_label="The board", tabindex=0),
        entry,
        buttons,
        id="play",
        data_line=LINE_PATH,
        data_protocol=PROTOCOL,
        data_most=MAX_MESSAGE,
    )
    scripts = ("line.js", "touch.js", "entry.js", "transcript.js", "copy.js", "play.js")
    return WebPage("Play", body, scripts, ("terminal.css", "play.css"), terminal=True)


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
    title = f"{game_title(replay, game)}, played by {replay.name}"
    stage = _stage(data_steps=as_data(painting(replay, game)))
    body = tag("main", tag("h1", title, class_="unseen"), stage, controls)
    return WebPage(title, body, ("replay.js",), ("terminal.css",), terminal=True)


def sorry_page(status: HTTPStatus, reason: str) -> WebPage:
    body = tag(
        "main",
        picture(cellar(is_open=False), "A shut trapdoor"),
        tag("h1", reason),
        tag("p", tag("a", "Back to the halls", href="/halls")),
        class_="sorry",
    )
    return WebPage(status.phrase, body, status=status)
