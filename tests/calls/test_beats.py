import asyncio

from door.calls.beats import Beats


async def test_alarms_ring_in_order_less_those_cancelled_even_if_one_fails(caplog):
    beats, rung, over = Beats(0.005), [], asyncio.Event()
    beats.after(0, lambda: rung.append("first"))
    beats.after(0, lambda: rung.append("cancelled")).cancel()
    beats.after(0, lambda: 1 / 0)
    beats.after(0, lambda: rung.append("last"))
    beats.after(0.01, over.set)
    await over.wait()
    assert rung == ["first", "last"]
    assert "ZeroDivisionError" in caplog.text
    caplog.clear()
