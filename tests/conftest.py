"""A database of each kind for any test that asks, and guards for the whole suite."""

import compileall
import os
import secrets
import shutil
from contextlib import contextmanager
from pathlib import Path

import pytest
from sqlalchemy import NullPool, create_engine, make_url

from door.kit import ink, spelling
from door.settings import Settings
from door.settings.sections import BoardSection
from door.store.db.engines import begun, make_engine
from door.store.db.upgrade import upgrade

# No server that a test starts, in this process or another, may fetch xterm.js from its real host.
os.environ["TRAPDOOR_XTERM_MIRROR"] = "off"


def pytest_configure():
    """Where Python may not write bytecode, each door that a test starts would compile it all."""
    for package in ("door", "games"):
        compileall.compile_dir(Path(__file__).parents[1] / package, quiet=2)


@pytest.fixture(autouse=True)
def _commits_do_not_wait(request, monkeypatch):
    """A test's own process does not wait for the disk at each commit, unless it asks for `disk`."""
    if "disk" not in request.fixturenames:
        monkeypatch.setattr(
            "door.store.db.sessions.begun", lambda db, writing, _: begun(db, writing, synced=False)
        )


@pytest.fixture
def disk():
    """A commit waits for the disk, as it does on a board."""


@pytest.fixture(autouse=True)
def _pasting_is_allowed(request, monkeypatch):
    """Most tests type a whole game at once, on a stopped clock. The rest ask for `hands`."""
    if "hands" not in request.fixturenames:
        monkeypatch.setattr("door.store.journals.pace.LEAST_JUDGED", float("inf"))


@pytest.fixture(autouse=True)
def _no_names_from_other_tests():
    """The process remembers how each word in another script was typed."""
    if spelling.as_typed:
        spelling.as_typed.clear()
        ink.cache_clear()


@pytest.fixture
def hands():
    """A play that is too fast for hands is judged so."""


def _fail_if_skipped(report):
    forbidden = os.environ.get("TRAPDOOR_TEST_NO_SKIPS") == "1"
    if forbidden and report.skipped and not hasattr(report, "wasxfail"):
        report.outcome = "failed"
        report.longrepr = f"TRAPDOOR_TEST_NO_SKIPS=1 allows no skips. {report.longrepr[2]}"
    return report


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_runtest_makereport():
    return _fail_if_skipped((yield))


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_make_collect_report():
    return _fail_if_skipped((yield))


@contextmanager
def _user_data_in(folder):
    with pytest.MonkeyPatch.context() as patch:
        patch.delenv("TRAPDOOR_CONFIG", raising=False)
        patch.setenv("XDG_DATA_HOME", str(folder))
        yield folder


@pytest.fixture(scope="session", autouse=True)
def _shared_user_data(tmp_path_factory):
    """For fixtures that outlive a test."""
    with _user_data_in(tmp_path_factory.mktemp("user-data")) as folder:
        yield folder


@pytest.fixture(autouse=True)
def _own_user_data(_shared_user_data):
    """Keeps a test, and the processes that it starts, away from the real settings and data."""
    with _user_data_in(_shared_user_data / secrets.token_hex(8)):
        yield


@pytest.fixture(params=["sqlite", "postgresql"])
def database_kind(request):
    return request.param


@pytest.fixture
def database_url(database_kind, request, tmp_path):
    """A database of this test's own, with the schema and nothing else."""
    template = request.getfixturevalue(f"_{database_kind}_template")
    if database_kind == "sqlite":
        yield f"sqlite:///{shutil.copy(template, tmp_path / 'trapdoor.db')}"
    else:
        with _new_postgresql_database(template) as url:
            yield url


@pytest.fixture
def blank_database_url(database_kind, tmp_path):
    """A database that Trapdoor has never opened. SQLite's file does not exist yet."""
    if database_kind == "sqlite":
        yield f"sqlite:///{tmp_path / 'data' / 'trapdoor.db'}"
    else:
        with _new_postgresql_database() as url:
            yield url


@pytest.fixture(scope="session")
def _sqlite_template(tmp_path_factory):
    path = tmp_path_factory.mktemp("template") / "trapdoor.db"
    path.touch()
    _make_schema(f"sqlite:///{path}")
    return path


@pytest.fixture(scope="session")
def _postgresql_template():
    with _new_postgresql_database() as url:
        _make_schema(url)
        yield make_url(url).database


def _make_schema(url):
    engine = make_engine(Settings(folder=Path(), board=BoardSection(database=url)))
    upgrade(engine, None, now=0)
    engine.dispose()


@contextmanager
def _new_postgresql_database(template="template0"):
    if not (server := os.environ.get("TRAPDOOR_TEST_POSTGRES")):
        pytest.skip("set TRAPDOOR_TEST_POSTGRES to a server's URL; `.ci/postgres start` gives one")
    url = make_url(server).set(drivername="postgresql+psycopg")
    name = f"trapdoor_test_{secrets.token_hex(8)}"
    with create_engine(url, isolation_level="AUTOCOMMIT", poolclass=NullPool).connect() as db:
        db.exec_driver_sql(f"CREATE DATABASE {name} TEMPLATE {template}")
        try:
            yield url.set(database=name).render_as_string(hide_password=False)
        finally:
            db.exec_driver_sql(f"DROP DATABASE {name} WITH (FORCE)")
