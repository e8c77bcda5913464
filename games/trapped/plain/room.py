"""The room in plain text, for a caller who hears it."""

from door import kit
from games.trapped.plain import describing, level
from games.trapped.room import legend
from games.trapped.room.offer import near_par
from games.trapped.room.visit import Visit

_PRACTICE_COMMANDS = ("hint: the next few moves.", "solution: a shortest way out, step by step.")
_ANSWERS = ("put down: leave it until later today.", "yes: end your try.", "no: stay.")
_KEYS = {"restart": "r", "quit": "q", "q": "q", "hint": "h", "h": "h"}
_PUT_DOWN = ("put down", "p", "later")


def narrate(play: Visit) -> kit.Narration:
    if play.learning:
        status = ["First, a short lesson. These moves do not count.", play.coaching(by_ear=True)]
        prompt = "Press Enter" if play.escaped else "Move, or skip"
        return kit.Narration(
            play.reply, status, prompt, ["skip: go to the level.", *level.COMMANDS]
        )
    if play.walkthrough:
        status = [f"{play.walkthrough.label}. {play.controls.note}"]
        return kit.Narration(play.reply, status, "Next", kit.Walkthrough.COMMANDS)
    par, start = play.level.par, play.level.start
    about = f"Par {par}. Two lanterns for {near_par(par)} moves. {describing.size(start)}"
    status = [about, " ".join(legend.sentences(start)), *level.status(play.controls)]
    if play.recorded:
        return kit.Narration(play.reply, status, "Press Enter", ["Enter: go on."])
    if play.asking:
        prompt = "Put down, yes to end your try, or no"
        return kit.Narration(play.reply, [*status, play.controls.note], prompt, _ANSWERS)
    if play.escaped:
        choices = ["finish: keep this result.", "restart: try for a shorter way."]
        return kit.Narration(play.reply, status, "Finish or restart", choices)
    extra = _PRACTICE_COMMANDS if play.practice else _ANSWERS[:1]
    commands = [*level.COMMANDS, *extra, "quit (q): leave the room."]
    return kit.Narration(play.reply, status, "Move", commands)


def obey(play: Visit, text: str) -> list[str]:
    text = level.tidy(text)
    if play.learning and (play.escaped or text == "skip"):
        play.press("enter")
    elif play.walkthrough:
        play.press(text)
    elif text == "solution" and play.practice:
        play.press("p")
    elif play.asking:
        play.press("p" if text in _PUT_DOWN else "y" if text in ("y", "yes") else "n")
    elif play.recorded or (play.escaped and text == "finish"):
        play.press("enter")
    elif text in _KEYS:
        play.press(_KEYS[text])
        return [play.controls.note] if _KEYS[text] == "h" and not play.learning else []
    elif play.escaped:
        return ["Type finish or restart."]
    elif text == "put down" and not (play.practice or play.learning):
        play.press("q")
        play.press("p")
    else:
        return level.obey(play.controls, text, play.press)
    return []
