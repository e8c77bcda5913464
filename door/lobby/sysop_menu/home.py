"""The first screen of the sysop's menu."""

from functools import partial

from door.calls.call import Call
from door.lobby.lists import paragraph
from door.lobby.prompts import counted
from door.lobby.sysop_menu import letters, nodes, players, talk
from door.lobby.sysop_menu.actions import Action, Choices, offer_actions
from door.store.nodes.nodes import count
from door.store.players import feedback


async def sysop_menu(call: Call) -> None:
    async def look() -> Choices:
        call.do("In the lobby")
        waiting = await call.read(feedback.letters, unanswered_only=True)
        reports = sum(letter.correctable for letter in waiting)
        post = f"{counted(len(waiting), 'letter')} waiting." if waiting else "None is waiting."
        online = f"{counted(await call.read(count), 'caller')} online."
        return Choices(
            [paragraph("All that you change here goes in the log, under your name.")],
            [
                Action("F", "Feedback", partial(letters.inbox, call, False), post),
                Action(
                    "R",
                    "Reports and appeals",
                    partial(letters.inbox, call, True),
                    f"{reports} of those letters." if reports else "None is waiting.",
                ),
                Action(
                    "P",
                    "Players",
                    partial(players.player_list, call),
                    "Give games, rename, ban, or strike a play.",
                ),
                Action("N", "Nodes", partial(nodes.node_list, call), online),
                Action(
                    "T",
                    "Talk",
                    partial(talk.line_list, call),
                    "Remove a line, or silence a player.",
                ),
            ],
        )

    await offer_actions(call, "Sysop", look)
