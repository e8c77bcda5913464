"""The legend under a room's map, which says what each of its tiles is."""

from msgspec import Struct

from door import kit
from games.trapped import rules, tiles
from games.trapped.rules import Position


class _Entry(Struct, frozen=True):
    name: str
    use: str  # in a word or two
    sentence: str
    sprite_row: int = 0  # which of the tile's two rows to show, when only one fits


_ENTRIES = {
    rules.BLOCK: _Entry("Block", "lift", "A block can be lifted, carried and stood on."),
    rules.PUSH_BLOCK: _Entry("Push", "Space", "A push block can be pushed, but not lifted."),
    rules.DARK_BOMB: _Entry("Bomb", "Space", "A dark bomb clears the tile past it, once."),
    rules.LIGHT_BOMB: _Entry("Bomb∞", "Space", "A light bomb blasts again and again.", 1),
    rules.LADDER: _Entry("Ladder", "W, S", "A ladder needs empty hands."),
    rules.SPIKES: _Entry("Spike", "fatal", "Spikes are fatal."),
    rules.DOOR: _Entry("Door", "exit", "The door is the way out.", 1),
    rules.WALL: _Entry("Brick", "breaks", "Brick is a wall that a blast clears."),
    rules.METAL: _Entry("Metal", "holds", "Metal is a wall that survives a blast.", 1),
}


def _used(level: Position) -> list[str]:
    drawn = "".join(level.map_rows())
    return [tile for tile in _ENTRIES if tile in drawn]


def sentences(level: Position) -> list[str]:
    return [_ENTRIES[tile].sentence for tile in _used(level)]


def rows(level: Position, narrow: bool) -> list[kit.Row]:
    """Two rows: whole tiles side by side if they fit, or else half of each, with its name."""
    used, cells = _used(level), kit.NARROW if narrow else kit.WIDTH
    has_bombs = not rules.BOMBS.isdisjoint(used)
    whole = [_whole(tile, has_bombs) for tile in used]
    lines = [kit.blank(2).join(line) for line in zip(*whole, strict=True)]
    if narrow or kit.width(lines[0]) > cells:
        entries = [_halved(tile, narrow) for tile in used]
        half, gap = (len(entries) + 1) // 2, kit.blank(1 if narrow else 4)
        lines = [gap.join(entries[:half]), gap.join(entries[half:])]
    return [kit.centre(line, cells) for line in lines]


def _whole(tile: str, has_bombs: bool) -> tuple[kit.Row, kit.Row]:
    name, use = _ENTRIES[tile].name, _ENTRIES[tile].use
    if tile in (rules.WALL, rules.METAL) and not has_bombs:
        use = "wall"
    (top, bottom), room = tiles.strip(tile), max(len(name), len(use))
    return top + kit.ink(f" {name:{room}}", kit.WHITE), bottom + kit.ink(f" {use:{room}}")


def _halved(tile: str, narrow: bool) -> kit.Row:
    entry = _ENTRIES[tile]
    return tiles.strip(tile, narrow)[entry.sprite_row] + kit.ink(f" {entry.name}", kit.WHITE)
