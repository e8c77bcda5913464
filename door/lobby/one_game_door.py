"""When a door opens on one game, that game's page also offers what the lobby would."""

from functools import partial

from door import ui
from door.calls.call import Call
from door.lobby import sysop_rights
from door.lobby.online import who_is_online
from door.lobby.options import options
from door.lobby.sysop_menu import sysop_action
from door.lobby.talk.wall import wall_action
from door.lobby.welcome import welcome
from door.store.players.calls import Arrival


class OneGameDoor:
    """The lobby's actions for such a page. It tells the caller at once if they have news."""

    def __init__(self, call: Call, arrival: Arrival) -> None:
        self._call = call
        self._unread = arrival if arrival.has_news else None
        if self._unread:
            if arrival.tables_due:
                call.console.notify("It is your turn at a table.")
            call.console.notify("There is news for you: press N.")

    async def actions(self) -> list[ui.Action]:
        call, actions = self._call, []
        if self._unread:
            actions.append(ui.Action("n", "News!", partial(self._read_news, self._unread)))
        actions.append(ui.Action("w", "Who's on", partial(who_is_online, call)))
        if not call.player.guest:
            actions.append(wall_action(call))
        actions.append(ui.Action("o", "Options", partial(options, call)))
        if await sysop_rights.is_sysop(call):
            actions.append(sysop_action(call))
        return actions

    async def _read_news(self, arrival: Arrival) -> None:
        await welcome(self._call, arrival)
        self._unread = None
