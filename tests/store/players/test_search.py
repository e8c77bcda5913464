import pytest

from door.store.db import schema
from door.store.players import players, roster

AFAR = ["Élodie (FAR)", "O\N{RIGHT SINGLE QUOTATION MARK}Neil (FAR)", "Иван (EAST)", "50% (FAR)"]
AFAR += ["Großmann (FAR)"]


@pytest.mark.parametrize(
    ("typed", "found"),
    [
        ("élo", AFAR[:1]),
        ("DIE (far", AFAR[:1]),
        ("o'neil", AFAR[1:2]),
        ("иван", AFAR[2:3]),
        ("%", AFAR[3:4]),
        ("grossm", AFAR[4:]),
        ("#2", AFAR[:1]),
        ("strasse", ["Straße"]),
        ("nobody", []),
    ],
)
def test_any_part_of_a_name_finds_a_player_of_any_board(board, typed, found):
    board.player("Straße")
    for name in AFAR:
        board.write(
            lambda tx, name=name: tx.insert(
                schema.players, name=name, board="", first_day=tx.today, afar=True
            )
        )
    assert [each.name for each in board.read(roster.search, typed, 9, afar_too=True)] == found


def test_the_latest_to_call_come_first_and_then_the_rest_by_name(board):
    for name, last_call in (("zed", None), ("Bob", 1), ("Yan", None), ("Cat", 2), ("amy", None)):
        board.write(players.set_preferences, board.player(name), last_call_at=last_call)
    assert [each.name for each in board.read(roster.search, "", 4)] == ["Cat", "Bob", "amy", "Yan"]
