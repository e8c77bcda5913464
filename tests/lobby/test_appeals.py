from door.store.db import schema
from tests.calls.scenes import be_asked, stored_match


def accuracy(rig):
    return next(row.tally for row in rig.rows(schema.standings) if row.hall == "accuracy")


async def test_one_key_appeals_and_one_command_puts_it_right(rig, sysop):
    await rig.serve()
    zed = await rig.dial().sign_up("Zed")
    zed.type("5p21")
    await be_asked(zed)
    await zed.sees(r"Wrong\.", after="xyzzy<enter>")
    await zed.sees(r"appeal has gone", after="p")
    card = stored_match(rig).card
    [letter] = sysop.reads("feedback")
    assert all(part in letter["text"] for part in (card.text, card.answers[0], "xyzzy"))
    assert "feedback accept 1" in sysop.does("feedback")
    assert accuracy(rig) == {"sightings": 1, "known": 0}

    assert "accuracy is corrected" in sysop.does("feedback", "accept", "1")
    assert accuracy(rig) == {"sightings": 1, "known": 1}
    assert "xyzzy" in sysop.does("questions", "list", card.deck)
    assert "settled already" in sysop.is_refused("feedback", "accept", "1")

    await zed.sees(r"sysop has been told", after="r")
    sysop.does("feedback", "correct", "2", "Plugh | Plover")
    assert "Plover" in sysop.does("questions", "list", card.deck)
    assert (sysop.reads("feedback"), accuracy(rig)["known"]) == ([], 1)
