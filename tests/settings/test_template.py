from pathlib import Path

from door.catalog import installed_games
from door.settings import read_settings
from door.settings.sections import Sections
from door.settings.template import template

SHIPPED = Path(__file__).parents[2] / "sysop.toml"


def test_the_shipped_file_is_what_init_writes():
    assert SHIPPED.read_text() == template(installed_games()), "write it again with `trapdoor init`"


def test_the_shipped_file_reads_as_the_defaults():
    games = installed_games()
    shipped, defaults = read_settings(SHIPPED, games), read_settings(None)
    for section in set(Sections.__struct_fields__) - {"games"}:
        assert getattr(shipped, section) == getattr(defaults, section)
    assert shipped.game_options == {name: defaults.options(game) for name, game in games.items()}
