"""The codes that move a terminal's cursor. On a slow line the shortest is worth looking for."""

Point = tuple[int, int]  # a column and a row of the terminal, counted from 0


def forward(cells: int) -> bytes:
    return b"\x1b[%dC" % cells if cells > 1 else b"\x1b[C" * cells


def shortest_move(start: Point | None, end: Point, empty: int = 0) -> bytes:
    """`start` is None if it is not known. Spaces may cross the `empty` cells just before `end`."""
    x, y = end

    def across(cells: int) -> bytes:
        return min(forward(cells), b" " * cells, key=len) if cells <= empty else forward(cells)

    to_row = b"\x1b[%dH" % (y + 1) if y else b"\x1b[H"
    ways = [b"\x1b[%d;%dH" % (y + 1, x + 1), to_row + across(x)]
    if start and start[1] < y:
        ways.append(b"\r\n" * (y - start[1]) + across(x))
    if start and start[1] == y and start[0] <= x:
        ways.append(across(x - start[0]))
    return min(ways, key=len)
