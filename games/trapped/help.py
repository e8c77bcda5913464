"""The instructions."""

HELP = """
# Trapped!
You see each level from the side. Reach the green door. Nothing moves until you do, and any
move can be undone, so take your time.

After the TI-83+ game by Justin Shaler of MaxCoderz. The levels and pictures here are new.

# Keys
 [Left] [Right]  Walk. Towards something solid, you only turn.
 [Up]            Climb the step you face: one tile high, never two.
 [Down]          Lift the block or bomb you face, or set down your load.
 [Space]         Act: push a push block, or set off a bomb.
 [W] [S]         Go up or down a ladder.
 [A] [D]         Turn left or right on the spot.
 [V]             Look: the arrows scroll, and Left and Right also turn you.
 [U] [R]         Undo a move. Restart the level; U then brings it all back.
 [H]             A hint: the next few moves, or how far to go back.
 [M] [Esc]       The menu, with this level's password. [Q] leaves the level.

The number pad works too: [4] and [6] walk, [8] climbs, [2] lifts, [5] acts, [9] and [3] work
ladders, [7] or [1] turns you round, and [0] undoes.

# What you will find
 ┴─┬─  Brick wall   Never falls. A blast clears it.
 ▄▄▄█  Metal wall   Survives any blast.
 ╔╤╤╗  Block        Lift it, carry it, stack it, stand on it.
 ┌«»┐  Push block   Too heavy to lift. Slides if the tile past it is empty.
 ▄██*  Dark bomb    Clears the tile past it, and is gone.
 ▀∞█▀  Light bomb   Clears the tile past it, again and again.
 ▲▲▲▲  Spikes       Fatal. Falling, from any height, is not.
 ╟──╢  Ladder       Walk into it with empty hands and you hold on.

# Carrying
To lift, you need a clear tile above both yourself and the thing. It then rides on your head and
needs room of its own. You set it down in front of you or, if that tile is filled, on top.

Blocks and bombs fall, but never into spikes, a ladder or the door: they rest on top. Pull one
out of a pile, by a push or a blast, and the rest come down.

# Bombs
You can carry a bomb and stand on it like a block. A blast goes away from you and clears one tile
of anything but metal and the door, spikes and ladders included. It destroys another bomb without
setting it off. You can act while you carry something, and from a ladder.

# Ladders
You cannot hold a ladder with full hands: lift something from a rung and down you go. Nor can you
catch one as you fall, or stand above its top rung. To leave a ladder, walk off its side or, from
the top rung, face the wall beside it and climb.

# Levels, hints and the hall
Three unsolved levels are open at a time, and your place is kept between calls. A five-letter
password opens its level too, but does not solve it.

A hint marks your next solve of that level, even if you restart. Solve it once more without one
and the mark goes.

The hall ranks levels solved, then the fewest marked, then the sum of your fewest moves on each. A
turn is a move; undone moves do not count. Only those who have solved a level see its map when
they watch you.

# In the Descent
Each day brings one new level, in which every object is needed. Getting out earns a lantern, coming
near par earns two, and par earns three. Undo and restart are free, and you may try for a shorter
way before you leave. [Q] can also put the level down, until later that day. Monday's level is
short, and Saturday's has two chambers. Hints and the solution wait until the day is over.
"""

LEVEL_KEY_HELP = (
    ("Left Right", "Walk (pad 4 6)"),
    ("Up", "Climb a step (8)"),
    ("Down", "Lift or set down (2)"),
    ("Space", "Push or blast (5)"),
    ("W S", "Ladder up, down (9 3)"),
    ("A D", "Turn on the spot (7)"),
    ("V", "Look around"),
    ("U", "Undo a move (0)"),
    ("R", "Restart the level"),
)
KEY_HELP = (
    *LEVEL_KEY_HELP,
    ("H", "Hint; marks the solve"),
    ("M", "Menu and password"),
    ("Q", "Leave the level"),
)
