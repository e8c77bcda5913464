"""Who's on, with more callers than it reads at a time."""


async def test_a_crowd_is_listed_a_part_at_a_time_and_changes_are_pushed(rig, monkeypatch):
    monkeypatch.setattr("door.lobby.node_list.PART", 2)
    await rig.serve()
    zed = await rig.dial().sign_up("Zed")
    await zed.sees("online: 1", after="w")
    assert "[M] More" not in zed.text

    await rig.dial().sign_up("Amy")
    wren = await rig.dial().sign_up("Wren")
    await zed.sees(r"online: 3[\s\S]*1  Zed[\s\S]*2  Amy[\s\S]*\[M\] More")
    assert "Wren" not in zed.text
    await zed.sees(r"3  Wren", after="m")
    assert "Amy" not in zed.text
    await zed.sees(r"1  Zed[\s\S]*2  Amy", after="m")

    wren.hang_up()
    await zed.sees("online: 2")
    assert "[M] More" not in zed.text
