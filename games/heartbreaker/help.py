"""The instructions."""

HELP = """
# Stay single
You pace a footbridge above five rows of hearts, and every one of them is after you.
Break them all before the clock runs down and the next level opens.

Hearts jump about as they please. Cupid's arrows (▲) rise a row at a time, in any
column, and each one that hits you costs a point of resistance. An arrow just under
the bridge strikes in a third of a second, so step aside while it is still low.

# Keys
  Jump to a random column     [F1]  [Up]            [1]  [I]
  Shoot the heart below       [F2]  [Space] [Down]  [2]  [K]
  Step left                   [F3]  [Left]          [3]  [J]
  Step right                  [F4]  [Right]         [4]  [L]
  Give up                     [Q], or [Esc] twice

Walk off one end of the bridge and you come back at the other. A shot breaks the first
heart below you, passes arrows by, and takes 0.3 seconds to reload. There is no pause.

# Levels
  Level                 1      2      3      4      5
  Seconds              99     80     70     55     45
  Hearts               35     40     45     50     50
  Arrows in the air     3      4      4      5      7
  Resistance            5      4      3      2      1

Start on any level. Each point of resistance left when you clear a level adds 3 seconds
to the next. Your score is the number of hearts that you have broken.

# Three ways to end
  Hall of Fame  Clear level 5  7.2814 x (5 x time left + 10 x start level)
  Old Maids     Time runs out  10 x level - hearts left
  Wedding       No resistance  2 x hearts broken on that level + 5 x level

Each hall keeps its 12 best plays, under the name that you give. Giving up spends the
game and enters no hall. Give your name as PASSWORD to skip the animated title; the
halls then show your handle.

# Credits
Jesse Johnson and Paul Mallery wrote Heartbreaker for the Model 100 in 1986, at R.I.S.E.
This version is written afresh from its rules. The wedding tune is Wagner's Bridal
Chorus, and the Old Maids hear Chopin's Funeral March.
"""
