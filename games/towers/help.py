"""The instructions."""

KEY_HELP = (
    ("Enter", "Roll, or answer"),
    ("C", "Go clockwise"),
    ("K", "Go counterclockwise"),
    ("1-4", "Pick at a wild corner"),
    ("Esc", "Pass on a question"),
    ("Y", "Steal a question"),
    ("Y, N", "Judge, at one keyboard"),
    ("S", "Skip a computer's rolls"),
    ("P", "Appeal: you were right"),
    ("R", "Report a bad question"),
    ("Tab", "Talk to the table"),
    ("A", "Abandon the game"),
    ("Q", "Leave for now"),
)
AMENDMENT_HELP = (
    "Give the answers, as in: Mumbai | Bombay. To reword the question, put it first, ending in a"
    " question mark. A lone - blanks it."
)

HELP = """\
# The aim
Build four towers of six floors, one tower for each category. Every right answer is a floor.

# A turn
Each player starts in a corner of the ring. The die is thrown, and the two squares that it can
take you to blink. Press [C] to go clockwise or [K] to go counterclockwise.

The square's number and colour give your category: 1 is red, 2 white, 3 cyan and 4 yellow. The
purple corners, marked *, are wild: pick any category from [1] to [4].

Answer rightly, and that tower gains a floor and you roll again. If the tower is finished, you
just roll again. Answer wrongly, and the turn passes.

# At one keyboard
This is the original game, for two to four people in one room. It is free and unranked.

Give your names, then pick four categories by name or number. You may pick one several times.
Each runs in order from the question that you choose, and starts over after its last. [Enter]
alone starts at the first that you have not seen.

Answer aloud or type, and press [Enter] to see the answer. The table decides: [Y] for right, [N]
for wrong. A blank question comes up like any other, and may be given as a free floor. The first
to finish all four towers wins. [Q] quits.

# Ranked games
Your first roll uses one of the day's games. The door deals four categories, and asks you
questions that you have not seen for as long as it has any. A tower's first two floors take easy
questions, the next two medium ones and the top two hard ones.

[Enter] rolls. Type your answer and press [Enter] before the clock runs out, or pass with [Esc].
The door forgives capitals, accents, articles, punctuation, numbers as words, a surname alone,
filler such as "I think" and small slips of the finger. It never accepts two guesses, a different
number or a different thing. If you are close, it asks once for more. The clock runs on if your
line drops.

Everyone gets the same number of turns, so when someone finishes, the round is played out. Those
who finish in the same round tie.

[Q] leaves the table as it stands, and you can come back to it from the lobby's list of tables.
[A] abandons the game, which is a loss. So is keeping the table waiting for too many days.

# Opponents
The computers are the Apprentice, the Mason and the Architect. While one is moving, [Enter]
hurries it along and [S] skips ahead. When one is stumped, you may steal its question: a right
answer is a floor, and a wrong one costs no turn.

To play other callers, open a table, or join one from the lobby. Play live or a turn each call:
you are told on arrival when a table is waiting for you. [Tab] opens a line of talk to the others
at the table, and in plain text /say does. The clock does not stop for it.

# The halls
Wins: one for each opponent that you beat, and no more than one a day for the same opponent. The
Architect is worth one, the Mason a half and the Apprentice a quarter. Beating a caller counts
once each of you has built four floors.

Accuracy: your share of right answers to questions that you had never seen, in any kind of game.
Only ranked answers count, each as you give it, and you are listed once there are 100 of them.

# Bad questions
The questions that come with the door are model-written. If one is wrong or
unfair, press [R] while its answer is showing, and the sysop is told. If you were right and the
door said no, press [P] to appeal. Should the sysop agree, your answer is accepted from then on and
your accuracy is put right. The game itself stands.

# Credit
After Trivial Towers 1.0 by Vinyard Software, 1984.
"""
