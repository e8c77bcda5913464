"""Callers carry on with the board that release 0.2.0 stored."""

from pathlib import Path

from tests.releases.test_board_0_1_0 import PASSWORDS, in_the_lobby


async def test_the_waiting_game_the_descent_and_the_talk_go_on(open_board):
    board = open_board(Path(__file__).with_name("0.2.0"))
    await board.serve()

    zed = await board.dial().log_in("Zed", PASSWORDS["Zed"])
    await zed.sees("Your game of Heartbreaker was cut off")
    await zed.sees(r"Score 2 +Hearts 38 +Level 2", after="r")

    for keys, remembered in {
        "l": r"Wren: Anyone brave enough for the Locked Room\?",
        "c": r"Lost +Hurkle +Snail \(computer\)",
        "t<enter>": r"Wren 1 .*Architect 7",
    }.items():
        wren = await in_the_lobby(board, "Wren")
        await wren.sees(remembered, after=keys)
        wren.hang_up()
    assert "Zed  10 ft" in board.run("scores", "descent")
