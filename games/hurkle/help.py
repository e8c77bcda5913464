"""The instructions."""

HELP = """
# The hunt
The Hurkle is a shy beast. It hides in one square of a meadow 15 squares each way, a new one every
game, and you have 4 guesses to find it. Columns run 1 to 15 from west to east, and rows 1 to 15
from north to south.

Each guess leaves its number in the meadow, and each miss earns a hint: one of the eight points of
the compass. The grass is cut wherever the hints rule the Hurkle out.

  [Arrows] [8] [4] [6] [2]   Move. An edge beeps, and you stay put.
  [Enter] [Space]            Guess. With a mouse, click a square.
  [Q]                        Quit.

# Score
A find on guess 1, 2, 3 or 4 scores 400, 300, 200 or 100. The halls rank your total, your longest
streak of finds, and your fastest five finds in a row, each timed from its first guess.

A game is spent at its first guess. After that, quitting or hanging up breaks your streak, just as
a loss does.

# Tips: how never to lose
A hint gives the side on each axis, not the angle. Northeast means anywhere that is both north and
east of your guess. Plain north means that the column is right, and plain east that the row is.

So halve both axes at once. Guess the middle of the standing grass every time, and you will find
any of the 225 places in four guesses:

  Guess 1    15 x 15 squares are left. Take column 8, row 8.
  Guess 2     7 x 7 at most. Step 4 the way that the hint says.
  Guess 3     3 x 3 at most. Step 2.
  Guess 4     1 is left. Step 1, and there it is.

# Credit
After Hurkle 2.2 by Castle Oaks Computer Services, 1993.
"""
