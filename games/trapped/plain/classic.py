"""The classic game in plain text: its menus, and what it adds to a level's commands."""

from door import kit
from games.trapped import menus
from games.trapped.classic import Screen, Trapped
from games.trapped.plain import describing, level

_BACK = ("q", "quit", "back")
_LEVEL_KEYS = {"restart": "r", "hint": "h", "h": "h", "menu": "m", "m": "m"}
_LEVEL_COMMANDS = (
    "hint (h): the next few moves. It marks this solve.",
    "menu (m): the level's password.",
    "quit (q): go to the main menu. Your place is kept.",
)
_SOLVED_COMMANDS = ("next, or Enter alone: go on.", "restart: play it again.", "quit: main menu.")
_MENU_COMMANDS = ("1, 2 and so on: choose that line.", "back (q): leave this list.")


def narrate(play: Trapped) -> kit.Narration:
    stage, reply = play.stage, play.reply
    if play.screen is Screen.PASSWORD:
        advice = ["A wrong password starts at level 1. What you have solved stays solved."]
        return kit.Narration(
            reply, advice, "Password", ["Five letters, or Enter alone to go back."]
        )
    if play.screen is Screen.LEVEL_LIST:
        return kit.Narration(reply, _open_levels(play), "Level number", _MENU_COMMANDS)
    if play.screen is not Screen.LEVEL:
        about = f"Main menu. {menus.score(play.campaign)}."
        if play.screen is Screen.LEVEL_MENU:
            about = f"The password of {stage.label} is {stage.level.password}."
        items = [f"{number}. {item}." for number, item in enumerate(play.items, 1)]
        return kit.Narration(reply, [about, *items], "Choice", _MENU_COMMANDS)
    position = play.attempt.position
    about = f"{stage.heading}: {stage.level.name}. Par {stage.level.par}."
    status = [f"{about} {describing.size(position)}", *level.status(play.controls)]
    if position.escaped:
        return kit.Narration(reply, status, "Next, restart or quit", _SOLVED_COMMANDS)
    return kit.Narration(
        reply, status, "Move", [*level.COMMANDS, "tip: a word on this level.", *_LEVEL_COMMANDS]
    )


def obey(play: Trapped, text: str) -> list[str]:
    text = level.tidy(text)
    if play.screen is Screen.PASSWORD:
        return _password(play, text)
    if text in _BACK:
        play.press("q")
        return []
    return _in_level(play, text) if play.screen is Screen.LEVEL else _choose(play, text)


def _password(play: Trapped, text: str) -> list[str]:
    if not text:
        play.press("esc")
        return []
    play.try_password(text.upper())
    return _note(play)


def _choose(play: Trapped, text: str) -> list[str]:
    listing = play.screen is Screen.LEVEL_LIST
    count = len(play.stages if listing else play.items)
    if text not in map(str, range(1, count + 1)):
        return [f"Type a number from 1 to {count}, or back."]
    play.chosen = int(text) - 1
    if listing and play.chosen not in play.campaign.open_levels():
        return [f"{play.stages[play.chosen].heading} {menus.LOCKED}"]
    play.press("enter")
    return _note(play)


def _in_level(play: Trapped, text: str) -> list[str]:
    if text in _LEVEL_KEYS:
        play.press(_LEVEL_KEYS[text])
        return _note(play)
    if text == "tip":
        return [play.stage.level.hint or "This level has no tip."]
    if play.attempt.position.escaped and text in ("", "next"):
        play.press("enter")
        return []
    if play.attempt.position.escaped:
        return [level.UNKNOWN]
    return level.obey(play.controls, text, play.press)


def _note(play: Trapped) -> list[str]:
    in_play = play.screen is Screen.LEVEL and not play.attempt.position.escaped
    return [play.controls.note] if in_play and play.controls.note else []


def _open_levels(play: Trapped) -> list[str]:
    lines = []
    for index in sorted(play.campaign.open_levels()):
        stage, best = play.stages[index], play.campaign.best(index)
        hinted = " with a hint" if play.saved.only_with_hints(stage.level.key) else ""
        state = f"solved in {best}{hinted}" if best else "unsolved"
        lines.append(f"{index + 1}. {stage.level.name}, par {stage.level.par}, {state}.")
    return [f"{len(lines)} of {len(play.stages)} levels are open.", *lines]
