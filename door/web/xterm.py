"""Where xterm.js comes from: the sysop's folder, or else a CDN."""

from door.base.errors import Refused
from door.settings import Settings
from door.web.markup import Html, joined, tag

VERSION = "6.0.0"
CDN = f"https://cdn.jsdelivr.net/npm/@xterm/xterm@{VERSION}/"
ROUTE = "/xterm/"
SCRIPT, STYLE = "lib/xterm.js", "css/xterm.css"
KINDS = {SCRIPT: "text/javascript; charset=utf-8", STYLE: "text/css; charset=utf-8"}
INTEGRITY = {
    SCRIPT: "sha384-f/1U6Z9wM4D71a5eRXEZnyOTMOvjqxr2XLwh+Go1OvIl3L3tOcvUrzudnhbECwl4",
    STYLE: "sha384-n2n7twoohnW+d3myBKaUgl7DSiwidw6MkQy9oesGzkPpMjejKRR3XlnD+5yCdtBD",
}


def tags(settings: Settings, nonce: str) -> Html:
    def checks(file: str) -> dict[str, str]:
        remote = {"integrity": INTEGRITY[file], "crossorigin": "anonymous"}
        return {"nonce": nonce} | ({} if settings.web.xterm else remote)

    place = ROUTE if settings.web.xterm else CDN
    return joined(
        tag("link", rel="stylesheet", href=place + STYLE, **checks(STYLE)),
        tag("script", src=place + SCRIPT, **checks(SCRIPT)),
    )


def read(settings: Settings, file: str) -> bytes:
    path = settings.resolve(settings.web.xterm) / file
    try:
        return path.read_bytes()
    except OSError as error:
        raise Refused(
            f"[web] xterm: {path}: {error.strerror}; name the folder of the npm package"
            f' @xterm/xterm {VERSION}, or "" to load it from a CDN'
        ) from None
