"""The pages for a replay, for its transcript, and for a list of one player's replays."""

from door import kit
from door.catalog import Games
from door.kit import Game
from door.replays.casts import full_title
from door.replays.closing import in_words, others_results, own_result
from door.replays.showing import Showing
from door.replays.spectating import SPEEDS
from door.settings import Settings
from door.store.plays.replays import Recent
from door.web.layout import WebPage, palette_class
from door.web.markup import Html, tag
from door.web.pages import stage

GAP = Html("<gap>")  # where the long part goes. No text that has been escaped can hold it.


def replay_page(showing: Showing) -> WebPage:
    path, is_wide = f"/replays/{showing.replay.play}", showing.cells == kit.WIDTH
    speeds = [tag("option", f"{n}×", value=n, selected="" if n == 1 else None) for n in SPEEDS]
    has_narrow = is_wide and showing.game is not None and "narrow" in showing.game.displays
    controls = tag(
        "div",
        tag("button", "Pause", id="pause", type="button"),
        tag("input", id="seek", type="range", value=0, aria_label="Position"),
        tag("span", id="clock"),
        tag("select", *speeds, id="speed", aria_label="Speed"),
        tag("a", "40 columns", href=f"{path}/narrow") if has_narrow else "",
        "" if is_wide else tag("a", "80 columns", href=path),
        tag("a", "Plain text", href=f"{path}/plain"),
        tag("a", "Save", href=f"{path}.cast", download="", title="For asciinema"),
        id="controls",
    )
    screen = stage(data_columns=showing.cells + 1, data_steps="")
    screen = Html(screen.replace('data-steps=""', f'data-steps="{GAP}"'))
    title = full_title(showing)
    body = tag("main", tag("h1", title, class_="unseen"), screen, _result(showing), controls)
    return WebPage(title, body, ("replay.js",), ("terminal.css",), terminal=True)


def transcript_page(showing: Showing) -> WebPage:
    replay, title = showing.replay, full_title(showing)
    card = tag(
        "section",
        tag("h2", "How it went"),
        _result(showing),
        tag("p", f'"You" is {replay.name}.'),
        tag("ul", GAP),
    )
    back = tag("footer", tag("a", "Watch it", href=f"/replays/{replay.play}"))
    colours = palette_class(showing.game.palette) if showing.game else None
    return WebPage(title, tag("main", tag("h1", title), card, back, class_=colours))


def list_page(
    game: Game, name: str, plays: list[Recent], games: Games, settings: Settings
) -> WebPage:
    def row(play: Recent) -> Html:
        when, played = settings.local_time(play.began_at), games.get(play.game)
        day, words = f"{when.day} {when:%b %Y, %H:%M}", in_words(play.result, played)
        lead = f"{played.title}. " if played and played.name != game.name else ""
        link = tag("a", "Replay", href=f"/replays/{play.play}", aria_label=f"Replay of {day}")
        return tag(
            "tr",
            tag("th", lead + words, " ", tag("small", day), scope="row"),
            tag("td", link, class_="replay"),
        )

    found = tag("table", *map(row, plays)) if plays else tag("p", "There is none to see yet.")
    body = tag(
        "main",
        tag("h1", game.title),
        tag("section", tag("h2", "The latest games of ", tag("bdi", name)), found),
        tag("footer", tag("a", "Back to the halls", href=f"/halls/{game.name}")),
        class_=palette_class(game.palette),
    )
    return WebPage(f"{game.title} replays of {name}", body)


def _result(showing: Showing) -> Html:
    replay, game = showing.replay, showing.game
    words = " ".join([own_result(replay, game), *others_results(replay, game)])
    return tag("p", tag("bdi", replay.name), ": ", words, id="result")
