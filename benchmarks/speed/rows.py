"""Rows of the table."""

Row = tuple[str, str, str, str, str]


def verdict(holds: bool) -> str:
    return "holds" if holds else "**misses**"


def ratio_row(figure: str, ours: float, baseline: float, limit: float, note: str = "") -> Row:
    """Times are in seconds."""
    result = f"{ours / baseline:.2f} times{note}: {verdict(ours <= limit * baseline)}"
    return figure, duration(ours), duration(baseline), f"{limit} times", result


def duration(seconds: float) -> str:
    return f"{seconds * 1e6:.0f} µs" if seconds < 0.001 else f"{seconds * 1000:.1f} ms"
