import subprocess
import sys

import pytest

from door.base.clock import DAY, MINUTE
from door.base.errors import Refused
from door.kit import Result
from door.store.db import schema
from door.store.nodes import liveness, nodes
from door.store.players import calls
from door.store.plays import plays
from tests.store.board import DARTS


def take(board, process=None):
    return board.write(nodes.take, process or board.process, "telnet", "203.0.113.1")


def idle_process():
    return subprocess.Popen([sys.executable, "-c", "open(0).read()"], stdin=subprocess.PIPE)


def enrol(board, server, **disguise):
    process = board.write(nodes.enrol, server)
    board.write(lambda tx: tx.update(schema.processes, {"id": process}, **disguise))
    return process


def test_each_caller_gets_the_lowest_free_node_until_the_board_is_full(board):
    board.set("board", max_nodes=4)
    taken = [take(board) for _ in range(4)]
    with pytest.raises(Refused, match="full"):
        take(board)
    for node, number in taken:
        if number in (1, 3):
            board.write(nodes.release, node)
    assert [take(board)[1] for _ in range(2)] == [1, 3]
    assert board.read(nodes.count) == 4


def test_who_is_online(board, zed):
    board.write(calls.arrive, take(board)[0], zed, "telnet")
    take(board)
    listed = [(node.number, node.name, node.doing) for node in board.read(nodes.online)]
    assert listed == [(1, "Zed", "In the lobby"), (2, "", "Logging in")]


@pytest.mark.parametrize(("server", "left"), [(True, 3), (False, 2)])
def test_a_dead_servers_play_is_given_back_and_a_dead_doors_is_spent(board, zed, server, left):
    with idle_process() as child:
        process = enrol(board, server, machine=liveness.this_machine(), pid=child.pid)
        take(board, process)
        play = board.write(plays.begin, zed, DARTS, process=process)
        board.write(nodes.reap)
        assert board.read(nodes.count) == 1
        child.kill()
    assert take(board)[1] == 1
    assert board.left(zed) == (left, 0, 0)
    assert not board.write(plays.record, play, Result({"score": 1}))


def test_a_process_on_another_machine_is_dead_after_a_silent_minute(board):
    process = enrol(board, True, machine="elsewhere")
    take(board, process)
    board.clock.advance(MINUTE - 1)
    assert board.write(nodes.beat, process)
    board.clock.advance(MINUTE - 1)
    board.write(nodes.reap)
    assert board.read(nodes.count) == 1
    board.clock.advance(1)
    board.write(nodes.reap)
    assert board.read(nodes.count) == 0
    assert not board.write(nodes.beat, process)
    with pytest.raises(Refused, match="call again"):
        take(board, process)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux says when a process began")
def test_a_clock_set_forward_kills_nobody_and_a_reused_pid_saves_nobody(board):
    take(board)
    with idle_process() as namesake:
        take(board, enrol(board, False, pid=namesake.pid))
        board.write(nodes.reap)
    assert board.read(nodes.count) == 1
    board.clock.advance(DAY)
    board.write(nodes.reap)
    assert board.read(nodes.count) == 1
