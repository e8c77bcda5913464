import pytest

from door.base.clock import Clock
from tests.calls.rig import Rig
from tests.sysop.conftest import Sysop

SEED = 7


@pytest.fixture
async def rig(tmp_path, _sqlite_template, monkeypatch):
    """Its server deals every game from SEED, and starts no daily backup."""
    monkeypatch.setattr("door.store.plays.game_requests.secrets.randbits", lambda _: SEED)
    monkeypatch.setattr("door.upkeep.after_commit._start", lambda *_: None)
    monkeypatch.setattr("door.calls.last_words.READING_SECONDS", 0)
    rig = Rig(tmp_path, _sqlite_template)
    yield rig
    await rig.close()


@pytest.fixture
def real_time(rig):
    """Put the rig on the real clock, as doors are, and mark today's backup as made."""
    rig.clock = Clock()
    rig.write(lambda tx: tx.set_fact("last call day", str(tx.today)))


@pytest.fixture
def sysop(rig, capsys, monkeypatch):
    """Types commands on the rig's settings, by the rig's clock."""
    monkeypatch.setattr(Clock, "now", lambda _, clock=rig.clock: clock.now())
    return Sysop(capsys, "--config", rig.config)
