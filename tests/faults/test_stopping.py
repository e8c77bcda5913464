import signal

import pytest

from tests.faults.stopping import stop_during_play


@pytest.mark.parametrize(("number", "locked"), [(signal.SIGINT, False), (signal.SIGTERM, True)])
async def test_callers_are_told_and_plays_given_back(tmp_path, number, locked):
    await stop_during_play(tmp_path, number, callers=3, locked=locked)
