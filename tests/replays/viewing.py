"""Replays as their viewers get them, without a call."""

from door import kit
from door.replays.showing import Showing
from door.store.plays import replays


def as_a_stranger(rig, play):
    replay = rig.read(replays.load, play, None)
    return Showing(replay, rig.server.host.games.get(replay.game))


def text_of(frame):
    return "\n".join(map(kit.plain, frame.rows))
