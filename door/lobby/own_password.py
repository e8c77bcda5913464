"""Under Options: giving one's password again, and changing it."""

from door.base import passwords
from door.base.errors import Refused
from door.calls.call import Call
from door.kit import TextField
from door.lobby import browser_sign_in
from door.lobby.prompts import ask, tell
from door.store.players import logins, ssh_keys


async def proves_password(call: Call, handles: dict[str, bool], hint: str) -> bool:
    """False if the caller thinks better of it. A player who has no password is not asked."""
    address = call.console.line.address
    if handle := next((handle for handle, has_password in handles.items() if has_password), None):
        if (old := await _typed(call, hint)) is None:
            return False
        tried = await call.write(logins.attempt, handle, address)
        if not (tried.password_hash and await passwords.verified(tried.password_hash, old)):
            raise Refused("Wrong password. Nothing has changed.")
        await call.write(logins.succeeded, tried, address)
    return True


async def change_password(call: Call, handles: dict[str, bool]) -> None:
    if not await proves_password(call, handles, "First, the one that you have now."):
        return
    new = await _typed(call, f"The new one: {passwords.SHORTEST} characters or more.")
    if new is None:
        return
    passwords.check_password(new)
    if (again := await _typed(call, "The new one again, to be sure.")) is None:
        return
    if again != new:
        raise Refused("Those two did not match. Nothing has changed.")
    had_keys = bool(await call.read(ssh_keys.of_player, call.player.id))
    await call.write(logins.set_password, call.player.id, await passwords.hashed(new))
    await browser_sign_in.remember(call, afresh=True)
    await tell(call, "Your password has been changed." + " Add your SSH keys again." * had_keys)


async def _typed(call: Call, hint: str) -> str | None:
    return await ask(call, hint, "Password", TextField(passwords.LONGEST, masked=True))
