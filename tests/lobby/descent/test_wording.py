from door import kit
from door.lobby.descent.wording import figure


def test_a_label_that_is_too_long_loses_whole_words():
    shown = [kit.plain(figure("Trapped!: levels solved", "1 in 22 moves", n)) for n in (33, 26)]
    assert [" ".join(row.split()) for row in shown] == [
        "Trapped!: levels 1 in 22 moves",
        "Trapped! 1 in 22 moves",
    ]
