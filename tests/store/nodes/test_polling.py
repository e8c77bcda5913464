from door.base.clock import DAY
from door.store.nodes import nodes, polling, signals
from door.store.nodes.polling import Activity, WatchedScreen
from door.store.players import calls


def test_signals_are_heard_once_and_in_order(board):
    board.write(signals.send, None, signals.MESSAGE, "Old")
    after = board.read(polling.last_signal)
    board.clock.advance(DAY)
    board.write(signals.send, None, signals.MESSAGE, "Down\0in\x1b5")
    board.write(signals.send, 7, signals.KICK)
    heard = board.read(polling.listen, board.process, after, {}, set()).signals
    assert [(each.node, each.text) for each in heard] == [(None, "Down in 5"), (7, "")]
    assert board.read(polling.listen, board.process, heard[-1].id, {}, set()).signals == []


def test_watching_across_processes(board, zed, amy):
    door = board.write(nodes.enrol, server=False)
    playing, _ = board.write(nodes.take, board.process, "telnet", "")
    watching, _ = board.write(nodes.take, door, "door", "")
    board.write(calls.arrive, playing, zed, "telnet")
    board.write(calls.arrive, watching, amy, "door")
    activities = {playing: Activity("Da\0rts", "darts"), watching: Activity(watching=playing)}
    board.write(polling.tell, activities)
    assert board.read(polling.listen, board.process, 0, {}, set()).watchers == {playing: ["Amy"]}
    assert board.read(nodes.online)[0].doing == "Da?rts"

    for screen in (b"first", b"\0\xff"):
        board.write(polling.store_screen, playing, screen)
    updates = board.read(polling.listen, door, 0, {}, {playing})
    assert (updates.watchers, updates.screens) == (
        {},
        {playing: WatchedScreen("darts", 2, b"\0\xff")},
    )
    board.write(nodes.release, playing)
    assert board.read(polling.listen, door, 0, {}, {playing}).screens == {}
