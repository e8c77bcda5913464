"""For a game's tests: play it with no line and no database. The names below are public."""

from door.kit.checks import GameMistake
from door.kit.testing.random_keys import RandomKeys, check_random_keys
from door.kit.testing.rehearsal import NOON, Rehearsal, SharedTable, as_stored, key_names, standing

__all__ = [
    "NOON",
    "GameMistake",
    "RandomKeys",
    "Rehearsal",
    "SharedTable",
    "as_stored",
    "check_random_keys",
    "key_names",
    "standing",
]
