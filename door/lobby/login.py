"""A direct caller's handle and password, and sign-up."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from door import kit, ui
from door.base import passwords
from door.base.errors import Refused
from door.base.names import HANDLE_LIMIT, clean_handle, is_handle
from door.base.reasons import Reason
from door.base.visit import WayIn
from door.calls.call import Call
from door.calls.console import Console
from door.kit import TextField
from door.lobby.arriving import change_player
from door.lobby.display_choice import choose_display
from door.lobby.login_views import WIDE_FOOT, Hint, LoginField, foot
from door.lobby.title_screen import show_whole_title, title_screen
from door.settings import Settings
from door.store.players import credentials, guests, logins, players

_WELCOME = "New here? Type the handle that you would like."
_WELCOME_GUESTS = "New? Type any handle, or GUEST to try a game."
_PUBLIC = "Replays are public. Options can forbid watching, and all replays but hall entries."
_GUEST = "/guest"  # no handle can have a slash
_TRIES = 3


async def log_in(call: Call) -> WayIn | None:
    """Find out who a direct caller is. None means that they gave up."""
    proof = call.console.line.proof
    if proof and (way_in := await call.read(credentials.log_in_by_ssh_key, *proof)):
        return way_in
    return await _Login(call).run()


async def sign_up_from_the_lobby(call: Call) -> None:
    """A guest who has liked it becomes a player, on the same call."""
    hint = "Choose a handle, and your scores count from the next game on."
    if typed := await ui.ask(call, hint, "Handle", TextField(HANDLE_LIMIT)):
        handle = clean_handle(typed)
        if await call.read(players.by_handle, handle):
            raise Refused("That handle is taken. If it is yours, call again and log in.")
        if way_in := await _Login(call).sign_up(handle):
            await change_player(call, way_in)


class _Login:
    def __init__(self, call: Call) -> None:
        self._call, self._address = call, call.console.line.address

    async def run(self) -> WayIn | None:
        call = self._call
        hint = Hint(_welcome(call.host.settings), first=True)
        try:
            if way_in := await self._by_ssh_password():
                return way_in
        except Refused as refusal:
            hint = _trouble(str(refusal))
        await show_whole_title(call, WIDE_FOOT)
        while typed := await self._ask_handle(hint):
            handle = clean_handle(typed)
            try:
                way_in = await self._enter_as(handle)
            except Refused as refusal:
                hint = _trouble(str(refusal))
            else:
                if way_in:
                    return way_in
        return None

    async def _by_ssh_password(self) -> WayIn | None:
        line = self._call.console.line
        given, line.password = line.password, None
        if given is None:
            return None
        handle, password = clean_handle(given[0]), given[1]
        wrong = _trouble(f"Your SSH client sent a wrong password for {handle}. Type it here.")
        return await self._try_password(handle, password) or await self._prove(handle, wrong)

    async def _enter_as(self, handle: str) -> WayIn | None:
        """A player may have had the handle Guest since before there were guests."""
        if await self._call.read(players.by_handle, handle):
            return await self._prove(handle, Hint(f"Welcome back, {handle}.", handle))
        if handle.lower() == _GUEST or guests.is_their_name(handle):
            if not self._call.host.settings.takes_direct_guests:
                raise Refused(Reason.NO_GUESTS)
            return WayIn()
        return await self.sign_up(handle)

    async def _prove(self, handle: str, hint: Hint) -> WayIn | None:
        note = "Leave the sysop a note, if you have lost your password."
        lost = ui.Action("tab", "Lost it", partial(self._leave_note, handle), note)
        for _ in range(_TRIES):
            if (password := await self._ask_password(hint, [lost])) is None:
                return None
            if way_in := await self._try_password(handle, password):
                return way_in
            hint = _trouble("Wrong password. Try again.")
        way = "type /lost" if self._call.console.display == "plain" else "press [Tab]"
        raise Refused(f"Wrong password. The sysop can reset it. To ask, {way} at Password.")

    async def _try_password(self, handle: str, password: str) -> WayIn | None:
        tried = await self._call.write(logins.attempt, handle, self._address)
        if tried.password_hash is None:
            raise Refused("That handle has no password yet. The sysop can give it one.")
        if await passwords.verified(tried.password_hash, password):
            return await self._call.write(logins.succeeded, tried, self._address)
        return None

    async def _leave_note(self, handle: str) -> ui.Leave:
        hint = f"Ask the sysop to reset {handle}'s password. Say how you can be reached."
        if text := await ui.ask(self._call, hint, "Note", TextField(logins.NOTE_LIMIT)):
            await self._call.write(logins.leave_note, handle, self._address, text)
            await ui.tell(self._call, "Your note has gone to the sysop.")
        return ui.LEAVE

    async def sign_up(self, handle: str) -> WayIn | None:
        if not is_handle(handle):
            raise Refused(Reason.BAD_HANDLE)
        await self._call.read(logins.check_sign_up, handle, self._address)
        if not await self._wants_to_sign_up(handle):
            return None
        hint = Hint(
            f"Choose one of {passwords.SHORTEST} characters or more, that you use nowhere else."
        )
        while password := await self._ask_password(hint):
            try:
                passwords.check_password(password)
            except Refused as refusal:
                hint = _trouble(str(refusal))
                continue
            again = await self._ask_password(Hint("Type it again, to be sure."))
            if again is None:
                break
            if again == password:
                hashed = await passwords.hashed(password)
                return await self._call.write(logins.sign_up, handle, hashed, self._address)
            hint = _trouble("Those two did not match. Choose it again.")
        return None

    async def _wants_to_sign_up(self, handle: str) -> bool:
        hint = Hint(f"Nobody here is called {handle} yet. {_PUBLIC}", handle)
        question = ui.Text(kit.marked("Sign up?  [Y] [N]", kit.LIGHT_CYAN), centred=True, said="")
        actions = [
            ui.Action("y", "Sign up", ui.answer(True)),
            ui.Action("n", "Try another handle", ui.answer(False)),
        ]
        screen = title_screen(self._call, foot(self._call, question, hint), actions)
        return bool(await ui.run(self._call, replace(screen, prompt="Sign up?")))

    async def _ask_handle(self, hint: Hint) -> str | None:
        call = self._call

        async def hang_up() -> ui.Leave | None:
            """An Esc may be half of an arrow key, so a caller who presses keys is asked first."""
            is_sure = call.console.display == "plain" or await ui.confirm(call, "Hang up?")
            return ui.LEAVE if is_sure else None

        actions = [
            ui.Action("tab", "Display", partial(choose_display, call), "Choose a display."),
            ui.Action("esc", "Hang up", hang_up, "Hang up.", short="Quit"),
        ]
        return await self._ask(LoginField("Handle", TextField(HANDLE_LIMIT)), hint, actions)

    async def _ask_password(self, hint: Hint, actions: Sequence[ui.Action] = ()) -> str | None:
        question = LoginField("Password", TextField(passwords.LONGEST, masked=True))
        return await self._ask(question, hint, [*actions, ui.Action("esc", "Back", ui.answer())])

    async def _ask(
        self, question: LoginField, hint: Hint, others: Sequence[ui.Action]
    ) -> str | None:
        call = self._call

        async def look() -> ui.Screen:
            actions = [ui.Action("enter", "Go on", ui.answer(True), short="Go"), *others]
            if _has_ctrl_t(call.console):  # on which the console acts by itself
                actions.append(ui.Action("ctrl-t", "Fix a garbled picture", lambda: None))
            screen = title_screen(call, foot(call, question, hint), actions)
            if question.field.masked:
                return replace(screen, hint="An empty line goes back.")
            return screen

        return question.field.text if await ui.run(call, look) else None


def _has_ctrl_t(console: Console) -> bool:
    """In a browser it would open a tab, and on a Commodore it is DEL."""
    is_ours = console.line.way != "web" and not console.traits.may_be_old_machine
    return is_ours and console.display == "wide"


def _welcome(settings: Settings) -> str:
    if settings.takes_direct_guests:
        return _WELCOME_GUESTS
    return _WELCOME if settings.board.sign_up else "Sign-up is closed."


def _trouble(text: str) -> Hint:
    return Hint(text, trouble=True)
