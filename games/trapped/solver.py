"""Breadth-first searches: for a shortest way to the door, and for all that lies near."""

from collections import deque
from collections.abc import Callable

from games.trapped.rules import DOOR, SPIKES, Move, Position, after, choices


class SearchTooLargeError(Exception):
    """The search reached its limit before it could answer either way."""


def shortest_solution(
    start: Position, limit: int, rules: Callable[[Position, Move], Position] = after
) -> str | None:
    """A shortest solution, or None if there is none, looking at up to `limit` positions."""
    moves = list(Move)
    routes = {start: ""}
    frontier = deque([start])
    while frontier:
        position = frontier.popleft()
        for move in moves:
            reached = rules(position, move)
            if reached in routes or reached.dead:
                continue
            routes[reached] = routes[position] + move
            if reached.escaped:
                return routes[reached]
            frontier.append(reached)
        if len(routes) > limit:
            raise SearchTooLargeError
    return None


def explore(start: Position, limit: int) -> tuple[dict[Position, str], bool]:
    """Find a shortest way to each live position near the start, nearest first.

    It stops at the end of the first depth that passes `limit` positions or holds the door. The
    second value says whether it found every position that can be reached.
    """
    routes, depth = {start: ""}, [start]
    escaped = False
    while depth and len(routes) <= limit and not escaped:
        deeper = []
        for position in depth:
            route = routes[position]
            for move, reached in choices(position):
                if reached not in routes and (tile := reached.tiles[reached.player]) != SPIKES:
                    routes[reached] = route + move
                    deeper.append(reached)
                    if tile == DOOR:
                        escaped = True
        depth = deeper
    return routes, not depth
