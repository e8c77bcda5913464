"""The halls of all boards, for the scores screen, and their table of board against board."""

from functools import partial

from door import kit, ui
from door.calls.call import Call
from door.interbbs.store import halls, membership, replays
from door.interbbs.store.halls import BoardPlace, Place
from door.kit import Game, counted, ink
from door.lobby.hall_sheet import Listed, Sheet
from door.lobby.long_lists import Part, run_in_parts
from door.lobby.ornaments import medal, share_bar
from door.lobby.replay import show_replay
from door.store.db.transaction import Transaction

_BAR_CELLS = 18
_BOARDS_AT_ONCE = 10
_COLUMNS = (
    ui.Column(right=True),
    ui.Column("Board", kit.WHITE, cells=9),
    ui.Column(grows=True, if_tight="drop"),
    ui.Column("Lanterns", kit.WHITE, cells=9, right=True),
    ui.Column(colour=kit.YELLOW, cells=_BAR_CELLS, if_tight="drop"),
    ui.Column("Players", cells=8, right=True),
)


def sheet(tx: Transaction, game: Game, place: int, period: int, player: int) -> Sheet | None:
    """None if the game has no such halls, or the board has left its league."""
    us = membership.find(tx)
    if not (us and (every := halls.halls_of(tx, game))):
        return None
    hall = every[place % len(every)]
    period %= len(hall.periods)
    own = halls.own(tx, hall, hall.periods[period].key, player)

    def listed(each: Place) -> Listed:
        return Listed(
            rank=each.rank,
            name=each.name,
            board=each.tag,
            label="",
            shown=each.shown,
            at=each.at,
            is_own=own is not None and each.player == own.player,
            replay=partial(_replay, each, game) if each.play else None,
            replay_mark="replay" if replays.has_replay(tx, each) else "",
        )

    return Sheet(
        halls=[each.title for each in every],
        periods=[each.name for each in hall.periods],
        period=period,
        entries=[*map(listed, halls.top(tx, hall, hall.periods[period].key))],
        own=listed(own) if own else None,
        streaks=[],
        has_boards_table=True,
        league=us.league.name,
    )


async def _replay(place: Place, game: Game, call: Call) -> None:
    await show_replay(call, await call.read(replays.load, place, call.player.id), game)


async def board_against_board(call: Call) -> None:
    months = await call.read(halls.months)
    chosen = leaders_lanterns = 0

    def show(place: int) -> ui.Leave:
        nonlocal chosen
        chosen = place % len(months)
        return ui.Leave(Part(_BOARDS_AT_ONCE))

    async def look(part: Part) -> ui.Screen:
        nonlocal leaders_lanterns
        month = months[chosen].key
        table = await call.read(halls.board_table, month, most=part.to_read, skipped=part.skipped)
        if table and not part.skipped:
            leaders_lanterns = table[0].lanterns
        tabs = [
            ui.Action(f"month {n}", month.name, partial(show, n), listed=False)
            for n, month in enumerate(months)
        ]
        entries = [_board(board, leaders_lanterns) for board in part.shown(table)]
        blocks = [
            ui.Said([f"Board against board, {months[chosen].name}."]),
            ui.Tabs(tabs, chosen),
            ui.Table(_COLUMNS, entries, empty="No board has a lantern for this month."),
            ui.Gap(),
            ui.Text(halls.BOARDS_RULE),
        ]
        actions = [ui.Action("t", "Period", partial(show, chosen + 1), also=("tab",))]
        actions += part.actions(table, "Next", "Previous")
        return ui.Screen("League", blocks, actions, banner="League")

    await run_in_parts(call, _BOARDS_AT_ONCE, look)


def _board(board: BoardPlace, most: int) -> ui.Entry:
    cells: list[ui.Words] = [
        medal(board.rank),
        ink(board.tag, kit.LIGHT_GREEN if board.is_own else kit.WHITE),
        board.name,
        f"{board.lanterns:,}",
        share_bar(board.lanterns, most, _BAR_CELLS),
        str(board.players),
    ]
    said = (
        f"{board.rank}. {board.name} ({board.tag}): {counted(board.lanterns, 'lantern')},"
        f" {counted(board.players, 'player')}."
    )
    return ui.Entry(cells, said)
