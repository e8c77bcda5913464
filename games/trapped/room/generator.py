"""Makes a level for a day, by furnishing empty rooms and keeping the best that the solver proves.

Objects go in one at a time, each where it lets the player reach more of the room. The door then
goes where only all of them together lead. Work is counted in positions searched, never in time,
so a seed gives the same level on every machine.
"""

from itertools import groupby, pairwise

from msgspec import Struct
from msgspec.structs import replace

from door import kit
from games.trapped import rules
from games.trapped.room import criteria, finishing, joining
from games.trapped.room.recipes import Recipe, chambers_for
from games.trapped.room.terrain import Spot, Terrain
from games.trapped.rules import AIR, METAL, WALL, Move
from games.trapped.solver import explore

_SEARCH_LIMIT = 9000
_WORK_ON_FIRST_CAST = 120_000  # after this much work, other sets of objects are tried
_PATIENCE = 900_000  # after this much work with no level, a plainer one will do
_DRAWING_WORK = 60  # what drawing a room costs, in positions
_TRIES = (8, 5, 2)  # places tried for the first object, the second and the third
_BRICK_FACED = 0.6  # the share of levels


class Puzzle(Struct, frozen=True):
    rows: list[str]
    solution: str  # a shortest one
    halves: tuple["Puzzle", ...] = ()  # a level with two chambers has each here, as it was proved


def generate(day: kit.Day) -> Puzzle:
    chance, puzzle = kit.Random(day.seed), None
    first, *rest = chambers_for(day)
    while puzzle is None:
        puzzle = _Generator(chance, first).run()
        if rest:
            puzzle = _joined(puzzle, _Generator(chance, rest[0]).run())
    if chance.random() < _BRICK_FACED:
        return replace(puzzle, rows=finishing.faced_with_brick(puzzle.rows))
    return puzzle


def _joined(first: Puzzle, second: Puzzle) -> Puzzle | None:
    """Join two chambers. The tunnel gives each more floor, so everything is proved again."""
    rows, maps = joining.joined(first.rows, second.rows)
    halves = []
    for half in maps:
        solution = _solve(half)[0]
        if not solution or not _is_a_puzzle(half, solution)[0]:
            return None
        halves.append(Puzzle(half, solution))
    return Puzzle(rows, "".join(half.solution for half in halves), tuple(halves))


def _solve(rows: list[str]) -> tuple[str | None, int]:
    """Search for a shortest solution, and return it with the work done.

    The solution is "" if there is none, and None if the search could not tell.
    """
    routes, whole = explore(rules.from_map(rows), _SEARCH_LIMIT)
    solutions = (route for position, route in routes.items() if position.escaped)
    return next(solutions, "" if whole else None), len(routes)


def _is_a_puzzle(rows: list[str], solution: str) -> tuple[bool, int]:
    """Whether a level needs every object and a step away from the door, and the work done."""
    start, work = rules.from_map(rows), 0
    if criteria.heads_for_door(start, solution):
        return False, work
    for fewer in criteria.each_object_removed(rows):
        way_out, searched = _solve(fewer)
        work += searched
        if way_out != "":
            return False, work
    return not criteria.greedy_walk_escapes(start), work


class _Generator:
    """Tries one chamber after another, and keeps the best."""

    def __init__(self, chance: kit.Random, recipe: Recipe) -> None:
        self._chance, self._recipe = chance, recipe
        self._work = 0
        self._best: Puzzle | None = None
        self._merit = 0

    def run(self) -> Puzzle:
        # The objects are chosen once. Otherwise those that most easily make a level would win.
        cast = self._chance.choice(self._recipe.casts)
        while self._best is None or self._work < self._recipe.work:
            if self._work > _WORK_ON_FIRST_CAST:
                cast = self._chance.choice(self._recipe.casts)
            if self._work > _PATIENCE:
                self._recipe = self._recipe.eased()
            self._furnish(cast)
        return self._best

    def _furnish(self, cast: str) -> None:
        """Draw a room, and put the objects in one by one, trying a door after each."""
        chance = self._chance
        terrain = Terrain(chance, bombs=not rules.BOMBS.isdisjoint(cast))
        self._work += _DRAWING_WORK
        floor = terrain.floor()
        rows, starts = terrain.rows(), floor
        if self._recipe.tunnel_at == "start":
            starts = [spot for spot in floor if joining.is_at_an_outer_wall(rows, spot)]
        if not starts:
            return
        rows = criteria.with_tile(rows, [chance.choice(starts)], chance.choice("<>"))
        reach, _ = self._reach(rows, floor)
        placed: list[Spot] = []
        for thing, tries in zip(cast, _TRIES, strict=False):
            free = [(x, y) for x, y in reach if rows[y][x] == AIR]
            if len(free) < 4 or len(floor) - len(reach) < 2:
                return
            for spot in chance.sample(free, min(tries, len(free))):
                furnished = criteria.with_tile(rows, [spot], thing)
                wider, whole = self._reach(furnished, floor)
                if gained := {spot: wider[spot] for spot in wider if spot not in reach}:
                    break
            else:
                return
            if len(placed) + 1 >= self._recipe.fewest:
                self._place_door(furnished, floor, placed, gained)
            if not whole:
                return
            rows, reach = furnished, wider
            placed.append(spot)

    def _reach(self, rows: list[str], floor: list[Spot]) -> tuple[dict[Spot, str], bool]:
        """A shortest way to each place on the floor that was reached, and whether that is all."""
        start = rules.from_map(rows)
        routes, whole = explore(start, _SEARCH_LIMIT)
        self._work += len(routes)
        first = {position.player: route for position, route in reversed(routes.items())}
        places = {spot: start.place(*spot) for spot in floor}
        return {spot: first[place] for spot, place in places.items() if place in first}, whole

    def _place_door(
        self, rows: list[str], floor: list[Spot], earlier: list[Spot], doors: dict[Spot, str]
    ) -> None:
        """Try the best of these doors that cannot be reached without each earlier object."""
        merits = {
            (x, y): merit
            for (x, y), route in doors.items()
            if rows[y][x] == AIR
            and self._suits(route)
            and (merit := _merit(rows, route, (x, y))) > self._merit
        }
        for spot in earlier:
            if merits:
                without, whole = self._reach(criteria.with_tile(rows, [spot], AIR), floor)
                merits = {door: merits[door] for door in merits if whole and door not in without}
        if merits:
            door = max(merits, key=merits.__getitem__)
            self._consider(finishing.with_door(rows, doors[door], door), door)

    def _suits(self, route: str) -> bool:
        deeds = route.count(Move.LIFT) + route.count(Move.ACT)
        return len(route) in self._recipe.pars and deeds >= self._recipe.fewest_deeds

    def _consider(self, rows: list[str], door: Spot) -> None:
        """Keep a finished map if it is the best so far. Finishing changed it, so prove it again."""
        if self._recipe.tunnel_at == "door" and not joining.is_at_an_outer_wall(rows, door):
            return
        solution, work = _solve(rows)
        self._work += work
        if not solution or not self._suits(solution):
            return
        merit = max(1, _merit(rows, solution, door) - 2 * finishing.idle_floor(rows, solution))
        if merit <= self._merit:
            return
        is_a_puzzle, work = _is_a_puzzle(rows, solution)
        self._work += work
        if is_a_puzzle and joining.objects_in(rows) >= self._recipe.fewest:
            self._best, self._merit = Puzzle(finishing.cropped(rows), solution), merit


def _merit(rows: list[str], route: str, door: Spot) -> int:
    """Many kinds of deed and changes of mind are good. Trudging and repeating oneself are not."""
    course = rules.course(rules.from_map(rows), route)
    deeds = [
        (move, before.load, before.tiles[before.player + before.facing], before.facing)
        for move, before in zip(route, course, strict=False)
        if move in (Move.LIFT, Move.ACT)
    ]
    turns = sum(before.facing != now.facing for before, now in pairwise(course))
    span = len({position.locate(position.player)[0] for position in course})
    x, y = door
    in_a_corner = rows[y][x - 1] in (WALL, METAL) or rows[y][x + 1] in (WALL, METAL)
    variety = 4 * len(set(deeds)) + min(len(list(groupby(deeds))), 10) + min(turns, 8)
    merit = variety + 10 * joining.objects_in(rows) + 2 * span
    return merit + 10 if in_a_corner else merit
