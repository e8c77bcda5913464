from door.kit.testing import as_stored
from games.towers import GAME
from games.towers.seen import Seen


def progress(**decks):
    seen = Seen({})
    saves = [
        save for deck, indexes in decks.items() for at in indexes for save in seen.add(deck, at)
    ]
    return as_stored(saves[-1].progress)


def test_the_first_unseen_question_is_found_until_all_are_seen():
    seen = Seen(progress(Art=[0, 1, 3], Birds=[0, 1]))
    assert [seen.first_unseen(*deck) for deck in [("Art", 9), ("Birds", 2), ("New", 9)]] == [
        2,
        0,
        0,
    ]


def test_seeing_a_question_again_saves_nothing():
    assert Seen(progress(Art=[5])).add("Art", 5) == []


def test_a_huge_deck_takes_little_room():
    assert len(str(progress(Art=range(0, 50_000, 997)))) < 400


def test_merged_players_have_seen_what_either_had():
    merged = Seen(GAME.merge_progress(progress(Art=[0], Birds=[1]), progress(Art=[2], Dance=[0])))
    assert [merged.of(deck) for deck in ("Art", "Birds", "Dance")] == [0b101, 0b10, 0b1]
    assert GAME.merge_progress({}, progress(Art=[2])) == progress(Art=[2])
