"""The messages that are due, as text that any message base or network can carry."""

import re
import textwrap
from collections.abc import Iterator
from datetime import date

from anyascii import anyascii
from msgspec import Struct

from door.base.names import clean_text
from door.catalog import with_descent
from door.descent.game import DESCENT
from door.kit import counted
from door.store.db.transaction import Transaction
from door.store.descent import paper as papers
from door.store.descent import rivals, rooms
from door.store.halls import champions, seasons
from door.store.plays import daily

_COLUMNS = 72  # leaves room for a message editor to quote it
_CHAMPIONS_ARE_NEWS_FOR = 7  # days
# FidoNet takes a line that begins like this for its own.
_CONTROL_LINE = re.compile(r"^(?=---|SEEN-BY:|AREA:)", re.MULTILINE)


class Message(Struct, frozen=True):
    key: str  # the same whenever this news is told, even if its words change
    subject: str
    body: str


def due(tx: Transaction) -> list[Message]:
    """List today's messages of the kinds that the sysop wants, even those already posted."""
    wanted = tx.settings.posts.kinds
    found: list[Message] = []
    if "champions" in wanted:
        found += _champions(tx)
    if "podium" in wanted:
        found += _podium(tx)
    if "paper" in wanted and papers.is_published(tx):
        found.append(paper(tx))
    return found


def paper(tx: Transaction) -> Message:
    issue = papers.todays(tx)
    subject = f"{issue.title}, {issue.date}"
    paragraphs = [f"{subject}, from {tx.settings.board.name}", *issue.paragraphs()]
    return _message(f"paper {tx.today}", subject, [[each] for each in paragraphs])


def harmless(text: str) -> str:
    """Message bases differ on everything but ASCII, and obey codes that begin with | or @."""
    return clean_text(anyascii(text)).replace("|", "_").replace("@", "_")


def _podium(tx: Transaction) -> Iterator[Message]:
    """Yield a message of yesterday's podiums, unless only the computer's rivals played."""
    day, lists = date.fromordinal(tx.today - 1), []
    with_rooms = rooms.games_with_rooms(tx)
    places = rivals.podium(tx, tx.today - 1) if with_rooms else []
    if any(place.player for place in places):
        lines = [f"{p.rank}. {p.name}, {counted(p.lanterns, 'lantern')}" for p in places]
        lists.append([f"{DESCENT.title}:", *lines])
    for game in tx.games.values():
        if game.daily and tx.settings.options(game).enabled and (top := daily.podium(tx, game)):
            lines = [f"{entry.rank}. {entry.full_name}, {entry.shown}" for entry in top]
            lists.append([f"{game.title}, {game.daily.title}:", *lines])
    if lists:
        subject = f"The podium for {day:%A} {day.day} {day:%B %Y}"
        opening = [f"{subject}, from {tx.settings.board.name}"]
        yield _message(f"podium {day.toordinal()}", subject, [opening, *lists])


def _champions(tx: Transaction) -> Iterator[Message]:
    games = with_descent(tx.games)
    for season in seasons.finished(tx, 1):
        if season.is_over(tx.today - _CHAMPIONS_ARE_NEWS_FOR):
            continue
        lines = [
            f"{games[won.game].title}: {won.entry.full_name}, {won.entry.shown}"
            for won in champions.of_seasons(tx, [season])
            if tx.settings.options(games[won.game]).enabled
        ]
        if lines:
            subject = f"The champions, {season.name}"
            opening = [f"{subject}, from {tx.settings.board.name}"]
            closing = ["A new season has begun, and every place in it is open."]
            yield _message(f"champions {season.id}", subject, [opening, lines, closing])


def _message(key: str, subject: str, paragraphs: list[list[str]]) -> Message:
    """Each paragraph is a list of lines, and a long line wraps."""
    body = "\n\n".join("\n".join(_wrapped(line) for line in lines) for lines in paragraphs)
    return Message(key, harmless(subject), _CONTROL_LINE.sub(" ", body))


def _wrapped(line: str) -> str:
    return textwrap.fill(harmless(line), _COLUMNS, break_on_hyphens=False)
