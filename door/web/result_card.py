"""A player's result card as a page, which a link to it previews."""

from door import kit
from door.descent import art
from door.descent.game import DESCENT
from door.store.descent.result_cards import ResultCard
from door.web.layout import WebPage, palette_class, picture
from door.web.markup import tag


def card_page(card: ResultCard) -> WebPage:
    rooms = card.day.rooms
    summary = ", ".join(f"{room.game.title} {room.lanterns}" for room in rooms if room.is_spent)
    body = tag(
        "main",
        tag("h1", picture(art.stairway(card.day.doorways, kit.WIDTH), card.headline)),
        tag("pre", "\n".join(card.lines), id="card"),
        tag(
            "p",
            tag("button", "Copy", type="button", id="copy"),
            tag("a", "Play today's rooms", href="/"),
            tag("a", "Halls", href=f"/halls/{DESCENT.name}"),
        ),
        class_=f"result {palette_class(DESCENT.palette)}",
    )
    scripts = ("pictures.js", "copy.js", "result_card.js")
    preview = f"{card.lines[0]}. {summary or 'No room taken yet'}."
    return WebPage(card.headline, body, scripts, ("halls.css", "result_card.css"), preview=preview)
