import socket

import pytest


@pytest.fixture(autouse=True)
def _quick_to_notice(monkeypatch):
    monkeypatch.setattr("door.serve.server._SETTINGS_SECONDS", 0.01)


async def edit(rig, caplog, logged, **sections):
    caplog.clear()
    caplog.set_level("INFO", "door")
    rig.configure(**sections)
    await rig.pass_time(0)
    await rig.until(lambda: logged in caplog.text)


async def test_ports_open_move_and_shut_with_the_settings_while_calls_go_on(rig, caplog):
    server = await rig.serve()
    zed, old = rig.dial(), server.port("telnet")
    await zed.sees("Handle:")
    with socket.create_server(("127.0.0.1", 0)) as spare:
        new = spare.getsockname()[1]
        await edit(rig, caplog, "cannot listen", telnet=f"port = {new}")
        await rig.dial().sees("Handle:")
    await edit(rig, caplog, "rlogin is", telnet=f"port = {new}", rlogin="enabled = true\nport = 0")
    assert server.port("telnet") == new != old
    await rig.dial().sees("Handle:")
    await edit(rig, caplog, "rlogin is off", telnet="enabled = false")
    with pytest.raises(ConnectionRefusedError):
        socket.create_connection(("127.0.0.1", new))
    await zed.sign_up("Zed")
