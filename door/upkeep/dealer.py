"""The process that deals the Descent's rooms. Its argument is the settings file.

A deal may take seconds of pure Python, which in a thread would hold up callers' keys.
"""

import logging
import os
import sys
import threading
from contextlib import closing
from typing import Any

from door.base.clock import SECOND
from door.catalog import installed_games
from door.catalog.bots import BotTry, rivals_tries
from door.catalog.guard import HookFailed
from door.kit.checks import GameMistake
from door.store.db.sessions import Store
from door.store.db.transaction import Transaction
from door.store.descent import rooms
from door.store.descent.rooms import Dealing, DealtRoom, RoomKey
from door.store.plays import game_content
from door.upkeep.bulletins import keep_bulletins
from door.upkeep.logs import begin_job, failure_logged

log = logging.getLogger("door.upkeep.dealer")  # its __name__ is __main__

_Contents = dict[tuple[str, bool], Any]  # by game, and by whether it is as shipped


def deal_rooms(store: Store) -> int:
    """Deal every room that is wanted, and give how many. One that failed before gets one try."""
    contents: _Contents = {}
    done: set[RoomKey] = set()
    while key := store.write(_next_room, done):
        done.add(key)
        watchdog = threading.Timer(rooms.DEALING_TIME / SECOND, _give_up, (store, key))
        watchdog.start()
        try:
            dealing = store.read(rooms.dealing_on, key.day)
            deal = _deal(store, key, dealing, contents)
        finally:
            watchdog.cancel()
        if not store.write(_keep, key, dealing, deal):
            done.remove(key)
    return len(done)


def _keep(tx: Transaction, key: RoomKey, dealing: Dealing, deal: DealtRoom | None) -> bool:
    """Store a deal. Gives False if the board has joined or left a league since it was begun."""
    if rooms.dealing_on(tx, key.day).secret != dealing.secret:
        return False
    rooms.keep(tx, key, deal)
    return True


def _next_room(tx: Transaction, done: set[RoomKey]) -> RoomKey | None:
    if not rooms.claim_dealing(tx):
        return None
    keys = (*rooms.wanted(tx), *rooms.wanted(tx, failed_too=True))
    key = next((each for each in keys if each not in done), None)
    if key is None:
        rooms.stop_dealing(tx)
    return key


def _deal(store: Store, key: RoomKey, dealing: Dealing, contents: _Contents) -> DealtRoom | None:
    game = store.games[key.game]
    assert game.room
    day, source = dealing.day_for(key), (game.name, dealing.is_shared)
    try:
        if game.content and source not in contents:
            shelf = {} if dealing.is_shared else store.read(game_content.documents, game.name)
            contents[source] = game.content(shelf)
        content = contents.get(source)
        deal = game.room.dealt(day, content)
    except HookFailed:
        return None
    rivals: tuple[BotTry, ...] = ()
    if game.room.bot and not key.make_up:
        form_seed = store.read(rooms.form_seed, key.day)
        try:
            rivals = rivals_tries(game, deal.setup, day.seed, content, form_seed)
        except GameMistake as mistake:
            log.error("the game %s: the rivals could not take its room: %s", game.name, mistake)
    return DealtRoom(deal.setup, deal.goals, deal.twist_rules, day.twist, rivals)


def _give_up(store: Store, key: RoomKey) -> None:
    """End this process, as a game's loop cannot be interrupted. The next dealer does the rest."""
    log.error("the game %s: its room's deal took too long, and was stopped", key.game)
    try:
        store.write(rooms.keep, key, None)
        store.write(rooms.stop_dealing)
    finally:
        os._exit(1)


def main(config: str = "") -> None:
    live = begin_job(config, installed_games())
    with (
        failure_logged("the Descent's rooms were not dealt"),
        closing(Store(live, installed_games())) as store,
    ):
        if dealt := deal_rooms(store):
            keep_bulletins(store)  # the paper tells of the rivals' tries
        log.info("dealt %d rooms", dealt)


if __name__ == "__main__":
    main(*sys.argv[1:])
