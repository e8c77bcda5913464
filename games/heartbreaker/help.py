"""The instructions."""

HELP = """
# Stay single
You pace a footbridge above five rows of hearts, and every one of them is after you.
Break them all before the clock runs down and the next level opens.

Hearts jump about as they please. Cupid's arrows (▲) rise a row at a time, in any
column, and each one that hits you costs a point of resistance. An arrow just under
the bridge strikes in a third of a second, so step aside while it is still low.

# Keys
  Jump:        [F1] [Up] [1] [I]
  Shoot:       [F2] [Space] [Down] [2] [K]
  Step left:   [F3] [Left] [3] [J]
  Step right:  [F4] [Right] [4] [L]
  Give up:     [Q], then [Y]

A jump takes you to a random column. Walk off one end of the bridge and you come back at
the other. A shot breaks the first heart below you, passes arrows by, and takes 0.3
seconds to reload. After a game, [Y] starts another on the same level.

The game waits while you read the keys with [?], and if your line drops, but only twice
(once in a one-minute game). It never waits while you are asked about giving up.

# Levels
  Level        1   2   3   4   5
  Seconds     99  80  70  55  45
  Hearts      35  40  45  50  50
  Arrows       3   4   4   5   7
  Resistance   5   4   3   2   1

Start on any level. Each point of resistance left when you clear a level adds 3 seconds
to the next. Your score is the number of hearts that you have broken.

# Three ways to end
Clear level 5 and you enter the Hall of Fame, with
7.2814 x (5 x seconds left + 10 x starting level).

Run out of time and you join the Old Maids, with 10 x level - hearts left.

Run out of resistance and it is your Wedding, with
2 x hearts broken on that level + 5 x level.

Each hall keeps its 12 best plays, under the name that you give. Giving up spends the
game and enters no hall. Give your name as PASSWORD to skip the animated title; the
halls then show your handle. A Wedding with no heart broken enters no hall.

# Waves
Waves is a one-minute game with a hall of its own, on Heartbreaker's page.
Every 15 seconds more hearts arrive and the arrows fly faster.

A heart is worth 10 points. Every four in a row raise your multiplier, up to x5. A miss
ends the combo, unless the heart had only just jumped away. An arrow ends it too, and
stops your shots for a second.

# Hearts of gold
This is Heartbreaker's room in the Descent, and lasts a minute too. A red heart is worth
10, and another takes its place. A gold heart is worth 150, and fades in about two
seconds. The next one comes a few columns from the last, so turn back and forth after
them, and break red ones only while you wait.

A miss costs nothing, unless you miss twice running and must reload. An arrow stops your
shots for a second. Once a day is over, Practice in the Descent shows a good run of it.

# Challenges
Whoever takes your challenge starts on your level and meets the same hearts and arrows.
More hearts broken wins, or more time left if you both clear level 5. In Waves, the
higher score wins.

# Credits
Jesse Johnson and Paul Mallery wrote Heartbreaker for the Model 100 in 1986, at R.I.S.E.
This version is written afresh from its rules. The wedding tune is Wagner's Bridal
Chorus, and the Old Maids hear Chopin's Funeral March.
"""

KEY_HELP = (
    ("Left J F3", "Step left"),
    ("Right L F4", "Step right"),
    ("Space K F2", "Shoot down"),
    ("Up I F1", "Jump anywhere"),
    ("Q", "Give up (asks first)"),
)
