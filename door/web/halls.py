"""The halls as pages."""

from collections.abc import Iterable

from door.kit import Game
from door.lobby.art import banner
from door.settings import Settings
from door.store.halls.halls import LEAGUE_RULE, Entry
from door.store.halls.scoreboard import GameScores, Listing, Scoreboard
from door.web.document import replay_path
from door.web.layout import WebPage, palette_class, picture
from door.web.markup import Html, joined, tag

_LEADERS = 3


def open_games(board: Scoreboard) -> list[GameScores]:
    return [each for each in board.games if each.enabled]


def overview_page(board: Scoreboard, settings: Settings) -> WebPage:
    cards = [_leaders(board, each, settings) for each in open_games(board)]
    if board.league:
        cards.append(_league(board))
    body = tag(
        "main",
        tag("h1", picture(banner("HALLS"), "Halls")),
        _tabs(board, None),
        tag("div", *cards, class_="cards"),
        tag("footer", tag("a", "JSON", href="/halls.json")),
    )
    return WebPage("Halls", body)


def game_page(board: Scoreboard, scores: GameScores, settings: Settings) -> WebPage:
    game = scores.game
    cards = [
        _card(each.hall.title, board.period_name(each), _entries(game, each, settings))
        for each in (*scores.halls, *scores.dailies)
    ]
    if game.daily:
        runs = [(_player(run.name, run.board), _figure(run.days)) for run in scores.streaks]
        cards.append(_card("Daily streaks", "days in a row", _table(runs)))
    if board.season and game.halls and game.halls[0].seasonal:
        cards.append(_card("Champions", game.halls[0].title, _champions(scores)))
    body = tag(
        "main",
        tag("h1", picture(game.art(), game.title) if game.art else game.title),
        _tabs(board, scores),
        tag("div", *cards, class_="cards"),
        tag("footer", tag("a", "JSON", href=f"/halls/{game.name}.json")),
        class_=palette_class(game.palette),
    )
    return WebPage(f"{game.title} halls", body)


def _tabs(board: Scoreboard, chosen: GameScores | None) -> Html:
    links = [tag("a", "All", href="/halls", aria_current=None if chosen else "page")]
    for each in open_games(board):
        here = "page" if each is chosen else None
        links.append(tag("a", each.game.title, href=f"/halls/{each.game.name}", aria_current=here))
    return tag("nav", *links, class_="tabs", aria_label="Games")


def _leaders(board: Scoreboard, scores: GameScores, settings: Settings) -> Html:
    game, parts = scores.game, []
    if game.art:
        art = picture(game.art(), game.title)
        parts.append(tag("a", art, href=f"/halls/{game.name}", class_="picture"))
    for listing in scores.halls[:1]:
        parts.append(tag("h3", f"{listing.hall.title}, {board.period_name(listing)}"))
        parts.append(_entries(game, listing, settings, _LEADERS))
    arrow, label = tag("span", "►", aria_hidden="true"), f"All halls of {game.title}"
    more = tag("a", "All halls ", arrow, href=f"/halls/{game.name}", aria_label=label)
    return _card(game.title, more, joined(*parts), palette_class(game.palette))


def _league(board: Scoreboard) -> Html:
    rows = [
        (
            _player(score.name, ""),
            tag("td", _share(score.points, board.league[0].points), class_="share"),
            _figure(f"{score.points:,}"),
            tag("td", f"{score.firsts} first, {score.players} placed", class_="when"),
        )
        for score in board.league
    ]
    return _card("Board against board", "points", joined(_table(rows), tag("p", LEAGUE_RULE)))


def _share(points: int, most: int) -> Html:
    return tag("progress", value=points, max=most, aria_hidden="true")  # the figure says the same


def _champions(scores: GameScores) -> Html:
    rows = [
        tag(
            "tr",
            tag("td", each.season.name, class_="season"),
            _player(each.entry.name, each.entry.board, each.entry.label),
            _figure(each.entry.shown),
            _replay_link(scores.game, each.entry),
        )
        for each in scores.champions
    ]
    if not rows:
        return tag("p", "The first is crowned when the season ends.")
    return tag("table", *rows, class_="champions")


def _entries(game: Game, listing: Listing, settings: Settings, limit: int | None = None) -> Html:
    rows = []
    for entry in listing.entries[:limit]:
        when = settings.local_time(entry.at)
        year = f" {when.year}" * (listing.period == "all time")
        date = tag("td", f"{when.day} {when:%b}{year}", class_="when")
        name = _player(entry.name, entry.board, entry.label)
        rows.append((name, _figure(entry.shown), date, _replay_link(game, entry, listing)))
    return _table(rows)


def _card(title: str, aside: str, content: Html, colours: str | None = None) -> Html:
    return tag("section", tag("h2", title, " ", tag("small", aside)), content, class_=colours)


def _table(rows: Iterable[Iterable[Html]]) -> Html:
    lines = [tag("tr", tag("td", n, class_="rank"), *cells) for n, cells in enumerate(rows, 1)]
    return tag("table", *lines, class_="ranked") if lines else tag("p", "Nobody yet.")


def _player(name: str, board: str, label: str = "") -> Html:
    notes = f" ({board})" * bool(board) + f" as {label}" * (label not in ("", name))
    return tag("th", tag("bdi", name), tag("small", notes), scope="row")


def _figure(shown: object) -> Html:
    return tag("td", shown, class_="figure")


def _replay_link(game: Game, entry: Entry, listing: Listing | None = None) -> Html:
    if path := replay_path(entry, listing):
        label = f"Replay of {entry.name}, {entry.shown}"
        return tag("td", tag("a", "Replay", href=path, aria_label=label), class_="replay")
    if entry.play is None:  # it stands for many plays
        path, label = f"/halls/{game.name}/replays/{entry.player}", f"Replays of {entry.name}"
        return tag("td", tag("a", "Replays", href=path, aria_label=label), class_="replay")
    return tag("td")
