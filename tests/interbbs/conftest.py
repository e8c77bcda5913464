import pytest

from door import kit
from door.interbbs import joining
from door.store.descent import rooms
from tests.interbbs.members import League


@pytest.fixture
def league(tmp_path, _sqlite_template):
    (tmp_path / "league").mkdir()
    league = League(tmp_path / "league", _sqlite_template)
    yield league
    league.close()


@pytest.fixture
def acme(league):
    """The founder."""
    return league.add("ACME")


@pytest.fixture
def attic(league, acme, database_url):
    """The board that a test mostly looks at, and so the one that runs on each database."""
    return league.add("ATTIC", database_url)


@pytest.fixture
def cellar(league, attic):
    """It hears of ACME only through ATTIC."""
    return league.add("CELLAR")


@pytest.fixture
def zed(acme):
    return acme.traveller("Zed")


@pytest.fixture
def amy(attic):
    return attic.traveller("Amy")


@pytest.fixture
def only_hurkles_room(monkeypatch):
    """The other games' rooms take seconds to deal."""
    wanted = rooms.wanted

    def wanted_of_hurkle(tx, failed_too=False):
        return [key for key in wanted(tx, failed_too) if key.game == "hurkle"]

    monkeypatch.setattr(rooms, "wanted", wanted_of_hurkle)


@pytest.fixture
def neighbour(league, rig, only_hurkles_room):
    """A member of the rig's league, with the shipped games. Amy has taken a room there."""
    rig.write(joining.create, "Night Owls", "HUB")
    board, hurkle = league.board("ATTIC", games=rig.games), rig.games["hurkle"]
    board.write(joining.join, rig.write(joining.invitation, None), "ATTIC")
    league.boards.append(board)
    amy = board.traveller("Amy")
    board.take_room(amy, lambda play: hurkle.room.bot(play, kit.Random(1), 3), hurkle)
    return board
