"""A direct caller's handle and password, and sign-up."""

from msgspec.structs import replace

from door import kit
from door.base import passwords
from door.base.errors import Refused
from door.base.names import HANDLE_LIMIT, HANDLE_RULE, clean_text, is_handle
from door.calls.call import Call
from door.calls.screens import fitted
from door.kit import Page, Row, TextField, ink
from door.lobby.prompts import BACK, asking, choose, type_in
from door.lobby.title import billing, title_page
from door.store.players import logins, players
from door.store.players.players import Player

_WELCOME = "New here? Type the handle that you would like."
_FIELD_WIDTH = HANDLE_LIMIT + 1
_LABEL_END = 33
_TRIES = 3


async def log_in(call: Call) -> Player | None:
    """None if the caller gives up."""
    return await _Login(call).run()


class _Login:
    def __init__(self, call: Call) -> None:
        self._call, self._address = call, call.console.line.address
        self._title = title_page(call.host.settings, [billing(call.host.open_games()), *[b""] * 4])

    async def run(self) -> Player | None:
        call = self._call
        hint = ink(_WELCOME if call.host.settings.board.sign_up else "Sign-up is closed.")
        while typed := await self._ask("Handle", TextField(HANDLE_LIMIT), hint, "Hang up"):
            handle = clean_text(typed)
            try:
                known = await call.read(players.by_handle, handle)
                player = await (self._check(handle) if known else self._sign_up(handle))
            except Refused as refusal:
                hint = _trouble(str(refusal))
            else:
                if player:
                    return player
        return None

    async def _check(self, handle: str) -> Player | None:
        hint = ink("Welcome back, ") + ink(handle, kit.WHITE) + ink(".")
        for _ in range(_TRIES):
            if (password := await self._ask_password(hint)) is None:
                return None
            tried = await self._call.write(logins.attempt, handle, self._address)
            if tried.password_hash is None:
                raise Refused("That handle has no password yet. The sysop can give it one.")
            if await passwords.verified(tried.password_hash, password):
                return await self._call.write(logins.succeeded, tried, self._address)
            hint = _trouble("Wrong password. Try again.")
        raise Refused("Wrong password. The sysop can reset it for you.")

    async def _sign_up(self, handle: str) -> Player | None:
        if not is_handle(handle):
            raise Refused(HANDLE_RULE)
        await self._call.read(logins.check_sign_up, self._address)
        question = ink("Nobody here is called ") + ink(handle, kit.WHITE) + ink(" yet.")
        page = self._page(kit.centre(kit.marked("Sign up?  [Y] [N]", kit.LIGHT_CYAN)), question)
        page.keys = "[Y] Sign up  [N] Try another handle"
        if await choose(self._call, page, ("y", "n", *BACK)) != "y":
            return None
        hint = ink(
            f"Choose one of {passwords.SHORTEST} characters or more, that you use nowhere else."
        )
        while password := await self._ask_password(hint):
            try:
                passwords.check_password(password)
            except Refused as refusal:
                hint = _trouble(str(refusal))
                continue
            again = await self._ask_password(ink("Type it again, to be sure."))
            if again is None:
                break
            if again == password:
                hashed = await passwords.hashed(password)
                return await self._call.write(logins.sign_up, handle, hashed, self._address)
            hint = _trouble("Those two did not match. Choose it again.")
        return None

    async def _ask_password(self, hint: Row) -> str | None:
        return await self._ask("Password", TextField(passwords.LONGEST, masked=True), hint, "Back")

    async def _ask(self, label: str, field: TextField, hint: Row, escape: str) -> str | None:
        def draw() -> Page:
            line = ink(f"{label}: ".rjust(_LABEL_END), kit.YELLOW) + field.draw(_FIELD_WIDTH)
            page = self._page(line, hint)
            page.keys = f"[Enter] Go on  [Esc] {escape}"
            if self._call.console.line.way != "web":  # where Ctrl-T opens a tab
                page.keys += "  [Ctrl-T] Fix a garbled picture"
            page.cursor = (_LABEL_END + field.column(_FIELD_WIDTH), kit.HEIGHT - 3)
            return page

        return await type_in(
            self._call, field, fitted(lambda _: draw(), lambda: asking(label, kit.plain(hint)))
        )

    def _page(self, line: Row, hint: Row) -> Page:
        rows = [*self._title.rows[:-3], line, b"", kit.centre(hint)]
        return replace(self._title, rows=rows, private=True)


def _trouble(text: str) -> Row:
    return ink(f"► {text}", kit.LIGHT_RED)
