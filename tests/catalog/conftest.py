import sys
from importlib import metadata
from types import SimpleNamespace

import pytest

from door import catalog
from door.catalog import guard
from tests.calls.conftest import rig, sysop

__all__ = ["rig", "sysop"]


def _forget():
    catalog.load_games.cache_clear()
    catalog.installed_games.cache_clear()
    guard.faults.clear()


@pytest.fixture
def install(monkeypatch):
    """Installs Hurkle and these add-ons, each a `Game` or an entry point's value."""

    def install(**games):
        monkeypatch.setitem(sys.modules, "add_ons", SimpleNamespace(**games))
        values = {name: g if isinstance(g, str) else f"add_ons:{name}" for name, g in games.items()}
        values["hurkle"] = "games.hurkle:GAME"
        entries = [metadata.EntryPoint(name, value, "") for name, value in values.items()]
        monkeypatch.setattr(metadata, "entry_points", lambda group: entries)
        _forget()
        return catalog.installed_games()

    yield install
    _forget()
