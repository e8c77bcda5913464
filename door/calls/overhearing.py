"""Brings a caller what another has just said or done. It goes in the top bar, and takes no key."""

from door.calls.call import Call
from door.store.nodes.polling import Signal
from door.store.rivals.takes import RIVAL_NEWS
from door.store.talk import hearing
from door.store.talk.saying import REMARK

KINDS = (REMARK, RIVAL_NEWS)


async def deliver(call: Call, signal: Signal) -> None:
    if call.known is None:
        return
    if signal.kind == RIVAL_NEWS:
        call.console.notify(signal.text)
    elif remark := await call.read(hearing.one, call.player.id, int(signal.text)):
        if remark.kind == hearing.PAGE:
            call.console.sound()
            call.console.notify(f"Page from {remark.name}: {remark.text}")
        elif call.hears_table:
            call.hears_table(remark)
