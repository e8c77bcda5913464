"""The built-in levels: their solutions, their pars, and that each rule matters to one of them."""

import pytest
from msgspec.structs import replace

from games.trapped import packs, rules
from games.trapped.attempt import VIEW_COLUMNS, VIEW_ROWS
from games.trapped.content import built_in_levels
from games.trapped.rules import AIR, BOMBS, DOOR, LADDER, LOOSE, SOLID, SPIKES, Move, after
from games.trapped.solver import shortest_solution

LEVELS = built_in_levels()
LIMIT = 200_000
WALKS = {Move.WALK_LEFT: -1, Move.WALK_RIGHT: 1}


def test_there_are_24_and_several_exceed_the_screen():
    assert len(LEVELS) == 24
    packs.check_unique(list(LEVELS), [])
    starts = [level.start for level in LEVELS]
    assert sum(start.width > VIEW_COLUMNS or start.height > VIEW_ROWS for start in starts) >= 4


@pytest.mark.parametrize("level", LEVELS, ids=lambda level: level.name)
def test_the_solution_works_and_none_is_shorter(level):
    assert packs.solution_fault(level) == ""
    assert len(shortest_solution(level.start, LIMIT)) == level.par


class Step:
    """A move that changed something, and what stood round the player before it."""

    def __init__(self, before, move, reached):
        self.before, self.move, self.reached = before, move, reached
        self.ahead, self.past = self.tile(1, 0), self.tile(2, 0)
        self.acts = move is Move.ACT
        self.blasts = self.acts and self.ahead in BOMBS
        self.lifted = "" if before.load else reached.load
        self.hanging = self.tile(0, 0) == LADDER and self.tile(0, -1) not in SOLID

    def tile(self, ahead, up):
        before = self.before
        return before.tiles[before.player + ahead * before.facing - up * before.stride]

    def lands_something_on(self, tile):
        old, new = self.before.tiles, self.reached.tiles
        return old != new and any(
            was == AIR and now in LOOSE and below == tile
            for was, now, below in zip(old, new, new[self.before.stride :], strict=False)
        )


# A thing the player can do, and a level that cannot be solved without it.
ABILITIES = {
    "climb": (1, lambda s: s.move is Move.CLIMB),
    "fall far": (11, lambda s: s.reached.player - s.before.player > 5 * s.before.stride),
    "lift a block": (2, lambda s: s.lifted == rules.BLOCK),
    "lift a dark bomb": (8, lambda s: s.lifted == rules.DARK_BOMB),
    "lift a light bomb": (12, lambda s: s.lifted == rules.LIGHT_BOMB),
    "set down on top": (7, lambda s: s.move is Move.LIFT and s.before.load and s.ahead != AIR),
    "turn on the spot": (7, lambda s: s.move in (Move.TURN_LEFT, Move.TURN_RIGHT)),
    "stand on a bomb": (8, lambda s: s.tile(0, -1) in BOMBS),
    "rest a thing on spikes": (5, lambda s: s.lands_something_on(SPIKES)),
    "rest a thing on a ladder": (13, lambda s: s.lands_something_on(LADDER)),
    "rest a thing on the door": (10, lambda s: s.lands_something_on(DOOR)),
    "push": (9, lambda s: s.acts and not s.blasts),
    "push from under a pile": (10, lambda s: s.acts and s.tile(1, 1) in LOOSE),
    "set off a dark bomb": (8, lambda s: s.blasts and s.ahead == rules.DARK_BOMB),
    "set off a light bomb": (12, lambda s: s.blasts and s.ahead == rules.LIGHT_BOMB),
    "destroy a light bomb": (17, lambda s: s.blasts and s.past == rules.LIGHT_BOMB),
    "blast spikes": (15, lambda s: s.blasts and s.past == SPIKES),
    "blast a rung": (19, lambda s: s.blasts and s.past == LADDER),
    "blast from under a pile": (12, lambda s: s.blasts and s.tile(2, 1) in LOOSE),
    "spend a bomb under a pile": (15, lambda s: s.blasts and s.tile(1, 1) in LOOSE),
    "act while carrying": (16, lambda s: s.acts and s.before.load),
    "act on a ladder": (13, lambda s: s.acts and s.hanging),
    "go up a ladder": (6, lambda s: s.move is Move.LADDER_UP),
    "go down a ladder": (6, lambda s: s.move is Move.LADDER_DOWN),
    "walk off a ladder": (
        13,
        lambda s: s.hanging and s.move in WALKS and s.reached.player != s.before.player,
    ),
    "lift on a ladder": (14, lambda s: s.hanging and s.lifted),
    "step up from the top rung": (
        6,
        lambda s: s.hanging and s.move is Move.CLIMB and s.tile(0, 1) != LADDER,
    ),
}


@pytest.mark.parametrize("ability", ABILITIES)
def test_a_level_cannot_be_solved_without(ability):
    number, uses_it = ABILITIES[ability]

    def without(position, move):
        reached = after(position, move)
        banned = reached != position and uses_it(Step(position, move, reached))
        return position if banned else reached

    assert shortest_solution(LEVELS[number - 1].start, LIMIT, without) is None


def as_if(old, new):
    """Rules in which one tile inside the map behaves as another."""

    def relaxed(position, move):
        tiles = position.tiles
        for y in range(1, position.height - 1):
            left, right = position.place(1, y), position.place(position.width - 1, y)
            tiles = tiles[:left] + tiles[left:right].replace(old, new) + tiles[right:]
        return after(replace(position, tiles=tiles), move)

    return relaxed


def weightless_in(*moves):
    def relaxed(position, move):
        if move not in moves:
            return after(position, move)
        return replace(after(replace(position, load=""), move), load=position.load)

    return relaxed


def climbing_two(position, move):
    top = position.player + position.facing - 2 * position.stride
    two_high = position.tiles[top] == AIR and position.tiles[top + position.stride] in SOLID
    if move is Move.CLIMB and two_high:
        return replace(position, player=top)
    return after(position, move)


def catching_ladders(position, move):
    reached = after(position, move)
    if move in WALKS and not position.load:
        for place in range(position.player + WALKS[move], reached.player, position.stride):
            if position.tiles[place] == LADDER and reached.player != position.player:
                return replace(reached, player=place)
    return reached


def lifting_under_a_roof(position, move):
    tiles, ahead = position.tiles, position.player + position.facing
    roofed = tiles[ahead - position.stride] in (rules.WALL, rules.METAL)
    if move is Move.LIFT and not position.load and tiles[ahead] in rules.LIFTABLE and roofed:
        return replace(position, tiles=tiles[:ahead] + AIR + tiles[ahead + 1 :], load=tiles[ahead])
    return after(position, move)


# A thing the rules forbid, and a level whose par it would break.
LIMITS = {
    "climbing two tiles": (2, climbing_two),
    "a load that needs no room": (4, weightless_in(*WALKS, Move.CLIMB)),
    "harmless spikes": (5, as_if(SPIKES, AIR)),
    "metal that breaks": (17, as_if(rules.METAL, rules.WALL)),
    "push blocks that lift": (9, as_if(rules.PUSH_BLOCK, rules.BLOCK)),
    "ladders with a load": (23, weightless_in(Move.LADDER_UP, Move.LADDER_DOWN)),
    "catching a ladder": (18, catching_ladders),
    "lifting under a roof": (17, lifting_under_a_roof),
}


@pytest.mark.parametrize("licence", LIMITS)
def test_a_level_would_have_a_shortcut_given(licence):
    number, relaxed = LIMITS[licence]
    level = LEVELS[number - 1]
    assert len(shortest_solution(level.start, LIMIT, relaxed)) < level.par
