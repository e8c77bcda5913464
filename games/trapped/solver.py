"""Breadth-first search for a shortest way to the door."""

from collections import deque
from collections.abc import Callable

from games.trapped.rules import Move, Position, after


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
