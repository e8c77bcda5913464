"""The pictures and tunes: the title, its animation and the three endings."""

from functools import cache

from door import kit
from door.kit import Row, Sketch
from games.heartbreaker.rules import Ending

PALETTE = kit.Palette(kit.MAGENTA, kit.PINK, kit.YELLOW)
CUPID = """
    ......yYYy...y...
    WW...yYYYYy..wy..
    WWW..yYRRbR..w.y.
    wWWW..RRRRR..w.y.
    .wWWW..RRR...w.y.
    ..wWWRRRRRRRRRRy.
    ....wRRRR....w.y.
    .....WWWW....w.y.
    ..RRRWWWW....wy..
    .RR...RR.....y...
    .....RR..........
"""
CLOUD = """
    ...wwww...wwwww.....
    .wwWWWWwwwWWWWWwww..
    wwwwwwwwwwwwwwwwwwww
"""
_HEART = """
    ..RRRRR...RRRRR..
    .RRRRRRR.RRRRRRr.
    RRWWRRRRRRRRRRRRr
    RRWWRRRRRRRRRRRRr
    RRRRRRRRRRRRRRRrr
    RRRRRRRRRRRRRRRrr
    .RRRRRRRRRRRRRrr.
    ..RRRRRRRRRRRrr..
    ...RRRRRRRRRrr...
    ....RRRRRRRrr....
    .....RRRRRrr.....
    ......RRRrr......
    .......Rrr.......
    ........r........
"""
_CRACK = (8, 8, 8, 7, 6, 7, 8, 9, 10, 9, 8, 7, 8, 8)  # where each line of the heart parts
SMALL_HEART = "RR.RR RRRRR .RRR. ..R.."
ARROW = "WW.....Y.. .yyyyyyYYY WW.....Y.."
PLAYER = """
    .....kkkk..
    .....kkkk..
    ....kkkkkk.
    .....RRRR..
    .....RRRR..
    ww..cWWccc.
    .wcccWrcccc
    ....cWWcc.c
    ....ccccc.R
    ....ccccc..
    ....cc.cc..
    ....cc.cc..
    ...www.www.
"""
_MOON = """
    ...wwwwww... ..wwwwwwww.. .wwwwwwwwww. wwwwwwwwwwww wwwwwwwwwwww
    wwwwwwwwwwww wwwwwwwwwwww .wwwwwwwwww. ..wwwwwwww.. ...wwwwww...
"""
TROPHY = """
    ...YYYYYYYYYYy...
    YYYYWWYYYYYYYyyyy
    Y..YWWrrYrrYYy..y
    Y..YYYrrrrrYYy..y
    .Y.YYYYrrrYYYy.y.
    ..YYYYYYrYYYyyy..
    .....YYYYYYy.....
    .......YYy.......
    .......YYy.......
    ......YYYYy......
    ....yyyyyyyyy....
    ....yyyyyyyyy....
"""
FIREWORK = "...x... .x...x. ....... x..W..x ....... .x...x. ...x..."
CHAPEL = """
    ..........Y.......... .........YYY......... ..........Y.......... ..........r..........
    .........rrr......... ........rrrrr........ ........WWWWw........ ........WkYkw........
    ........WYYYw........ ......rrrrrrrrr...... ....rrrrWWWWWrrrr.... ..rrrrWWWWWWWWWrrrr..
    rrrrWWWWWWWWWWWWwrrrr ..WWWWWWWWWWWWWWWww.. ..WWbbWWWyyyWWWbbww.. ..WWbbWWyyyyyWWbbww..
    ..WWmmWWyyyyyWWmmww.. ..WWWWWWyyyyyWWWWww.. ..WWWWWWyyyyyWWWWww.. ..WWWWWWyyyyyWWWWww..
"""
COUPLE = """
    ..kkkk............
    ..kkkk.....WWWW...
    .kkkkkk....yyyWW..
    ..RRRR.....RRyWW..
    ..RRRR.....RRyWWW.
    .kkWWkk....WWW.WW.
    kkkWWkkk..WWWWW.W.
    k.kkkk.kRRmWWW....
    R.kkkk...mgWWWW...
    ..kkkk...WWWWWWW..
    ..k..k..WWWWWWWWW.
    ..k..k..WWWWWWWWWW
    .kk..kk.wwwwwwwwww
"""
KNITTER = """
    y...ww............
    y..wwww...........
    y..wwwww..........
    y..wwRRR..........
    y...wRRR..........
    yy.mmmm...w.w.....
    .ymmmmmm...w......
    .ymmmmmmRRccc.....
    .ymmmmm...ccc.....
    .ymmmmmmmmmcc.....
    .yyyyyyymmmcc.....
    ..y....ymmmcc.....
    y.y....ymmm..c.CC.
    .yyyyyyyyykk..cCC.
"""
CAT = "w...w.... wwwww.... wgwgw...w wwwww...w .wwwww..w .wwwwww.w .wwwwwww."
CLOCK = """
    ..yyyyy.. .yyyyyyy. yyWWkWWyy yWWWkWWWy yWWWkWWWy yWWWWWWWy yyWWWWWyy yyyyyyyyy
    .ykkykky. .ykkykky. .ykkykky. .ykkykky. .ykYYYky. .ykYYYky. .ykkkkky. .yyyyyyy.
    yyyyyyyyy yyyyyyyyy
"""
_SKYLINE = (3, 5, 2, 4, 2, 1, 2, 1, 2, 4, 6, 3, 5)  # each roof's height

LOGO_COLOURS = (kit.WHITE, kit.WHITE, kit.PINK, kit.PINK, kit.LIGHT_RED, kit.LIGHT_RED, kit.RED)

FLIGHT = 6  # frames until the arrow reaches the heart
_MOTTO = "NEVER SAY I DO"
TITLE_FRAMES = len(_MOTTO) + 1


def title_picture() -> list[Row]:
    return title_scene(TITLE_FRAMES)


def motto(frame: int, cells: int) -> list[Row]:
    """One frame of the motto: the player strolls by, and each heart they shoot leaves a letter."""
    stride = 4 if cells == kit.WIDTH else 2
    left = (cells - stride * (len(_MOTTO) - 1)) // 2
    hearts = kit.blank(left) + b"".join(
        kit.pad(kit.ink(letter, kit.WHITE) if at < frame else kit.ink("♥", kit.LIGHT_RED), stride)
        for at, letter in enumerate(_MOTTO)
    )
    x = left + stride * (frame - 1)
    return [
        kit.blank(x) + kit.ink("☻", kit.LIGHT_CYAN),
        kit.blank(x - 1) + kit.ink("/█\\", kit.LIGHT_CYAN),
        kit.centre(kit.ink("═" * (stride * (len(_MOTTO) + 3) + 1), kit.BROWN), cells),
        kit.blank(x) + kit.ink("|" if frame else "", kit.YELLOW),
        hearts,
    ]


def draw_heart(sketch: Sketch, x: int, y: int, frame: int) -> None:
    """The title's heart, which parts once the arrow has reached it."""
    parted = min(max(0, frame - FLIGHT), 2)
    for down, (line, crack) in enumerate(zip(_HEART.split(), _CRACK, strict=True)):
        sketch.stamp(x - parted // 2, y + down, line[:crack])
        sketch.stamp(x + crack + (parted + 1) // 2, y + down, line[crack:])


@cache
def title_scene(frame: int) -> list[Row]:
    """One frame of the title, in which Cupid lets fly and the heart breaks."""
    sketch = Sketch(height=26)
    sketch.letters(None, 0, "HEARTBREAKER", LOGO_COLOURS)
    sketch.fill(0, 10, kit.WIDTH, 16, kit.BLUE)
    sketch.stamp(63, 10, _MOON)
    for at, height in enumerate(_SKYLINE):
        sketch.fill(6 * at, 26 - height, 7, height, kit.BLACK)
        if height > 2:
            sketch.stamp(6 * at + 2, 28 - height, "Y.y")
    sketch.fill(60, 24, 19, 2, kit.BLACK)
    sketch.stamp(63, 11, PLAYER)
    sketch.stamp(2, 10, CUPID)
    sketch.stamp(0, 20, CLOUD)
    if frame < FLIGHT:
        sketch.stamp(13 + 2 * frame, 14, ARROW)
    else:
        sketch.stamp(25, 14, ARROW)
        sketch.fill(33, 15, 16, 1, kit.BROWN)
        sketch.stamp(49, 14, "y.. YYY y..")
    draw_heart(sketch, 31, 10, frame)
    rows = sketch.rows()
    rows[4] = kit.ink("░" * kit.WIDTH, kit.BLUE)
    return _starry(rows, ((22, 5), (28, 5), (54, 5), (58, 7), (77, 6), (52, 9), (25, 10)))


def _starry(rows: list[Row], stars: tuple[tuple[int, int], ...]) -> list[Row]:
    for x, y in stars:
        rows = kit.overlay(rows, x, y, [kit.ink("∙", kit.WHITE | kit.on(kit.BLUE))])
    return rows


@cache
def ending_picture(ending: Ending) -> list[Row]:
    """The picture for an ending, in eleven rows."""
    paint = {Ending.FAME: _fame, Ending.MAIDS: _maids, Ending.WEDDING: _wedding}[ending]
    return paint().rows()


def _fame() -> Sketch:
    sketch = Sketch(height=22, colour=kit.BLUE)
    for x, y, colour in ((2, 1, kit.PINK), (35, 0, kit.LIGHT_GREEN), (71, 1, kit.YELLOW)):
        sketch.stamp(x, y, FIREWORK, {"x": colour, "W": kit.WHITE})
    sketch.letters(46, 2, "FREE", (kit.WHITE,), kit.BLACK)
    sketch.letters(39, 11, "AT LAST", (kit.YELLOW,), kit.BLACK)
    sketch.fill(0, 20, kit.WIDTH, 2, kit.RED)
    sketch.fill(2, 18, 34, 2, kit.GREY)
    sketch.stamp(8, 6, TROPHY)
    sketch.stamp(25, 5, PLAYER)
    return sketch


def _maids() -> Sketch:
    sketch = Sketch(height=22)
    sketch.fill(0, 20, kit.WIDTH, 2, kit.RED)
    sketch.stamp(1, 2, CLOCK)
    sketch.fill(27, 1, 15, 10, kit.BROWN)
    sketch.fill(28, 2, 13, 8, kit.BLUE)
    sketch.fill(34, 2, 1, 8, kit.BROWN)
    sketch.stamp(36, 3, ".WW W.. W.. .WW")
    sketch.stamp(13, 6, KNITTER)
    sketch.stamp(34, 13, CAT)
    sketch.letters(50, 2, "TOO", (kit.WHITE, kit.GREY), kit.BLUE)
    sketch.letters(50, 11, "LATE", (kit.WHITE, kit.GREY), kit.BLUE)
    return sketch


def _wedding() -> Sketch:
    sketch = Sketch(height=22, colour=kit.CYAN)
    sketch.fill(0, 20, kit.WIDTH, 2, kit.GREEN)
    sketch.stamp(1, 0, CHAPEL)
    sketch.stamp(23, 7, COUPLE)
    for x, y in ((21, 1), (29, 2), (37, 1)):
        sketch.stamp(x, y, SMALL_HEART, {"R": kit.RED})
    sketch.letters(48, 2, "JUST", (kit.WHITE,), kit.BLUE)
    sketch.letters(50, 11, "WED!", (kit.WHITE,), kit.BLUE)
    return sketch


# The tunes are written in ANSI music notation.
READY_TUNE = "T200O3L16CEG"
HIT_TUNE = "T255O2L32BFC"
CLEARED_TUNE = "T200O3L16GECEGO4L8C"
ENDING_TUNES = {
    Ending.FAME: "T168O3L8CEGO4L4CO3L8GAFAO4L4DO3L8BO4CEDO3BO4L2C",
    # Chopin's Funeral March
    Ending.MAIDS: "T90O2L4AL8A.L16AL4AO3L8C.O2L16BL8B.L16AL8A.L16AL2A",
    # Wagner's Bridal Chorus
    Ending.WEDDING: "T112O3L4CL8F.L16FL2FL4CL8G.L16EL2FL4CL8F.L16B-L4B-L8A.L16GL4FL8E.L16FL2G",
}
