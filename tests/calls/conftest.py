import pytest

from tests.calls.rig import Rig

SEED = 7


@pytest.fixture
async def rig(tmp_path, _sqlite_template, monkeypatch):
    """Its server deals every game from SEED, and starts no daily backup."""
    monkeypatch.setattr("door.store.turns.secrets.randbits", lambda _: SEED)
    monkeypatch.setattr("door.sysop.chores._start_daily_job", lambda _: None)
    rig = Rig(tmp_path, _sqlite_template)
    yield rig
    await rig.close()
