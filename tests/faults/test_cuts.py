from tests.faults.cuts import cut_during_play


async def test_cut_games_resume_with_all_that_was_shown_and_count_once(tmp_path, database_url):
    games = ("boobytrap", "towers") if database_url.startswith("sqlite") else ("trapped", "hurkle")
    counts = await cut_during_play(
        tmp_path, database_url, 4, seed=1, players=2, games=games, most=2
    )
    assert counts["resumed"] + counts["ended as they were cut"] == counts["cuts"] >= 4
    assert counts["screens compared"]
