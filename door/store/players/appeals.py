"""Reports that a game can settle for the sysop: an appeal to accept, or content to correct."""

from typing import Any

from sqlalchemy import func, select

from door.base.errors import Refused
from door.base.names import clean_text
from door.catalog.guard import HookFailed
from door.kit import Report, Ruling
from door.store.db.schema import feedback, results
from door.store.db.sessions import Store
from door.store.db.transaction import Transaction
from door.store.players import feedback as letters
from door.store.plays import plays
from door.store.plays.game_content import StoredShelf


def lodge(tx: Transaction, player: int, game: str, report: Report, play: int | None) -> None:
    """Leave a game's report. An appeal that the player has made before is dropped."""
    theirs = select(feedback.c.subject).filter_by(player_id=player, game=game, appeal=True)
    appeal = report.appeal and report.subject is not None
    if appeal and report.subject in tx.values(theirs):
        return
    result = tx.value(select(func.max(results.c.id)).where(results.c.play_id == play))
    about = {"subject": report.subject, "appeal": appeal, "result_id": result}
    letters.leave(tx, player, game, report.text, None if report.subject is None else about)


def settle(store: Store, letter: int, amendment: str = "") -> str:
    """Accept an appeal, or with an amendment correct the content. Gives what the caller is told.

    It blocks while the game works, and holds up nobody else. The shelf changes first, so that
    settling again finishes what an interruption left.
    """
    amendment = clean_text(amendment).strip()
    row = store.read(_unsettled, letter)
    if row.subject is None or not (row.appeal or amendment):
        kind = "about nothing that a game can correct" if amendment else "no appeal"
        raise Refused(f"feedback {letter} is {kind}; answer it or close it instead")
    if row.game not in store.games or not (rule := store.games[row.game].settle):
        raise Refused(f"feedback {letter} is about {row.game}, which is not installed")
    with StoredShelf(lambda: store, row.game).edit() as documents:
        try:
            ruling = rule(documents, row.subject, amendment)
        except HookFailed as failure:
            raise Refused(str(failure)) from None
        if ruling.refused:
            raise Refused(ruling.text)
    store.write(_conclude, letter, ruling)
    return ruling.text


def _conclude(tx: Transaction, letter: int, ruling: Ruling) -> None:
    row = _unsettled(tx, letter)
    letters.answer(tx, letter, clean_text(ruling.text)[: letters.TEXT_LIMIT])
    tx.update(feedback, {"id": letter}, settled=True)
    if ruling.correction and row.result_id:
        plays.correct(tx, row.result_id, ruling.correction)


def _unsettled(tx: Transaction, letter: int) -> Any:
    if (row := letters.find(tx, letter)).settled:
        raise Refused(f"feedback {letter} has been settled already")
    return row
