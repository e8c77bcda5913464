"""`Game`, in which a game declares itself, and `Start`, which each of its plays is given."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager
from datetime import date
from typing import Annotated, Any, Literal, Protocol

from msgspec import Meta, Struct

from door.kit.displays import Display
from door.kit.events import Event
from door.kit.halls import Hall, Result
from door.kit.offers import Badge, Challenge, Room, Setup
from door.kit.requests import Request
from door.kit.screen import BLUE, LIGHT_CYAN, YELLOW, Page, Palette, Row
from door.kit.tables import Table

Progress = dict[str, Any]

GamesPerDay = Annotated[
    int, Meta(ge=0, le=1000, description="Games for each player each day. 0 is no limit.")
]


class Options(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """A game's part of sysop.toml. Subclass it; each description becomes the key's comment."""

    enabled: Annotated[bool, Meta(description="false takes the game off the menu.")] = True
    games_per_day: GamesPerDay = 3
    make_up: Annotated[
        bool, Meta(description="Offer games missed on earlier days once today's are gone.")
    ] = True
    make_up_days: Annotated[
        int, Meta(ge=0, le=366, description="How many days back make-up games reach.")
    ] = 7
    games_by_level: Annotated[
        dict[Annotated[int, Meta(ge=0)], GamesPerDay],
        Meta(
            description="Games a day from a dropfile's security level up, as { 50 = 5, 90 = 10 }."
            " Games beyond games_per_day add nothing to totals."
        ),
    ] = {}


class Start(Struct, frozen=True, kw_only=True):
    """All that a play starts from. The same start and the same events must give the same play."""

    seed: int
    options: Any  # an instance of the game's Options class
    name: str
    progress: Progress = {}
    content: Any = None
    games_left: int | None = None  # this one is counted, and None means that there is no limit
    daily: bool = False  # today's shared game: everyone gets this seed, and one try
    table: Table | None = None  # the table that the caller chose in the lobby
    next_make_up: str = ""  # if the game after this one is a make-up, the ISO date that it is for
    # Only a game that offers a `Room` or a `Challenge` gets a mode. "room" is the day's one try,
    # "practice" a past room with its solution on offer, and "variant" a room freshly dealt as one
    # of the game's allotted plays, the only mode that may ask for `Again`.
    mode: Literal["", "room", "practice", "variant", "challenge"] = ""
    setup: Setup = {}  # what the room dealt, or what the challenger chose
    again: bool = False  # it follows `Again`, so the game may skip its opening screens
    # Others can still take this deal, so no screen may show more of its solution than the player
    # has found, however the play ends.
    secret: bool = False
    first_room: bool = False  # the caller has never taken this game's room, so it may teach them
    guest: bool = False  # the caller has no name here, so may share no table with other callers

    @property
    def plays_room(self) -> bool:
        """Whether the game's `Room` dealt this play, so that `setup` holds that deal."""
        return self.mode in ("room", "practice", "variant")

    def again_offer(self) -> str:
        """The question to ask before `Again`, in up to 28 characters, or "" if there is none."""
        if self.daily or self.mode not in ("", "variant") or self.games_left in (0, 1):
            return ""
        if not self.next_make_up:
            return "Another game?"
        day = date.fromisoformat(self.next_make_up)
        return f"Make-up game for {day:%a} {day.day} {day:%b}?"


class Play(Protocol):
    """A game in progress. It never awaits, reads a clock or touches the database."""

    def handle(self, event: Event) -> Sequence[Request]: ...

    def draw(self) -> Page: ...


class Shelf(Protocol):
    """A game's named documents in the database. Its commands get this as click's `obj`."""

    def read(self) -> dict[str, str]: ...

    def edit(self) -> AbstractContextManager[dict[str, str]]:
        """Changes to the dictionary are saved all at once, or not at all.

        Other writers wait meanwhile, so do slow work and ask questions outside the block.
        """


class Ruling(Struct, frozen=True):
    """What came of settling a `Report`."""

    text: str  # the caller is told this; if it was refused, the sysop is
    correction: Result | None = None  # enters the halls as one more result of the caller's play
    refused: bool = False


class Game(Struct, frozen=True, kw_only=True):
    """What the door knows of a game. Only `name`, `title` and `start` are required."""

    name: str  # the entry point's name, and the game's section in sysop.toml
    title: str
    start: Callable[[Start], Play]
    blurb: str = ""  # up to 46 characters, for the menu
    help: str = ""  # laid out by `help_pages`
    order: int = 100  # its place in the menu
    palette: Palette = Palette(BLUE, LIGHT_CYAN, YELLOW)
    art: Callable[[], Sequence[Row]] | None = None  # its title picture, up to 13 rows
    options: type[Options] = Options
    halls: Sequence[Hall] = ()  # the first names the season's champion
    daily: Hall | None = None  # offers a daily game, ranked in this hall and no other
    free_play: bool = False  # it has something to offer a caller who has no games left
    tables: bool = False  # callers can share tables
    # It makes `Start.content` from the shelf's documents. Plays share that, and never change it.
    content: Callable[[Mapping[str, str]], Any] | None = None
    commands: Mapping[str, str] = {}  # {"levels": "package.module:click_command"}
    # Given a viewer's progress and a page's `spoiler`, it says whether they may see that page.
    may_see: Callable[[Progress, str], bool] | None = None
    # It joins the progress of two players who become one, or of one who plays on two nodes. Where
    # they disagree, the first should win.
    merge_progress: Callable[[Progress, Progress], Progress] | None = None
    # Raise it whenever the same start and events would give another game.
    rules_version: int = 1
    pauses: bool = False  # it stops while its line is down or `?` is open, and gets `Resumed`
    hears_delays: bool = False  # it starts clocks by itself, so on a slow line it gets `Delayed`
    least_rate: int = 0  # in bit/s; a caller on a slower line is warned before they play
    displays: Sequence[Display] = ("wide",)  # the views that its plays have
    narrow_art: Callable[[], Sequence[Row]] | None = None  # up to 8 rows of NARROW cells
    key_help: Sequence[tuple[str, str]] = ()  # keys and what they do; the door shows them for `?`
    room: Room | None = None
    challenge: Challenge | None = None
    talk_key: str = ""  # as "tab"; at a shared table the door keeps it, to open a line of talk
    badges: Sequence[Badge] = ()
    # It acts on a `Report` for the sysop. It is given the shelf's documents to change, the report's
    # subject, and the sysop's amendment, which is empty when they accept an appeal.
    settle: Callable[[dict[str, str], dict[str, Any], str], Ruling] | None = None
    amendment_help: str = ""  # tells the sysop how to write one
    describe: Callable[[Result], str] | None = None  # a sentence, for the end of its replay
    # Loads what a play will soon need. It runs in a thread, once a process, as a play starts.
    warm_up: Callable[[], None] | None = None

    def every_hall(self) -> list[Hall]:
        """The game's own halls, then those of its room's variant, and then its daily's."""
        halls = [*self.halls, *(self.room.halls if self.room else ())]
        return [*halls, self.daily] if self.daily else halls
