import pytest

from games.trapped.packs import PackError, read_pack, solution_fault

PACK = """\
; Two small levels
level: Doorstep
password: porch
hint: Mind the step.
solution: v>v
          ^^
map:
...D
...#
>B.#

level: Pitfall
password: HOLES
solution: v>v^>
map:
....
>B.D
##^#
"""


def test_a_pack_is_read():
    first, second = read_pack(PACK)
    assert (first.name, first.password, first.hint) == ("Doorstep", "PORCH", "Mind the step.")
    assert (first.solution, first.par, second.start.width) == ("v>v^^", 5, 4)
    assert solution_fault(first) == solution_fault(second) == ""


@pytest.mark.parametrize("ending", ["\r\n", "\r", " \t\n", "\n   "])
def test_line_endings_and_stray_blanks_change_nothing(ending):
    assert read_pack(PACK.replace("\n", ending)) == read_pack(PACK)


@pytest.mark.parametrize(
    ("old", "new", "error"),
    [
        (PACK, "", "line 1: there are no levels"),
        ("; Two", "Two", "line 1: a level starts with"),
        ("Doorstep", "", "line 2: give the level a name"),
        ("Doorstep", "x" * 25, "line 2: 'level:' takes up to 24 characters, not 25"),
        ("Mind", "\x1b[2J", r"line 4: '\x1b' cannot be shown"),
        ("porch", "door", "line 3: a password is five letters"),
        ("password: porch", "", "line 2: this level needs a line 'password"),
        ("HOLES", "PORCH", "line 13: PORCH already opens 'Doorstep'"),
        ("hint:", "clue:", "line 4: 'clue' is not one of"),
        ("hint:", "password:", "line 4: this level already has a password"),
        ("hint: ", "", "line 4: expected 'FIELD: VALUE'"),
        ("  ^^", "  ^x", "line 6: 'x' is not a move"),
        ("  ^^", "^" * 2000, "line 5: a solution has at most 2,000"),
        ("...#", "..#", "line 9: this row has 3 tiles, but others have 4"),
        ("...D", "..D", "line 8: this row has 3 tiles, but others have 4"),
        ("...#", ".?.#", "line 9: '?' in column 2 is not a tile"),
        ("...#", ".<.#", "line 10: a second player"),
        (">B.#", ".B.#", "line 7: the map has no player"),
        ("...D", "....", "line 7: the map has no door"),
        ("...D", "." * 80 + "D", "line 7: a map is at most 80"),
        ("...D", "o..D", "line 8: the o in column 1 has nothing to rest on"),
        ("##^#", ".#^#", "line 17: the player in column 1 has nothing to stand on"),
        ("....\n>B.D\n##^#", "", "line 12: this level needs a line 'map:'"),
        ("....\n>B.D\n##^#", "...D\n...#\n>B.#", "line 15: 'Doorstep' already has this map"),
        (PACK, "level: x\n" * 100, "line 100: a pack holds 99 levels"),
    ],
    ids=lambda text: text[:30],
)
def test_a_mistake_is_named_with_its_line(old, new, error):
    with pytest.raises(PackError) as raised:
        read_pack(PACK.replace(old, new))
    assert str(raised.value).startswith(error)


@pytest.mark.parametrize(
    ("moves", "fault"),
    [
        ("", "there is no solution"),
        ("v>", "the solution stops short of the door, at column 2, row 2"),
        ("v*", "move 2 (*) of the solution does nothing"),
        ("^>", "move 2 (>) of the solution lands on spikes, at column 3, row 3"),
        ("v>v^>>", "the solution reaches the door at move 5"),
    ],
)
def test_a_bad_solution_is_explained(moves, fault):
    assert solution_fault(read_pack(PACK.replace("v>v^>", moves))[1]).startswith(fault)
