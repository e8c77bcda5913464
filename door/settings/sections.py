"""The keys of sysop.toml. Each description is the key's comment in the file."""

import os
from datetime import date, datetime, tzinfo
from pathlib import Path
from typing import Annotated, Any, Literal
from urllib.parse import urlsplit

from msgspec import Meta, Struct, field

from door.base.names import TAG_PATTERN
from door.descent.game import DESCENT
from door.descent.rules import LONGEST_MAKE_UP
from door.kit import Game, Options


def _note(description: str, **limits: Any) -> Meta:
    return Meta(description=description, **limits)


Host = Annotated[
    str, _note('"127.0.0.1" is this machine only; "0.0.0.0" opens it to the world.', min_length=1)
]
Port = Annotated[int, Meta(ge=0, le=65535)]


class Section(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    pass


class BoardSection(Section, frozen=True, kw_only=True):
    """The board as a whole."""

    name: Annotated[
        str, _note("Shown at the top of every screen.", min_length=1, max_length=30)
    ] = "Trapdoor"
    timezone: Annotated[
        str, _note('Where midnight falls, as in "America/Los_Angeles". "" is this machine\'s.')
    ] = ""
    database: Annotated[
        str,
        _note('Or "postgresql+psycopg://USER:PASSWORD@HOST/NAME". Only this key needs a restart.'),
    ] = "sqlite:///data/trapdoor.db"
    max_nodes: Annotated[
        int,
        _note(
            "How many callers may be on at once, through doors and the server together.",
            ge=1,
            le=100_000,
        ),
    ] = 250
    max_per_address: Annotated[
        int, _note("How many calls one address may have open. 0 is no limit.", ge=0)
    ] = 8
    sign_up: Annotated[bool, _note("false turns away new handles. Boards' callers still play.")] = (
        True
    )
    idle_minutes: Annotated[
        int, _note("A caller who presses no key for this long is warned, then cut off.", ge=1)
    ] = 10
    resume_minutes: Annotated[
        int,
        _note("How long a game waits for a caller whose line dropped. 0 ends it.", ge=0, le=1440),
    ] = 15
    season: Annotated[
        Literal["monthly", "weekly", "never"],
        _note('When the halls start afresh: "monthly", "weekly" (on Monday) or "never".'),
    ] = "monthly"
    prefer_name: Annotated[
        bool,
        _note("Show a dropfile's name, not its alias. Set true for Synchronet's DOOR.SYS."),
    ] = False
    title_art: Annotated[str, _note('Your own .ans file for the title. "" is the built-in.')] = ""
    goodbye_art: Annotated[str, _note("The same for the goodbye screen.")] = ""
    bulletins: Annotated[
        str, _note('A folder to keep the score and news bulletins in. "" writes none.')
    ] = ""
    bulletin_kinds: Annotated[
        tuple[Literal["ans", "asc", "wwiv"], ...],
        _note(
            '"ans" is in colour, and "asc" is plain and Commodore. For ENiGMA, keep only one.\n'
            '"wwiv" is colour and plain under the names that WWIV looks for.',
            min_length=1,
        ),
    ] = ("ans", "asc")
    replay_megabytes: Annotated[
        int,
        _note("Room for replays, beyond those of hall entries and each player's last three.", ge=0),
    ] = 100


class TelnetSection(Section, frozen=True, kw_only=True):
    """Callers with a telnet client."""

    enabled: bool = True
    host: Host = "127.0.0.1"
    port: Port = 2323


class PetsciiSection(Section, frozen=True, kw_only=True):
    """A telnet port set aside for Commodores, whose callers then need not press DEL first."""

    enabled: bool = False
    host: Host = "127.0.0.1"
    port: Port = 6464


class WebSection(Section, frozen=True, kw_only=True):
    """Playing in a browser, and the halls as web pages."""

    enabled: bool = True
    host: Host = "127.0.0.1"
    port: Port = 8023
    public_url: Annotated[
        str, _note('Where visitors find the site, as in "https://example.org/doors/".')
    ] = ""
    proxies: Annotated[
        tuple[str, ...],
        _note('Web proxies whose X-Forwarded-For is believed, as in ["127.0.0.1"].'),
    ] = ()
    origins: Annotated[
        tuple[str, ...],
        _note('Other sites whose pages may call, as in ["https://www.example.org"].'),
    ] = ()
    xterm: Annotated[
        str, _note('A folder holding the npm package @xterm/xterm. With "" the server fetches it.')
    ] = ""

    @property
    def root(self) -> str:
        """What every path on the site begins with, such as "/doors". It is often ""."""
        return urlsplit(self.public_url).path.rstrip("/")


class SshSection(Section, frozen=True, kw_only=True):
    """Callers with an SSH client. It needs the package's ssh extra."""

    enabled: bool = False
    host: Host = "127.0.0.1"
    port: Port = 2222
    host_key: Annotated[
        str, _note("Made at the first start, with an ECDSA and an RSA key beside it.", min_length=1)
    ] = "data/ssh_host_key"
    old_algorithms: Annotated[
        bool, _note("Also offer weaker ciphers and key exchanges, for old terminal programs.")
    ] = False


class LeagueBoard(Section, frozen=True, kw_only=True):
    tag: Annotated[str, Meta(pattern=TAG_PATTERN)]
    secret: str = ""
    addresses: tuple[str, ...] = ()


class RloginSection(Section, frozen=True, kw_only=True):
    """Other boards that send their callers here, as a league."""

    enabled: bool = False
    host: Host = "127.0.0.1"
    port: Port = 5513
    boards: Annotated[
        tuple[LeagueBoard, ...],
        _note(
            "Each has a tag and a secret, addresses, or both, as in\n"
            '[{ tag = "ACME", secret = "long and random", addresses = ["203.0.113.7"] }].'
        ),
    ] = ()


class RemoteSection(Section, frozen=True, kw_only=True):
    """What `trapdoor run --remote` tells a league's server. Its sysop gives you both."""

    tag: str = ""
    secret: str = ""


class InterbbsSection(Section, frozen=True, kw_only=True):
    """How packets reach other boards. Nothing is sent until you found or join a league."""

    peers: Annotated[
        tuple[str, ...],
        _note('Members\' web sites to call, as in ["http://bbs.example.org:8023"].'),
    ] = ()
    inbox: Annotated[
        str, _note("Your mailer's inbound folder. Other programs' files are left alone.")
    ] = ""
    outboxes: Annotated[
        tuple[Annotated[str, Meta(min_length=1)], ...],
        _note("Folders whose whole contents your mailer sends, one for each neighbour."),
    ] = ()
    wall: Annotated[bool, _note("true shares the wall with the other boards that do.")] = False


class SysopSection(Section, frozen=True, kw_only=True):
    """Who gets the sysop's menu in the lobby. A league's callers never do."""

    level: Annotated[
        int, _note("Your own board's callers from this security level up. 0 is nobody.", ge=0)
    ] = 0
    players: Annotated[
        tuple[Annotated[str, Meta(min_length=1)], ...],
        _note('And these players, as `trapdoor players` lists them: ["Zed", "Amy (BBS)", "#7"].'),
    ] = ()


class GuestsSection(Section, frozen=True, kw_only=True):
    """A guest plays the classic games, but enters no hall and has no rooms, challenges or talk."""

    accounts: Annotated[
        tuple[Annotated[str, Meta(min_length=1)], ...],
        _note('Accounts that a board\'s callers share, as in ["Guest", "Visitor (ACME)"].'),
    ] = ("Guest",)
    direct: Annotated[
        bool, _note("While sign-up is open, a direct caller may try the games as a guest first.")
    ] = True


class LimitsSection(Section, frozen=True, kw_only=True):
    """Guards against bad callers."""

    input_rate: Annotated[
        int, _note("A caller who sends more bytes a second than this is cut off.", ge=1024)
    ] = 16384
    stall_seconds: Annotated[
        int, _note("A caller whose line takes no output for this long is cut off.", ge=1)
    ] = 60
    login_seconds: Annotated[
        int,
        _note(
            "The time to log in, from the last key. The whole login may take five times this.", ge=1
        ),
    ] = 120
    wrong_passwords_per_address: Annotated[
        int, _note("After this many wrong passwords in 15 minutes, an address must wait.", ge=1)
    ] = 10
    wrong_passwords_per_handle: Annotated[
        int,
        _note("After this many in 15 minutes, each address new to that handle gets one try.", ge=1),
    ] = 10
    sign_ups_per_address: Annotated[
        int, _note("How many handles one address may make in 24 hours. 0 is no limit.", ge=0)
    ] = 20
    proxies: Annotated[
        tuple[str, ...],
        _note('Load balancers that send the PROXY protocol, as in ["10.0.0.0/24"].'),
    ] = ()
    deny: Annotated[
        tuple[str, ...],
        _note('Addresses and networks to refuse, as in ["203.0.113.7", "2001:db8::/48"].'),
    ] = ()


class DescentSection(Section, frozen=True, kw_only=True):
    """The daily round of one room from each game."""

    enabled: Annotated[bool, _note("false takes it off the menu, and deals no rooms.")] = True
    make_up_days: Annotated[
        int,
        _note(
            "How many days back a missed day can be made up. 0 is none.", ge=0, le=LONGEST_MAKE_UP
        ),
    ] = 3
    days_ahead: Annotated[
        int,
        _note(
            "Days of rooms to deal in advance. 0 deals each day's when first wanted.", ge=0, le=7
        ),
    ] = 3


class ChallengesSection(Section, frozen=True, kw_only=True):
    """Callers leave a game that they have played for others to beat."""

    enabled: Annotated[bool, _note("false takes them off the menus.")] = True
    per_day: Annotated[int, _note("How many each player may leave a day.", ge=0, le=100)] = 3
    days_open: Annotated[int, _note("How long one waits to be taken.", ge=1, le=30)] = 7
    house_rivals: Annotated[
        bool, _note("The computer leaves a challenge for a caller who has none waiting.")
    ] = True


class TalkSection(Section, frozen=True, kw_only=True):
    """Callers' own lines: the wall, pages, chat at tables, and lines with challenges."""

    enabled: Annotated[bool, _note("false switches them all off, and hides what was said.")] = True
    pages: Annotated[bool, _note("false switches off only pages.")] = True
    lines_per_minute: Annotated[
        int, _note("How many lines of any kind a player may say in a minute.", ge=1, le=60)
    ] = 6
    wall_lines_per_day: Annotated[
        int,
        _note(
            "How many a player may write on the wall in 24 hours. 0 takes it down.", ge=0, le=100
        ),
    ] = 5

    @property
    def has_wall(self) -> bool:
        return self.enabled and self.wall_lines_per_day > 0


class PostsSection(Section, frozen=True, kw_only=True):
    """What `trapdoor post` puts in your board's message base."""

    area: Annotated[
        str, _note('The message area, as your board\'s tools name it. "" posts nothing.')
    ] = ""
    kinds: Annotated[
        tuple[Literal["paper", "podium", "champions"], ...],
        _note("The daily paper, yesterday's podium, and each season's champions."),
    ] = ("paper", "podium", "champions")
    sender: Annotated[str, _note("Who they are from.", min_length=1, max_length=25)] = "Trapdoor"
    recipient: Annotated[
        str, _note("Who they are to. ENiGMA needs one of its users.", min_length=1, max_length=25)
    ] = "All"


class Sections(Section, frozen=True, kw_only=True):
    board: BoardSection = BoardSection()
    telnet: TelnetSection = TelnetSection()
    petscii: PetsciiSection = PetsciiSection()
    web: WebSection = WebSection()
    ssh: SshSection = SshSection()
    rlogin: RloginSection = RloginSection()
    remote: RemoteSection = RemoteSection()
    interbbs: InterbbsSection = InterbbsSection()
    sysop: SysopSection = SysopSection()
    guests: GuestsSection = GuestsSection()
    limits: LimitsSection = LimitsSection()
    descent: DescentSection = DescentSection()
    challenges: ChallengesSection = ChallengesSection()
    talk: TalkSection = TalkSection()
    posts: PostsSection = PostsSection()
    games: dict[str, Any] = {}  # as typed: the title is painted before the games are loaded


class Settings(Sections, frozen=True, kw_only=True):
    folder: Path  # what paths are relative to
    path: Path | None = None  # None when running on the defaults
    zone: tzinfo | None = None
    game_options: dict[str, Options] = field(default_factory=dict)

    def options(self, game: Game) -> Options:
        if game is DESCENT:
            return Options(enabled=self.descent.enabled)
        return self.game_options.get(game.name) or game.options()

    def resolve(self, path: str) -> Path:
        return self.folder / os.path.expanduser(path)  # noqa: PTH111 (Path's raises at "~nobody")

    def local_time(self, at: int) -> datetime:
        return datetime.fromtimestamp(at / 1000, self.zone)

    def iso_time(self, at: int) -> str:
        return self.local_time(at).astimezone(self.zone).isoformat(timespec="seconds")

    def day(self, at: int) -> date:
        return self.local_time(at).date()

    @property
    def takes_direct_guests(self) -> bool:
        return self.guests.direct and self.board.sign_up

    @property
    def sqlite_path(self) -> Path | None:
        url = self.board.database
        return self.resolve(url.removeprefix("sqlite:///")) if url.startswith("sqlite") else None

    @property
    def data_folder(self) -> Path:
        """Where logs and daily backups go."""
        return database.parent if (database := self.sqlite_path) else self.folder / "data"
