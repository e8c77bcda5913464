"""How to have the door write its bulletins where a board can show them."""

import json
from collections.abc import Callable
from pathlib import PurePath, PurePosixPath, PureWindowsPath

from door.sysop.set_ups.plan import Plan


def bulletin_steps(
    plan: Plan, usual_folder: str, step: str, showing: Callable[[PurePath], str] = str
) -> list[str]:
    """`step` is what to do on the board, and `showing` gives what to type there for one file."""
    if "--remote" in plan.flags:
        return []  # the league's server has the scores
    folder = (PureWindowsPath if plan.windows else PurePosixPath)(plan.bulletins or usual_folder)
    return [
        "",
        "To show the score and news bulletins, have these under [board] in sysop.toml:",
        f"  bulletins = {json.dumps(folder.as_posix(), ensure_ascii=False)}",
        '  bulletin_kinds = ["ans"]',
        step,
        *(f"  {showing(folder / name)}" for name in ("trapdoor.ans", "trapnews.ans")),
    ]
