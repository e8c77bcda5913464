from door.store.players import news
from tests.store.board import SKITTLES


def feed(board):
    return [f"{item.name} {item.text}" for item in board.read(news.latest, 99)]


def test_the_feed_keeps_records_and_each_players_latest_win_in_each_game(board, zed, amy):
    board.set(games_per_day=0)
    board.play(amy, time=20, won=True)
    board.play(zed, time=10, won=True)
    board.play(zed, SKITTLES, won=True)
    for _ in range(news.FEED_LENGTH + 1):
        board.play(zed, won=True)
    board.play(amy)
    assert feed(board) == [
        "Zed won in Darts",
        "Zed won in Skittles",
        "Zed set a Darts record: Fastest, 10",
        "Amy won in Darts",
    ]


def test_the_feed_drops_its_oldest(board, zed):
    with board.store.transaction(writing=True) as tx:
        for number in range(53):
            news.post(tx, zed, str(number))
    assert feed(board) == [f"Zed {number}" for number in range(52, 2, -1)]


def test_clearing_spares_a_notice_that_came_meanwhile(board, zed):
    board.write(news.notify, zed, "one", "Seen")
    seen_at = board.clock.now()
    board.clock.advance(1)
    board.write(news.notify, zed, "two", "Replaced")
    board.write(news.notify, zed, "two", "Unseen")
    board.write(news.clear_notices, zed, seen_at)
    assert board.read(news.notices_for, zed) == [news.Item(seen_at + 1, "", "Unseen")]
