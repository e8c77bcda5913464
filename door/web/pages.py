"""The page for playing, and the one for bad news."""

from http import HTTPStatus

from door.lines.browser import PROTOCOL
from door.lines.web import LINE_PATH, MAX_MESSAGE
from door.lobby.art import cellar
from door.web.layout import WebPage, picture
from door.web.markup import Html, tag

_LONGEST_ENTRY = 1000


def stage(**data: object) -> Html:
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
        stage(),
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


def sorry_page(status: HTTPStatus, reason: str) -> WebPage:
    body = tag(
        "main",
        picture(cellar(is_open=False), "A shut trapdoor"),
        tag("h1", reason),
        tag("p", tag("a", "Back to the halls", href="/halls")),
        class_="sorry",
    )
    return WebPage(status.phrase, body, status=status)
