"""Makes a level from a seed, by furnishing empty rooms and keeping the best that the solver proves.

Objects go in one at a time, each where it lets the player reach more of the room. The door then
goes where only all of them together lead. Work is counted in positions searched, never in time,
so a seed gives the same level on every machine.
"""

from itertools import groupby, pairwise

from msgspec import Struct

from door import kit
from games.trapped import rules
from games.trapped.room import criteria, finishing
from games.trapped.room.terrain import Spot, Terrain
from games.trapped.rules import AIR, METAL, WALL, Move
from games.trapped.solver import explore

MOST_WORK = 4_000_000
# After this much work, a level of this merit will do.
_STANDARDS = ((0, 95), (200_000, 82), (400_000, 68), (700_000, 1), (MOST_WORK, 0))
_WORK_ON_FIRST_CAST = 250_000
_SEARCH_LIMIT = 9000
_BEST_PAR = 42  # about two minutes, with some false starts
_DRAWING_WORK = 60  # what drawing a room costs, in positions
_TRIES = (8, 5, 2, 2)  # places tried for the first object, the second and so on
_CASTS = ("BPB", "PPB", "PBP", "BBP", "PBB", "BPP", "PBPB", "BoB", "oBo", "BBo", "oBoB", "PoP",
          "PBo", "BPo", "oPB", "PBoo", "POB", "POo", "PPo", "PPO", "BOo", "BBO")  # fmt: skip


class Puzzle(Struct, frozen=True):
    rows: list[str]
    solution: str  # a shortest one


# For a seed that finds nothing in MOST_WORK, which none has been seen to do.
RESERVE = Puzzle(
    [
        "==================",
        "====..........====",
        "==...............=",
        "=...............D=",
        "=...........======",
        "=.......P...======",
        "=......===^=======",
        "=>..Po.===========",
        "==================",
    ],
    ">>^>><v<^<>*>*>^^*>*>^v>^>>>>",
)


def generate(seed: int) -> Puzzle:
    return Generator(seed).run()


class Generator:
    def __init__(self, seed: int) -> None:
        self._chance = kit.Random(seed)
        self.work = 0
        self._best, self._merit = RESERVE, 0

    def run(self) -> Puzzle:
        # Chosen once, or the objects that most easily make a level would make them all.
        cast = self._chance.choice(_CASTS)
        while not any(self.work >= work and self._merit >= merit for work, merit in _STANDARDS):
            self._furnish(cast if self.work < _WORK_ON_FIRST_CAST else self._chance.choice(_CASTS))
        if self._chance.random() < 0.6:
            return Puzzle(finishing.faced_with_brick(self._best.rows), self._best.solution)
        return self._best

    def _furnish(self, cast: str) -> None:
        chance = self._chance
        terrain = Terrain(chance, bombs=not rules.BOMBS.isdisjoint(cast))
        self.work += _DRAWING_WORK
        floor = terrain.floor()
        rows = criteria.with_tile(terrain.rows(), [chance.choice(floor)], chance.choice("<>"))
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
            if len(set(cast[: len(placed) + 1])) > 1:
                self._place_door(furnished, floor, placed, gained)
            if not whole:
                return
            rows, reach = furnished, wider
            placed.append(spot)

    def _reach(self, rows: list[str], floor: list[Spot]) -> tuple[dict[Spot, str], bool]:
        """A shortest way to each place on the floor that was reached, and whether that is all."""
        start = rules.from_map(rows)
        routes, whole = explore(start, _SEARCH_LIMIT)
        self.work += len(routes)
        first = {position.player: route for position, route in reversed(routes.items())}
        places = {spot: start.place(*spot) for spot in floor}
        return {spot: first[place] for spot, place in places.items() if place in first}, whole

    def _place_door(
        self, rows: list[str], floor: list[Spot], earlier: list[Spot], doors: dict[Spot, str]
    ) -> None:
        merits = {
            (x, y): merit
            for (x, y), route in doors.items()
            if rows[y][x] == AIR
            and len(route) in criteria.PARS
            and (merit := _merit(rows, route, (x, y))) > self._merit
        }
        for spot in earlier:
            if merits:
                without, whole = self._reach(criteria.with_tile(rows, [spot], AIR), floor)
                merits = {door: merits[door] for door in merits if whole and door not in without}
        if merits:
            door = max(merits, key=merits.__getitem__)
            self._consider(finishing.with_door(rows, doors[door], door), door)

    def _consider(self, rows: list[str], door: Spot) -> None:
        """Finishing changed the map, so everything is proved again."""
        solution = self._solve(rows)
        if not solution or len(solution) not in criteria.PARS:
            return
        merit = max(1, _merit(rows, solution, door) - 2 * finishing.idle_floor(rows, solution))
        if merit <= self._merit or criteria.heads_for_door(rules.from_map(rows), solution):
            return
        if any(self._solve(fewer) != "" for fewer in criteria.each_object_removed(rows)):
            return
        if not criteria.greedy_walk_escapes(rules.from_map(rows)):
            self._best, self._merit = Puzzle(finishing.cropped(rows), solution), merit

    def _solve(self, rows: list[str]) -> str | None:
        """A shortest solution, "" if there is none, or None if the search cannot tell."""
        routes, whole = explore(rules.from_map(rows), _SEARCH_LIMIT)
        self.work += len(routes)
        solutions = (route for position, route in routes.items() if position.escaped)
        return next(solutions, "" if whole else None)


def _merit(rows: list[str], route: str, door: Spot) -> int:
    """Many kinds of deed and changes of mind are good. Trudging and repeating oneself are not."""
    course = rules.course(rules.from_map(rows), route)
    deeds = [
        (move, before.load, before.tiles[before.player + before.facing], before.facing)
        for move, before in zip(route, course, strict=False)
        if move in (Move.LIFT, Move.ACT)
    ]
    turns = sum(before.facing != now.facing for before, now in pairwise(course))
    objects = sum(tile in rules.LOOSE for row in rows for tile in row)
    span = len({position.locate(position.player)[0] for position in course})
    x, y = door
    in_a_corner = rows[y][x - 1] in (WALL, METAL) or rows[y][x + 1] in (WALL, METAL)
    variety = 4 * len(set(deeds)) + min(len(list(groupby(deeds))), 10) + min(turns, 8)
    return variety + 10 * objects + 2 * span + 10 * in_a_corner - abs(len(route) - _BEST_PAR) // 2
