"""Giving one's password again, and choosing a new one."""

from door import ui
from door.base import passwords
from door.base.errors import Refused
from door.base.names import handle_key
from door.calls.call import Call
from door.kit import TextField
from door.lobby import browser_sign_in
from door.store.players import credentials, logins


async def proves_password(call: Call) -> bool:
    """Ask for the caller's password, if they have one. False means that they went back."""
    handle = await call.read(credentials.handle_to_prove, call.player.id, call.way_in)
    if handle is None:
        return True
    if handle == handle_key(call.player.name):
        hint = "First, the password that you have now."
    else:
        hint = f'First, the password that "{handle}" has now.'
    if (typed := await _ask(call, hint)) is None:
        return False
    address = call.console.line.address
    tried = await call.write(logins.attempt, handle, address)
    if not (tried.password_hash and await passwords.verified(tried.password_hash, typed)):
        raise Refused("Wrong password. Nothing has changed.")
    await call.write(logins.succeeded, tried, address)
    return True


async def change_password(call: Call) -> None:
    if not await proves_password(call) or not (password_hash := await choose_password(call)):
        return
    had_keys = await call.read(credentials.ssh_keys_in_reach, call.player.id, call.way_in)
    await call.write(credentials.change_password, call.node, call.way_in, password_hash)
    await browser_sign_in.remember(call, afresh=True)
    news = "Your password has been changed, and any other call of yours is signed out."
    await ui.tell(call, f"{news} Add your SSH keys again." if had_keys else news)


async def choose_password(call: Call) -> str | None:
    """Ask for a new password twice, and give its hash."""
    new = await _ask(call, f"The new password: {passwords.SHORTEST} characters or more.")
    if new is None:
        return None
    passwords.check_password(new)
    if (again := await _ask(call, "The new one again, to be sure.")) is None:
        return None
    if again != new:
        raise Refused("Those two did not match. Nothing has changed.")
    return await passwords.hashed(new)


async def _ask(call: Call, hint: str) -> str | None:
    return await ui.ask(call, hint, "Password", TextField(passwords.LONGEST, masked=True))
