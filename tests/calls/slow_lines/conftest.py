import pytest

from door.base.clock import SECOND
from door.calls.console import probing
from tests.calls.callers import PATIENCE


@pytest.fixture(autouse=True)
def _replies_are_waited_for(monkeypatch):
    """A modem keeps the test's time, so a pause in real time must not make its replies late."""
    monkeypatch.setattr(probing, "_FIRST_REPLY_SECONDS", PATIENCE)
    monkeypatch.setattr(probing, "_REST_OF_REPLIES_SECONDS", PATIENCE)
    monkeypatch.setattr(probing, "_TIMED_REPLY_TIME", PATIENCE * SECOND)
