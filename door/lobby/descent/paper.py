"""The daily paper's front page."""

from msgspec.structs import replace

from door import kit, ui
from door.calls.call import Call
from door.descent.art import masthead
from door.descent.game import DESCENT
from door.descent.paper import WIRE, Paper
from door.descent.pictures import picture
from door.kit import Row, ink
from door.store.descent import paper as papers

_PORTRAIT_CELLS = 24
_YESTERDAY_CELLS = 41


async def deliver(call: Call) -> bool:
    """Show the paper at a player's first call of the day, and say whether there was one."""
    if call.player.guest or (paper := await call.read(papers.undelivered, call.player.id)) is None:
        return False
    call.host.database.post(papers.mark_delivered, call.player.id)
    page = FrontPage(paper)
    if call.console.narrator:  # it stays there to be read, so nothing need wait
        for line in page.say():
            call.console.say(line)
    else:
        go_on = ui.Action("enter", "Go on", ui.answer(), also=(ui.ANY_KEY,))
        await ui.run(call, ui.Screen("Paper", [page], [go_on], game=DESCENT, back=""))
    return True


async def read_paper(call: Call) -> None:
    paper = await call.read(papers.todays, call.player.id)
    await ui.run(call, ui.Screen("Paper", [FrontPage(paper)], game=DESCENT))


class FrontPage(ui.Block, frozen=True):
    paper: Paper

    def draw(self, area: ui.Area) -> ui.Drawing:
        """One page, so that one key dismisses it. A full one drops what matters least."""
        paper, first_line = self.paper, self.paper.wire[:1]
        editions = (
            paper,
            replace(paper, wire=first_line),
            replace(paper, wire=first_line, word="", passing=""),
        )
        layouts = (rows for each in editions for rows in FrontPage(each).layouts(area))
        fitting = next((rows for rows in layouts if len(rows) <= area.height), None)
        return ui.Drawing(fitting or self._news(area, self._yesterday(area.wide)))

    def layouts(self, area: ui.Area) -> list[list[Row]]:
        """The ways to set this edition, the fullest first."""
        paper, yesterday = self.paper, self._yesterday(area.wide)
        news = self._news(area, yesterday)
        notice = ui.Text(paper.notice, kit.BROWN, centred=True).draw(area).rows
        top = [_dateline(paper.title.upper(), area.cells)]
        layouts = [[*top, *news, *notice], [*top, *news], [*top, *self._news(area, yesterday[-1:])]]
        if area.wide:
            top = [*masthead(paper.title), _dateline(paper.date, area.cells)]
            layouts = [[*top, *news, *notice], [*top, *news], *layouts]
        return layouts

    def say(self) -> list[str]:
        return [f"{self.paper.title}, {self.paper.date}.", *self.paper.paragraphs()]

    def _news(self, area: ui.Area, yesterday: list[ui.Block]) -> list[Row]:
        paper = self.paper
        lead = [
            ui.Text(paper.headline.upper(), kit.WHITE),
            ui.Text(paper.story),
            ui.Text(paper.passing, kit.LIGHT_GREEN),
        ]
        word = b""
        if paper.word:
            word = ink(f"The {paper.speaker.name}: ", kit.YELLOW)
            word += ink(f'"{paper.word}"', kit.LIGHT_CYAN)
        from_afar = b""
        if paper.wire:
            from_afar = ink(f"{WIRE}: ", kit.YELLOW) + ink(" ".join(paper.wire), kit.WHITE)
        wire = ui.Text(from_afar)
        today = self._today()
        blocks: list[ui.Block] = [*lead, wire, ui.Text(word), *yesterday, *today]
        if area.wide:
            portrait = ui.Art(lambda _: picture("rivals", paper.subject.key).rows)
            boxes: ui.Block = ui.Box("Today", today)
            if yesterday:
                boxes = ui.Columns(ui.Box("Yesterday", yesterday), boxes, _YESTERDAY_CELLS)
            column = ui.Stack([*lead, ui.Gap(), ui.Text(word)])
            blocks = [ui.Columns(portrait, column, _PORTRAIT_CELLS), wire, boxes]
        return list(ui.Stack(blocks).draw(replace(area, margin=0)).rows)

    def _yesterday(self, is_wide: bool) -> list[ui.Block]:
        paper = self.paper
        blocks: list[ui.Block] = []
        if paper.podium:
            if not is_wide:
                blocks.append(ui.Heading("Yesterday"))
            blocks.append(ui.Facts(paper.podium, spread=True))
        if paper.scores:
            scores = (ink(f"{name} ", kit.CYAN) + ink(n, kit.WHITE) for name, n in paper.scores)
            blocks.append(ui.Text(ink(" ").join(scores)))
        if paper.week:
            blocks.append(ui.Facts([paper.week]))
        return blocks

    def _today(self) -> list[ui.Block]:
        forecast = ink("Forecast: ", kit.YELLOW) + ink(self.paper.forecast)
        return [ui.Text(forecast), ui.Facts(self.paper.twists, kit.CYAN)]


def _dateline(text: str, cells: int) -> Row:
    return kit.centre(ink(text, kit.BLACK | kit.on(kit.GREY)), cells, kit.on(kit.GREY))
