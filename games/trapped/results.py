"""What is made of a result: a sentence for its replay, and the badges that it earns."""

from door import kit


def describe(result: kit.Result) -> str:
    words = kit.capitalised(result.outcome)
    if result.tags and "moves" in result.figures:
        return f"{words} in {kit.counted(result.figures['moves'], 'move')}."
    return f"{words}, and did not get out." if words.startswith("Tried") else f"{words}."


def _badge(key: str, title: str, feat: str, figure: str, least: int) -> kit.Badge:
    return kit.Badge(
        key=key, title=title, feat=feat, earned=lambda done: done.figures.get(figure, 0) >= least
    )


# A solve's figures count the built-in levels solved without hints, and those in par.
BADGES = (
    _badge("doorman", "Doorman", "Solve 8 Trapped! levels without hints", "unaided", 8),
    _badge("escapologist", "Escapologist", "Solve all 24 levels without hints", "unaided", 24),
    _badge("light_footed", "Light-Footed", "Make par on 12 levels without hints", "on_par", 12),
    _badge(
        "clean_getaway", "Clean Getaway", "Make par in a room with no undo or restart", "clean", 1
    ),
)
