"""The pages around the field: the questions, the briefing, the banners and the endings."""

from functools import cache

from door import kit
from door.kit import Page, Row, centre, ink, marked
from games.heartbreaker import art, field
from games.heartbreaker.rules import LAST_LEVEL, LEVELS, SECONDS_FOR_RESISTANCE, Ending, Level

PALETTE = kit.Palette(kit.MAGENTA, kit.PINK, kit.YELLOW)
HALL_TITLES = {Ending.FAME: "Hall of Fame", Ending.MAIDS: "Old Maids", Ending.WEDDING: "Wedding"}
NAME_LENGTH = 24
FIELD_KEYS = "[F1/Up] Jump  [F2/Space] Shoot  [F3/Left] [F4/Right] Step  [Q] Give up"
LEAVING_KEYS = "[Esc] again to give up; any other key plays on"

_NAME_PROMPT = ink(" " * 14 + "Your name (Last, First): ", kit.WHITE)
_VERDICTS = {
    Ending.FAME: ("NOT A HEART LEFT WHOLE", "{} broke the last heart and walked away single."),
    Ending.MAIDS: ("TIME IS UP", "{} waited too long, and took up knitting."),
    Ending.WEDDING: ("CUPID GOT YOU", "{} could resist no longer. Ring the bells!"),
}


def name_page(name: kit.TextField, untouched: bool) -> Page:
    colour = kit.BLACK | kit.on(kit.GREY) if untouched else kit.WHITE | kit.on(kit.MAGENTA)
    rows = [
        *art.title_frame(0)[:14],
        b"",
        centre(ink("Cupid is taking names.", kit.PINK)),
        b"",
        _NAME_PROMPT + name.draw(NAME_LENGTH + 1, colour),
        b"",
        centre(ink("The halls show it beside your handle. Any name will do.")),
    ]
    cursor = kit.width(_NAME_PROMPT) + name.column(NAME_LENGTH + 1), 17
    return Page(rows, "[Enter] Take this name, or type another  [Esc] Back", cursor=cursor)


def title_page(frame: int) -> Page:
    return Page(art.title_frame(frame), "[Any key] Skip")


def question_page(name: str, answers: list[str], default: str) -> Page:
    """The questions answered so far, and the next."""
    questions = (
        ("Do you want sound?", "[Y] Yes  [N] No"),
        ("Start on which level?", f"[1] to [{LAST_LEVEL}]"),
        ("See the three halls first?", "[Y] Yes  [N] No"),
    )
    rows = [*art.title_picture(), b"", centre(ink(f"Hello, {_first_name(name)}.", kit.PINK))]
    for (question, _), answer in zip(questions, answers, strict=False):
        rows += [b"", ink(f"{question:>42}  ") + ink(answer, kit.LIGHT_CYAN)]
    question, choices = questions[len(answers)]
    rows += [b"", ink(f"{question:>42}  ", kit.WHITE) + marked(choices)]
    return Page(rows, f"{choices}  [Enter] {default}  [Q] Back")


@cache
def briefing_page(number: int) -> Page:
    figures = LEVELS[number]
    legend = (
        (field.PLAYER, kit.LIGHT_CYAN, "You walk the bridge, and wrap around at both ends."),
        (field.HEART, kit.LIGHT_RED, "Break every heart in time. They jump about."),
        ((field.ARROW,), kit.YELLOW, "Cupid's arrows rise. Each hit costs one resistance."),
    )
    rows = [ink(" ") + kit.heading("Stay single", PALETTE, 77)]
    for sprite, colour, meaning in legend:
        lines = [kit.blank(7) + centre(ink(line, colour), 7) for line in sprite]
        lines[(len(lines) - 1) // 2] += ink("  " + meaning)
        rows += [*lines, b""]
    rows += [
        ink(" ") + kit.heading("Keys", PALETTE, 77),
        marked("       Jump anywhere   Shoot down      Step left       Step right", kit.WHITE),
        marked("       [F1] [Up]       [F2] [Space]    [F3] [Left]     [F4] [Right]"),
        marked("       [1]  [I]        [2]  [K]        [3]  [J]        [4]  [L]"),
        b"",
        ink(" ") + kit.heading("How it ends", PALETTE, 77),
        ink(f"       Clear level {LAST_LEVEL}".ljust(32)) + ink("The Hall of Fame", kit.WHITE),
        ink("       Run out of time".ljust(32)) + ink("The Old Maids", kit.WHITE),
        ink("       Run out of resistance".ljust(32)) + ink("Your Wedding", kit.WHITE),
        b"",
        centre(
            ink(
                f"Level {number}: {figures.hearts} hearts, {figures.seconds} seconds,"
                f" {figures.arrows} arrows in the air, resistance {figures.resistance}",
                kit.PINK,
            )
        ),
    ]
    return Page(rows, "[Enter] Start  [Q] Back", "Instructions")


def ready_banner(number: int, seconds: int) -> Row:
    return _banner(f"LEVEL {number} STARTS IN {seconds}")


def outcome_banner(level: Level) -> Row:
    if level.ending:
        return _banner(_VERDICTS[level.ending][0])
    bonus = SECONDS_FOR_RESISTANCE * level.resistance
    return _banner(f"LEVEL {level.number} CLEARED: {bonus} EXTRA SECONDS")


def _banner(text: str) -> Row:
    return ink(f"  ♥  {text}  ♥  ", kit.WHITE | kit.on(kit.RED))


def ending_page(
    ending: Ending, level: Level, score: int, points: int, name: str, again: bool
) -> Page:
    rows = [
        *art.ending_picture(ending),
        centre(ink(_VERDICTS[ending][1].format(_first_name(name)), kit.WHITE)),
        centre(ink(f"{HALL_TITLES[ending]} score: ", kit.PINK) + ink(str(points), kit.YELLOW)),
        b"",
        field.status(level, score),
        *field.miniature(level),
    ]
    keys = f"[Enter] See the hall  {'[P] Play again  ' if again else ''}[Q] Back"
    return Page(rows, keys, HALL_TITLES[ending])


def _first_name(name: str) -> str:
    """`First` from `Last, First`. A name in any other form is used whole."""
    return name.partition(",")[2].strip() or name
