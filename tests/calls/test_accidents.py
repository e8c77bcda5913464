"""What a caller sees of a lost database and of a wrong clock."""

from door.base.clock import DAY, SECOND
from door.store.db import schema


async def test_a_door_with_no_database_says_so_and_logs_the_cure(rig, real_time):
    database = rig.folder / "data" / "trapdoor.db"
    database.unlink()
    door = rig.door()
    await door.sees("The door cannot reach its records")
    assert await door.exit_status() == 1
    assert not database.exists()
    assert "trapdoor restore" in database.with_name("trapdoor.log").read_text()


async def test_a_game_is_given_a_time_that_a_wrong_clock_does_not_move(rig):
    server, true = await rig.serve(), rig.clock.now()
    rig.clock.set(true + 3000 * DAY)
    await rig.dial().sign_up("Zed")
    await rig.pass_time(SECOND)
    (call,) = server.switchboard.calls.values()
    assert call.console.now() == true + SECOND
    assert call.console.ending is None and len(rig.rows(schema.nodes)) == 1
