"""A caller's own settings: character set, watching, password, and linking their ways in."""

from door import kit
from door.base import passwords
from door.base.errors import Refused
from door.calls.call import Call
from door.kit import Page, Row, TextField, ink
from door.lobby.art import banner
from door.lobby.prompts import BACK, ask, cell, choose, confirm, tell
from door.lobby.trouble import despite_trouble
from door.store.players import logins, merging

_NEXT_CHARSET = {None: False, False: True, True: None}


async def options(call: Call) -> None:
    async def visit() -> bool:
        handles = await call.read(logins.handles_of, call.player.id)
        page = _page(call, bool(handles))
        match await choose(call, page, [*"cwle", "", *BACK] + ["p"] * bool(handles)):
            case "":
                pass  # Ctrl-T or Ctrl-X may have changed what the page says
            case "c":
                call.console.choose_utf8(_NEXT_CHARSET[call.console.chosen_utf8])
                call.prefer(utf8=call.console.chosen_utf8)
            case "w":
                call.prefer(watchable=not call.player.watchable)
            case "p":
                await _change_password(call, handles)
            case "l":
                code = await call.write(merging.make_code, call.player.id)
                await tell(
                    call,
                    f"Your code is {code}. Call by your other way within {merging.CODE_MINUTES}"
                    " minutes, and enter it under Options. Give it to nobody else.",
                )
            case "e":
                await _enter_code(call)
            case _:
                return False
        return True

    await despite_trouble(call, visit)


def _page(call: Call, has_handle: bool) -> Page:
    def option(name: str, value: str, note: str) -> list[Row]:
        lead = kit.pad(kit.marked(f"   {name}", kit.WHITE), 28)
        return [lead + cell(value, 50, kit.LIGHT_GREEN), ink(f"       {note}"), b""]

    charset = "UTF-8" if call.console.utf8 else "CP437"
    charset += ", found by asking your terminal" * (call.console.chosen_utf8 is None)
    watching = "Allowed" if call.player.watchable else "Forbidden"
    rows = [
        *banner("OPTIONS"),
        b"",
        *option(
            "[C] Character set", charset, "These should be shades, lines and a heart: ░▒▓█ ┌┬┐ ♥"
        ),
        *option("[W] Watching", watching, "Others may watch your games live. You see who does."),
        *option("[L] Get a link code", "", "If you also call another way, be one player on both."),
        *option("[E] Enter a link code", "", "Your scores here join those of the code's player."),
    ]
    if has_handle:
        rows += option("[P] Change password", "", "For calling by telnet, SSH or the web.")
    keys = "[C] [W] Switch  [L] [E] Link  " + "[P] Password  " * has_handle + "[Q] Back"
    return Page(rows, keys, "Options", private=True)


async def _change_password(call: Call, handles: dict[str, bool]) -> None:
    async def typed(hint: str) -> str | None:
        return await ask(call, hint, "Password", TextField(passwords.LONGEST, masked=True))

    address = call.console.line.address
    if handle := next((handle for handle, has_password in handles.items() if has_password), None):
        if (old := await typed("First, the one that you have now.")) is None:
            return
        tried = await call.write(logins.attempt, handle, address)
        if not (tried.password_hash and await passwords.verified(tried.password_hash, old)):
            raise Refused("Wrong password. Nothing has changed.")
        await call.write(logins.succeeded, tried, address)
    if (new := await typed(f"The new one: {passwords.SHORTEST} characters or more.")) is None:
        return
    passwords.check_password(new)
    if (again := await typed("The new one again, to be sure.")) is None:
        return
    if again != new:
        raise Refused("Those two did not match. Nothing has changed.")
    await call.write(logins.set_password, call.player.id, await passwords.hashed(new))
    await tell(call, "Your password has been changed.")


async def _enter_code(call: Call) -> None:
    if not (code := await ask(call, "The code from your other call.", "Code", TextField(16))):
        return
    owner = await call.read(merging.owner_of, code, call.player.id)
    if await confirm(call, f"Become {owner.full_name}, scores and all? It cannot be undone."):
        call.become(await call.write(merging.redeem, code, call.player.id))
        await tell(call, f"You are now {owner.full_name} by both ways.")
