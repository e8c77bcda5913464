import pytest

from door.store.db import batches, sessions
from door.store.halls import rebuilding


@pytest.fixture(autouse=True)
def _small_batches(monkeypatch):
    monkeypatch.setattr(sessions, "REST_SECONDS", 0)
    monkeypatch.setattr(batches, "ROWS", 8)
    monkeypatch.setattr(rebuilding, "FEW_RESULTS", 3)
