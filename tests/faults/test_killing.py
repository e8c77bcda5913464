from tests.faults.killing import kill_during_play, start_together
from tests.faults.site import SQLITE


async def test_killed_servers_and_doors_lose_no_result_and_leave_no_node(tmp_path):
    counts = await kill_during_play(tmp_path, SQLITE, kills=5, seed=1, doors=1, callers=2)
    assert counts["plays stored"] >= counts["results seen"] >= 3


async def test_doors_start_together_on_no_database_while_some_are_killed(tmp_path):
    counts = await start_together(tmp_path, doors=6, kills=2, seed=1)
    assert counts == {"killed": 2, "played": 3, "refused": 1}
