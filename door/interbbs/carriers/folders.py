"""Carries packets through the inbox and outboxes of a mailer, such as binkd."""

import secrets
import shutil
from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace

from door.base.files import make_file, make_folder
from door.base.system import system
from door.interbbs import exchange
from door.interbbs.core.packets import MAGIC, PACKET_BYTES, BadPacket, Packet, Stamp
from door.interbbs.store import faults, outboxes
from door.store.db.sessions import Store
from door.store.db.transaction import Transaction

SUFFIX = ".tdp"
SET_ASIDE = "interbbs-set-aside"  # a folder in the data folder
MOST_UNCOLLECTED = 200
_SET_ASIDE_KEPT = 20
_PACKETS_AT_ONCE = 16
_DRAFTS = ".trapdoor"  # a folder in the outbox, where a mailer will not send a half-made packet


def collect(store: Store) -> int:
    """Take in every packet in the inbox. Gives how many entries were new."""
    settings, new = store.settings.current, 0
    if not settings.interbbs.inbox:
        return 0
    inbox = settings.resolve(settings.interbbs.inbox)
    try:
        for path in _packets_in(inbox):
            new += _collect(store, path)
    except OSError as error:
        store.write(faults.note, "inbox", _cannot_use("inbox", inbox, error))
    else:
        store.write(faults.clear, "inbox")
    return new


def _collect(store: Store, path: Path) -> int:
    try:
        with path.open("rb") as file:
            data = file.read(PACKET_BYTES + 1)
        if not MAGIC.startswith(data[: len(MAGIC)]):  # another program uses our suffix too
            return 0
        new = exchange.receive(store, data).new_entries
        path.unlink()
        return new
    except BadPacket as fault:
        text = f"The packet {path.name} {fault}, and is set aside."
        store.write(faults.note, f"packet {path.name}", text)
        _set_aside(path, store.settings.current.data_folder / SET_ASIDE)
    except OSError as error:  # the other packets may well be readable
        store.write(faults.note, f"packet {path.name}", _cannot_use("inbox", path, error))
    return 0


def _set_aside(path: Path, folder: Path) -> None:
    make_folder(folder)
    shutil.move(path, folder / path.name)
    (folder / path.name).touch()
    for old in _packets_in(folder)[:-_SET_ASIDE_KEPT]:
        old.unlink()


def post(store: Store, in_any_case: bool) -> int:
    """Write to each outbox what its neighbour lacks. Gives how many entries were written.

    With `in_any_case`, a packet is written even if there is no news.
    """
    settings, sent = store.settings.current, 0
    for outbox in settings.interbbs.outboxes:
        folder, topic = settings.resolve(outbox), f"outbox {outbox}"
        try:
            if len(_packets_in(folder)) >= MOST_UNCOLLECTED:
                full = f"{folder} holds {MOST_UNCOLLECTED} packets. Is the mailer running?"
                store.write(faults.note, topic, full)
                continue
            sent += _post(store, outbox, folder, in_any_case)
        except OSError as error:
            store.write(faults.note, topic, _cannot_use("outboxes", folder, error))
        else:
            store.write(faults.clear, topic)
    return sent


def _post(store: Store, outbox: str, folder: Path, in_any_case: bool) -> int:
    sent = 0
    for _ in range(_PACKETS_AT_ONCE):
        if (packet := store.read(_next_packet, outbox, in_any_case)) is None:
            break
        _write_whole(folder, exchange.sealed(store, packet))
        store.write(outboxes.note_sent, outbox, packet)
        sent, in_any_case = sent + len(packet.entries), False
    return sent


def _next_packet(tx: Transaction, outbox: str, in_any_case: bool) -> Packet | None:
    route = outboxes.route_of(tx, outbox)
    packet = exchange.packet_for(tx, route.expected())
    if not (packet.entries or in_any_case or route.is_owed_a_summary(packet.summary, tx.running)):
        return None
    stamp = Stamp(route.name, secrets.token_bytes(8))
    return replace(packet, stamp=stamp, echoes=outboxes.echoes(tx))


def _write_whole(folder: Path, data: bytes) -> None:
    """Put a packet in an outbox, so that the mailer never sees a part of it."""
    name = secrets.token_hex(4) + SUFFIX
    draft = folder / _DRAFTS / name
    try:
        make_file(draft, "everyone")  # the mailer may be any user, and the packet is sealed
        draft.write_bytes(data)
        system.replace(draft, folder / name)
    finally:
        with suppress(OSError):
            shutil.rmtree(draft.parent)


def _packets_in(folder: Path) -> list[Path]:
    """List a folder's packets, the oldest first."""
    dated = []
    for path in folder.iterdir():
        with suppress(FileNotFoundError):  # the mailer has just taken it
            if path.suffix.lower() == SUFFIX and path.is_file():
                dated.append((path.stat().st_mtime_ns, path))
    return [path for _, path in sorted(dated)]


def _cannot_use(key: str, path: Path, error: OSError) -> str:
    return f"[interbbs] `{key}`: {path} cannot be used: {error.strerror or error}."
