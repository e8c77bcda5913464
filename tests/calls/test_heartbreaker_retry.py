from door.base.clock import SECOND
from games.heartbreaker.run import COUNTDOWN, LINGER


async def test_one_key_retries_on_the_same_level_and_a_fresh_start_asks_again(rig):
    await rig.serve()
    zed = await rig.dial().sign_up("Zed")
    await zed.sees(r"LEVEL 5 STARTS", after="3p<enter> n5n<enter>")
    await rig.pass_time(COUNTDOWN + 45 * SECOND + LINGER)
    await zed.sees(r"Another game\?", after="x")
    await zed.sees(r"LEVEL 5 STARTS", after="y")
    await zed.sees(r"GIVE UP\?", after="q")
    await zed.sees(r"Games left: 3", after="y")
    await zed.sees(r"Your name", after="p")
