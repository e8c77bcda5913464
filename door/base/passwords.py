"""Argon2 passwords. Hashing takes some 30 ms, so a call has it done on another thread."""

import asyncio
import unicodedata
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from door.base.errors import Refused
from door.base.names import as_keyed

SHORTEST, LONGEST = 6, 128

# One at a time, so that a burst of logins takes one core and 19 MiB.
_thread = ThreadPoolExecutor(1, "passwords")


def check_password(text: str) -> None:
    if not SHORTEST <= len(text) <= LONGEST or not text.isprintable():
        raise Refused(f"A password is {SHORTEST} to {LONGEST} characters long.")


def hash_password(text: str) -> str:
    from argon2 import PasswordHasher

    return PasswordHasher(time_cost=2, memory_cost=19 * 1024, parallelism=1).hash(as_keyed(text))


def is_right(password_hash: str, text: str) -> bool:
    from argon2 import PasswordHasher
    from argon2.exceptions import VerificationError

    # A stored hash may be of the marks as a phone curled them, and cannot be migrated.
    for spelling in {as_keyed(text), unicodedata.normalize("NFC", text)}:
        with suppress(VerificationError):
            return PasswordHasher().verify(password_hash, spelling)
    return False


async def hashed(text: str) -> str:
    return await asyncio.get_running_loop().run_in_executor(_thread, hash_password, text)


async def verified(password_hash: str, text: str) -> bool:
    return await asyncio.get_running_loop().run_in_executor(_thread, is_right, password_hash, text)
