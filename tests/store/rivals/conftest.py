import pytest
from msgspec.structs import replace

from door import kit
from door.store.db import schema
from door.store.plays import plays
from door.store.rivals import challenges, leaving, rivalries
from door.store.rivals.challenges import Run
from tests.store.board import DARTS, Board

DUEL = replace(
    DARTS,
    challenge=kit.Challenge(
        progress=lambda play: 0,
        merit=lambda result: (result.figures.get("score", 0),),
        summary=lambda result: f"scored {result.figures.get('score', 0)}",
        bot=lambda *_: iter(()),
    ),
)


def run_of(score):
    result = {"figures": {"score": score}}
    return Run(seed="f" * 32, setup={}, content="", pace=[(500, 50)], took=900, result=result)


class Duels(Board):
    def finished(self, player, score=50, **how):
        """A play with a journal, as the runner leaves one."""
        play = self.play(player, DUEL, score=score, **how)

        def keep(tx):
            facts = {"state": "closed", "at": 0, "node_id": 0, "process_id": 0, "offered": False}
            what = {"game": "darts", "heading": b"", "whole": True}
            tx.insert(schema.journals, id=str(play), player_id=player, **what, **facts)
            tx.insert(schema.journal_plays, play_id=play, journal_id=str(play), position=0)

        self.write(keep)
        return play

    def leave(self, player, to=None, score=50, line="", play=None):
        play = play or self.finished(player, score)
        return self.write(leaving.leave, player, play, run_of(score), to, line)

    def start(self, player, challenge):
        return self.write(
            plays.begin, player, DUEL, None, self.process, None, "challenge", challenge
        )

    def take(self, player, challenge, score):
        play = self.start(player, challenge)
        self.write(plays.record, play, kit.Result({"score": score}))
        return play

    def open_to(self, player):
        return self.read(challenges.open_to, player, [self.games["darts"]])

    def scores(self, player):
        found = self.read(rivalries.of_player, player, 10)
        return {rival.name: (each.wins, each.losses, each.draws) for rival, each in found}


@pytest.fixture
def board(tmp_path, database_url):
    board = Duels(tmp_path, database_url, {"darts": DUEL})
    board.set(games_per_day=20)
    yield board
    board.store.close()


@pytest.fixture
def bob(board):
    return board.player("Bob")
