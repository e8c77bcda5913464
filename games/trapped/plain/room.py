"""The room by ear."""

from door import kit
from games.trapped import wording
from games.trapped.plain import describing, level
from games.trapped.room.offer import near_par
from games.trapped.room.play import RoomPlay

_PRACTICE_COMMANDS = ("hint: the next few moves.", "solution: a shortest way out, from the start.")
_KEYS = {"restart": "r", "quit": "q", "q": "q", "hint": "h", "h": "h"}


def narrate(play: RoomPlay) -> kit.Narration:
    par = play.level.par
    about = f"Par {par}. Two lanterns for {near_par(par)} moves."
    status = [f"{about} {describing.size(play.level.start)}", *level.status(play.controls)]
    if play.recorded:
        return kit.Narration(play.reply, status, "Press Enter", ["Enter: go on."])
    if play.asking:
        answers = ["yes: leave the room.", "no: stay."]
        return kit.Narration(play.reply, [*status, play.controls.note], "Yes or no", answers)
    if play.escaped:
        choices = ["finish: keep this result.", "restart: try for a shorter way."]
        return kit.Narration(play.reply, status, "Finish or restart", choices)
    extra = _PRACTICE_COMMANDS if play.practice else ()
    commands = [*level.COMMANDS, *extra, "quit (q): leave the room."]
    return kit.Narration(play.reply, status, "Move", commands)


def obey(play: RoomPlay, text: str) -> list[str]:
    text = level.tidy(text)
    if play.asking:
        play.press("y" if text in ("y", "yes") else "n")
    elif play.recorded or (play.escaped and text == "finish"):
        play.press("enter")
    elif text in _KEYS:
        play.press(_KEYS[text])
        return [play.controls.note] if _KEYS[text] == "h" else []
    elif text == "solution" and play.practice:
        return [f"From the start: {wording.directions(play.level.start, play.level.solution)}."]
    elif play.escaped:
        return ["Type finish or restart."]
    else:
        return level.obey(play.controls, text, play.press)
    return []
