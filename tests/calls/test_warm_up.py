import threading

from msgspec.structs import replace

from games.towers import GAME


async def test_a_game_warms_up_once_and_nobody_waits_for_it(rig):
    await rig.serve()
    begun, may_end = [], threading.Event()
    game = replace(GAME, content=None, warm_up=lambda: (begun.append(1), may_end.wait(60)))
    try:
        for _ in range(2):
            await rig.server.host.content(game)
        await rig.until(lambda: begun)
        assert [thread.name for thread in threading.enumerate()].count("warm towers") >= 1
        assert begun == [1]
    finally:
        may_end.set()
