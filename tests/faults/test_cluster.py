import pytest

from door.store.db import schema
from tests.calls.conftest import SEED
from tests.faults.balancing import HAPROXY, kill_one_of_two
from tests.games.boobytrap.bot import winning_keys


@pytest.fixture
def database_kind():
    return "postgresql"


@pytest.fixture
async def servers(database_url, rig):
    rig.configure(board=f'database = "{database_url}"', games_boobytrap="games_per_day = 1")
    return await rig.serve(), await rig.serve()


async def test_two_servers_share_nodes_allotments_halls_and_watchers(rig, servers):
    east, west = servers
    zed = await rig.dial(server=east).sign_up("Zed")
    amy = await rig.dial(server=west).sign_up("Amy")
    twin = await rig.dial(server=west).log_in("Zed")
    for number, caller in enumerate((zed, amy, twin), 1):
        await caller.sees(f"Node {number}")
    await twin.sees("♦ is safe", after="1p")
    await zed.sees("♦ is safe", after="1p")

    await rig.until(lambda: sum(bool(node.game) for node in rig.rows(schema.nodes)) == 2)
    await amy.sees(r"Watching Zed[\s\S]*♦ is safe", after="w<enter>")
    await zed.sees("Amy is watching")
    await zed.sees("Score 3,500", after=winning_keys(SEED))
    await amy.sees("Score 3,500")

    await twin.sees("no games left today", after=" ")
    await twin.sees(r"1  Zed ∙+ 3,500", after="<enter>s")
    assert len(rig.rows(schema.plays)) == 1


async def test_two_servers_share_a_table(rig, servers):
    zed = await rig.dial(server=servers[0]).sign_up("Zed")
    amy = await rig.dial(server=servers[1]).sign_up("Amy")
    zed.type("5p32")
    await rig.until(lambda: rig.rows(schema.shared_tables))
    await amy.sees("Join", after="5t")
    await zed.sees("Amy", after=amy.type("<enter><enter>") or "")
    zed.type("<enter>")
    await amy.sees("Zed.*roll(ed|s) ")
    assert [seat.name for seat in sorted(rig.rows(schema.seats))] == ["Zed", "Amy"]
    assert len(rig.rows(schema.plays)) == 1


@pytest.mark.skipif(not HAPROXY.exists(), reason="apt-get install haproxy")
async def test_one_of_two_servers_behind_haproxy_is_killed(tmp_path, database_url):
    counts = await kill_one_of_two(tmp_path, database_url, callers=4, results=1)
    assert counts["calls cut"] == 2
