"""A game's halls, with the caller's own rank."""

from collections.abc import Sequence
from functools import partial

from door import kit, ui
from door.base.names import with_board
from door.calls.call import Call
from door.descent.game import DESCENT
from door.kit import Game, Hall, Row, ink
from door.lobby import honours
from door.lobby.hall_sheet import Listed, Sheet
from door.lobby.ornaments import MEDALS, medal, trophy_shelf
from door.lobby.replay import list_replays, replay
from door.store import all_boards
from door.store.board_tags import has_several_boards
from door.store.db.transaction import Transaction
from door.store.halls import halls, seasons
from door.store.halls.halls import ALL_TIME, Entry
from door.store.plays import daily

_STREAKS = 3
_COLUMNS = (
    ui.Column(cells=4, right=True),
    ui.Column(grows=True, dotted=True),
    ui.Column(colour=kit.WHITE, right=True),
    ui.Column(colour=kit.CYAN, cells=7, right=True, if_tight="drop"),
    ui.Column(colour=kit.LIGHT_GREEN),
)


def sheet(tx: Transaction, game: Game, hall: Hall, period: int, player: int) -> Sheet:
    periods = {"All time": ALL_TIME}
    if hall is game.daily:
        periods = {"Today": halls.daily_period(tx.today)}
        periods["Yesterday"] = halls.daily_period(tx.today - 1)
    elif hall.seasonal:
        season = seasons.current(tx)
        periods = {season.name: season.id} | periods
    period %= len(periods)
    key = list(periods.values())[period]
    own, league = halls.own(tx, game, hall, key, player), all_boards.current(tx)
    return Sheet(
        halls=[each.title for each in game.every_hall()],
        periods=list(periods),
        period=period,
        entries=[_listed(game, entry, player) for entry in halls.top(tx, game, hall, key)],
        own=_listed(game, own, player) if own else None,
        streaks=daily.streaks(tx, game, _STREAKS) if hall is game.daily else [],
        has_boards_table=has_several_boards(tx),
        league=league.name if league else "",
    )


def _listed(game: Game, entry: Entry, player: int) -> Listed:
    """An entry that stands for many plays leads to a list of their replays."""
    mark = "replay" if entry.recorded else ""
    return Listed(
        rank=entry.rank,
        name=entry.name,
        board=entry.board,
        label=entry.label,
        shown=entry.shown,
        at=entry.at,
        is_own=entry.player == player,
        replay=partial(_replay, game, entry),
        replay_mark="replays" if entry.play is None else mark,
    )


async def _replay(game: Game, entry: Entry, call: Call) -> None:
    if entry.play:
        await replay(call, entry.play, game)
    else:
        await list_replays(call, game, entry.player)


async def scores(call: Call, game: Game, hall_key: str = "", games: Sequence[Game] = ()) -> None:
    """With `games`, the lobby's numbers switch between them."""
    if game.every_hall():
        await ui.run(call, _Scores(call, game, hall_key, games).look)
    else:
        await ui.tell(call, f"{game.title} keeps no scores.", game)


class _Scores:
    def __init__(self, call: Call, game: Game, hall_key: str, games: Sequence[Game]) -> None:
        self._call, self._game = call, game
        keys = [hall.key for hall in game.every_hall()]
        self._hall = keys.index(hall_key) if hall_key in keys else 0
        self._period = 0
        self._is_all_boards = False
        first = 0 if games and games[0] is DESCENT else 1
        numbered = enumerate(games, first)
        self._games = {number: each for number, each in numbered if each.every_hall()}

    async def look(self) -> ui.Screen:
        game, seen = self._game, await self._sheet()
        self._hall %= len(seen.halls)
        place = f"{seen.halls[self._hall]}, {seen.periods[seen.period]}"
        if self._is_all_boards:
            place += f", in {seen.league}"
        hall_tabs = [
            ui.Action(f"hall {n}", title, partial(self._show_hall, n), listed=False)
            for n, title in enumerate(seen.halls)
        ]
        period_tabs = [
            ui.Action(f"period {n}", name, partial(self._show_period, n), listed=False)
            for n, name in enumerate(seen.periods)
        ]
        entries = [self._entry(entry, place) for entry in seen.entries]
        choosing = "Replay" if any(entry.replay for entry in seen.entries) else ""
        blocks = [
            ui.Art(partial(trophy_shelf, game.title, game.palette), [f"{game.title}: {place}."]),
            ui.Gap(),
            ui.ByWidth(narrow=[ui.Text(game.title, kit.WHITE, centred=True)]),
            ui.Tabs(hall_tabs, self._hall, "═"),
            ui.Table(_COLUMNS, entries, choosing, "Nobody is in this hall yet."),
            ui.Tabs(period_tabs, seen.period),
            *self._standing(seen),
            ui.Cellar(),
        ]
        title = "All boards" if self._is_all_boards else "Scores"
        return ui.Screen(title, blocks, self._actions(seen), game=game, prompt=place)

    async def _sheet(self) -> Sheet:
        call, game, player = self._call, self._game, self._call.player.id
        if self._is_all_boards:
            from door.lobby.all_boards import sheet as wider_sheet

            if seen := await call.read(wider_sheet, game, self._hall, self._period, player):
                return seen
            self._is_all_boards = False
        every = game.every_hall()
        return await call.read(sheet, game, every[self._hall % len(every)], self._period, player)

    def _actions(self, seen: Sheet) -> list[ui.Action]:
        call, actions = self._call, []
        if len(seen.halls) > 1:
            before, after = (partial(self._show_hall, self._hall + step) for step in (-1, 1))
            actions.append(ui.Action("left", "Previous hall", before, also=("p",), group="Hall"))
            actions.append(ui.Action("right", "Next hall", after, also=("n", " "), group="Hall"))
        if len(seen.periods) > 1:
            following = partial(self._show_period, seen.period + 1)
            actions.append(ui.Action("t", "Period", following, also=("tab",)))
        if len(self._games) > 1:
            actions += self._game_actions()
        if seen.own and not _is_in_sight(seen) and seen.own.replay and seen.own.replay_mark:
            actions.append(ui.Action("y", "Your replay", partial(seen.own.replay, call)))
        if seen.league:
            label = "Here" if self._is_all_boards else "All boards"
            actions.append(ui.Action("a", label, self._switch_boards))
        if not self._is_all_boards:
            actions.append(ui.Action("c", "Champions", partial(honours.champions, call)))
        if seen.has_boards_table:
            actions.append(
                ui.Action("b", "Board against board", self._board_against_board, short="Boards")
            )
        return actions

    def _switch_boards(self) -> None:
        self._is_all_boards, self._hall, self._period = not self._is_all_boards, 0, 0

    async def _board_against_board(self) -> None:
        if self._is_all_boards:
            from door.lobby.all_boards import board_against_board

            await board_against_board(self._call)
        else:
            await honours.league(self._call)

    def _game_actions(self) -> list[ui.Action]:
        order = list(self._games.values())
        following = order[(order.index(self._game) + 1) % len(order)]
        actions = [ui.Action("g", "Game", partial(self._show_game, following))]
        if self._call.console.display != "plain":  # where a number is a place in the hall
            actions += [
                ui.Action(str(number), game.title, partial(self._show_game, game), listed=False)
                for number, game in self._games.items()
            ]
        return actions

    def _show_game(self, game: Game) -> None:
        self._game, self._hall = game, 0

    def _show_hall(self, place: int) -> None:
        self._hall = place

    def _show_period(self, period: int) -> None:
        self._period = period

    def _standing(self, seen: Sheet) -> list[ui.Block]:
        blocks: list[ui.Block] = []
        if own := seen.own:
            rank = ink("Your rank: ") + ink(f"#{own.rank}", self._game.palette.highlight)
            if not _is_in_sight(seen):
                rank += ink(", with ") + ink(own.shown, kit.WHITE)
            blocks.append(ui.Text(rank, said=f"You are number {own.rank}, with {own.shown}."))
        elif seen.entries:
            blocks.append(ui.Text("You are not in this hall yet."))
        if runs := ", ".join(f"{streak.name} {streak.days}" for streak in seen.streaks):
            blocks.append(ui.Facts([("Days in a row", ink(runs))], kit.CYAN))
        return blocks

    def _entry(self, entry: Listed, place: str) -> ui.Entry:
        when = self._call.host.settings.local_time(entry.at)
        label = f" as {entry.label}" if entry.label not in ("", entry.name) else ""
        mark = "►" if self._call.console.display == "narrow" else entry.replay_mark
        name = self._name(entry) + ink(label, kit.CYAN)
        full_name = with_board(entry.name, entry.board)
        if not entry.replay:  # only rows that can be chosen are numbered when they are said
            full_name = f"{entry.rank}. {full_name}"
        day = f"{when.day} {when:%b}"
        cells: list[ui.Words] = [
            medal(entry.rank),
            name,
            entry.shown,
            day,
            f" {mark}" if entry.replay_mark else "",
        ]
        return ui.Entry(
            cells,
            f"{full_name}{label}, {entry.shown}, on {when.day} {when:%B}.",
            partial(entry.replay, self._call) if entry.replay else None,
            id=(self._game.name, place, entry.rank),
        )

    def _name(self, entry: Listed) -> Row:
        colour = kit.LIGHT_GREEN if entry.is_own else MEDALS.get(entry.rank, kit.GREY)
        name = ink(entry.name, colour)
        return name + ink(f" ({entry.board})", kit.CYAN) if entry.board else name


def _is_in_sight(seen: Sheet) -> bool:
    """Whether the caller's own row is among those shown."""
    return any(entry.is_own for entry in seen.entries)
