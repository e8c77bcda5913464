"""The tables as they stand. A change here needs a new file in migrations/versions."""

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    Integer,
    LargeBinary,
    Table,
    UniqueConstraint,
    false,
)

from door.store.db.columns import Text, key, link, metadata, needed, numbered, owner

REVISION = "0021"
KEY_LIMIT = 500  # characters of indexed text; PostgreSQL refuses a much longer entry


facts = Table("facts", metadata, key("name", Text), needed("value", Text))

players = numbered(
    "players",
    needed("name", Text),
    needed("board", Text),  # a board's tag, or "" for a direct caller
    needed("first_day", Integer),
    Column("last_call_at", BigInteger),
    needed("banned", Boolean, default=False),
    needed("watchable", Boolean, default=True),
    Column("terminals", JSON(none_as_null=True)),  # what they chose on each kind, oldest first
    needed("guest", Boolean, server_default=false()),  # made for one call, and then cleared away
    Column("last_terminal", Text),  # the terminal and display of their last call, in words
    # These two are for an InterBBS league.
    needed("afar", Boolean, server_default=false()),  # stands in for another board's player
    Column("travels", Boolean),  # their results go to other boards; NULL until they are asked
)

# The ways by which one player is recognised.
identities = numbered(
    "identities",
    owner("player_id", "players"),
    needed("board", Text),
    Column("number", Text),
    Column("handle", Text, unique=True),  # this and the names are kept as `name_key` gives them
    Column("name", Text),
    Column("alias", Text),
    Column("password", Text),
    needed("addresses", JSON, default=[]),  # where the password was last given rightly
    needed("ssh_keys", JSON, server_default="[]"),  # their fingerprints
    UniqueConstraint("board", "number"),
)

# The ways in that each entry of [sysop] `players` stands for. NULL is nobody.
sysops = numbered("sysops", needed("entry", Text), link("identity_id", "identities"))

# How a board caller's name comes out of a dropfile that is read in the wrong encoding.
misreadings = Table(
    "misreadings",
    metadata,
    key("seen", Text),  # as `name_key` gives it
    owner("identity_id", "identities", primary_key=True),
    needed("meant", Text),
)

link_codes = Table(
    "link_codes",
    metadata,
    key("code", Text),
    owner("player_id", "players"),
    needed("expires_at", BigInteger),
)

# What browsers sign in with, in place of a password.
tokens = Table(
    "tokens",
    metadata,
    key("digest", Text),
    owner("identity_id", "identities"),
    needed("expires_at", BigInteger),
)

# Wrong passwords and sign-ups, kept while they count towards a limit.
attempts = numbered(
    "attempts",
    needed("kind", Text),
    needed("address", Text),
    needed("handle", Text),
    needed("at", BigInteger),
)

progress = Table(
    "progress",
    metadata,
    owner("player_id", "players", primary_key=True),
    key("game", Text),
    needed("document", JSON),
)

shelves = Table(
    "shelves", metadata, key("game", Text), needed("version", Integer), needed("documents", JSON)
)

# A large shelf's JSON, in place of its `documents`.
shelf_pieces = Table(
    "shelf_pieces",
    metadata,
    key("game", Text),
    key("version", Integer),
    key("number", Integer),
    needed("piece", LargeBinary),
)

# Work on one player that is too long for one write.
jobs = numbered(
    "jobs",
    needed("kind", Text),
    owner("player_id", "players"),
    needed("game", Text),
    link("into_id", "players", "CASCADE"),  # in a merge, the player who is kept
)

seasons = numbered(
    "seasons",
    needed("kind", Text),
    needed("first_day", Integer),
    Column("end_day", Integer),  # the first day after it; NULL if it never ends
)

champions = Table(
    "champions",
    metadata,
    key("season_id", Integer),
    key("game", Text),
    owner("player_id", "players"),
)

# Each time that two players became one.
links = numbered(
    "links",
    owner("player_id", "players"),  # whom both are now part of
    needed("absorbed", Integer),  # this and the next are the ids that they had then
    needed("kept", Integer),
    needed("last_result", Integer),  # the id of the board's latest result at the time
    needed("day", Integer),
)

# What games_per_day was, from each day on which it changed.
rates = Table(
    "rates", metadata, key("game", Text), key("from_day", Integer), needed("per_day", Integer)
)

grants = Table(
    "grants",
    metadata,
    owner("player_id", "players", primary_key=True),
    key("game", Text),
    needed("games", Integer),  # ever granted; the spent ones are plays on day 0
)

processes = numbered(
    "processes",
    needed("server", Boolean),
    needed("machine", Text),
    needed("pid", Integer),
    needed("beat_at", BigInteger),
)

shared_tables = numbered(
    "shared_tables",
    needed("game", Text),
    needed("version", Integer),
    needed("state", JSON),
    needed("status", JSON),
    needed("joinable", Boolean),
    needed("moved_at", BigInteger),  # in running time
    needed("over", Boolean, server_default=false()),
)

seats = Table(
    "seats",
    metadata,
    owner("table_id", "shared_tables", primary_key=True),
    key("seat", Integer),
    link("player_id", "players"),
    needed("sitter", Integer),  # the player's id on sitting down, which outlives a merge
    needed("name", Text),
    link("play_id", "plays"),
)

plays = numbered(
    "plays",
    owner("player_id", "players"),
    needed("game", Text),
    needed("slot_day", Integer),  # 0 for a granted game
    needed("slot_number", Integer),  # from 1; 0 is the daily, and below 0 a merged-in daily
    needed("allotted", Boolean),  # within the base allotment, so it counts towards totals
    needed("season_id", Integer),
    needed("day", Integer),
    needed("began_at", BigInteger),
    Column("ended_at", BigInteger),
    Column("process_id", Integer),  # while it is open, unless it is at a table
    needed("struck", Boolean, default=False),
    needed("mode", Text, server_default=""),  # decides its halls; "" is the game's own
    Column("lanterns", Integer),  # of a try at a room, once it has a result
    needed("seen", Boolean, server_default=false()),  # by someone else, so it can be no challenge
    Column("played_as", Integer),  # the id of its first player, if they have been absorbed
    needed("too_fast", Boolean, server_default=false()),
    Column("table_id", Integer),  # it outlives the table
    Column("challenge_id", Integer),  # the challenge that it is a try at
    UniqueConstraint("player_id", "game", "slot_day", "slot_number"),
)

results = numbered(
    "results",
    owner("play_id", "plays"),
    needed("season_id", Integer),
    needed("at", BigInteger),
    needed("document", JSON),
)

standings = Table(
    "standings",
    metadata,
    owner("player_id", "players", primary_key=True),
    key("game", Text),
    key("period", Integer),  # 0 for all time, a season's id, or minus the day of a daily
    key("hall", Text),
    key("entry", Integer),  # the play, in a hall with a row for each; else 0
    needed("tally", JSON),
    Column("merit", BigInteger),  # the value, signed so that the lowest leads; NULL if unplaced
    needed("tie", BigInteger),
    needed("result_id", Integer),  # the one that set it; the earlier wins a full tie
    needed("at", BigInteger),
    needed("play_id", Integer),
    needed("label", Text),
)

# The Descent's rooms, as they were dealt.
rooms = Table(
    "rooms",
    metadata,
    key("day", Integer),
    key("make_up", Boolean),
    key("game", Text),
    needed("rules_version", Integer),
    needed("failed", Boolean),
    needed("deal", JSON),
)

# Titles and badges.
awards = Table(
    "awards",
    metadata,
    owner("player_id", "players", primary_key=True),
    key("key", Text),
    link("play_id", "plays"),  # the one that earned it
    needed("at", BigInteger),
)

recordings = numbered("recordings", owner("play_id", "plays"), needed("chunk", LargeBinary))

# The names that a play's screens and label may hold, and whose each was. NULL is a deleted player.
shown_names = Table(
    "shown_names",
    metadata,
    owner("play_id", "plays", primary_key=True),
    key("name", Text),
    link("player_id", "players"),
)

# A game from its first screen to its last. See docs/developers/life-of-a-call.md.
journals = Table(
    "journals",
    metadata,
    key("id", Text),  # chosen by the line, which cannot wait for the database
    owner("player_id", "players"),
    needed("game", Text),
    needed("heading", LargeBinary),
    needed("length", Integer, default=0),  # of all its lines, in bytes
    Column("packed", LargeBinary),  # the lines, once it is closed
    needed("whole", Boolean),
    needed("state", Text),  # held, waiting, ending or closed
    needed("at", BigInteger),  # since when, in running time
    needed("node_id", Integer),  # this and the process hold it, or last did
    needed("process_id", Integer),
    Column("table_id", Integer),
    needed("offered", Boolean),
    needed("cause", Text, server_default=""),  # what cut it off, once no line holds it
    Column("last_day", Integer),  # of a room with no clock, which waits all day
    Column("last_requests", LargeBinary),  # what it asked for on hearing `Left`
    needed("address", Text, server_default=""),  # a direct caller's, as the game began
)

journal_batches = Table(
    "journal_batches",
    metadata,
    owner("journal_id", "journals", primary_key=True),
    key("position", Integer),
    needed("lines", LargeBinary),
)

journal_plays = Table(
    "journal_plays",
    metadata,
    owner("play_id", "plays", primary_key=True),
    owner("journal_id", "journals", primary_key=True),
    needed("position", Integer),  # the journal's length once the play had begun
)

nodes = numbered(
    "nodes",
    needed("number", Integer, unique=True),
    owner("process_id", "processes"),
    link("player_id", "players"),
    needed("way", Text),
    needed("address", Text),
    needed("since", BigInteger),
    needed("doing", Text, default="Logging in"),
    needed("game", Text, default=""),  # while there is a game that others may watch
    Column("watching", Integer),  # another node's id
    Column("screen", LargeBinary),  # only while it is watched
    needed("screen_version", Integer, default=0),
    Column("board_node", Integer),  # its number on the board that launched the door
)

signals = numbered(
    "signals",
    Column("node_id", Integer),  # NULL for everyone
    needed("kind", Text),
    needed("text", Text),
    needed("at", BigInteger),
)

calls = numbered(
    "calls",
    link("player_id", "players"),
    needed("way", Text),
    needed("day", Integer),
    needed("at", BigInteger),
)

feedback = numbered(
    "feedback",
    owner("player_id", "players"),
    needed("game", Text),
    needed("at", BigInteger),
    needed("text", Text),
    Column("answer", Text),
    Column("subject", JSON),  # a game's own, if it can settle the letter
    Column("result_id", Integer),  # the latest of the play that it is about
    needed("appeal", Boolean, server_default=false()),
    needed("settled", Boolean, server_default=false()),
)

# What a caller is told on their next call. A later notice on the same topic replaces it.
notices = Table(
    "notices",
    metadata,
    owner("player_id", "players", primary_key=True),
    key("topic", Text),
    link("about_id", "players", "CASCADE"),  # whose name goes before the text
    needed("text", Text),
    needed("at", BigInteger),
    Column("record_play", Integer),  # the play that took a record from them
    Column("remark_id", Integer),  # the line that goes with it
)

feed = numbered(
    "feed",
    owner("player_id", "players"),
    link("play_id", "plays", "CASCADE"),
    Column("topic", Text),  # the player's next item on the same topic replaces it
    needed("text", Text),
    needed("at", BigInteger),
)

challenges = numbered(
    "challenges",
    link("player_id", "players", "CASCADE"),  # NULL for a house rival's
    needed("house", Text),  # that rival's key, or ""
    link("to_id", "players", "CASCADE"),  # NULL for anyone
    link("play_id", "plays", "CASCADE", unique=True),
    needed("game", Text),
    needed("rules_version", Integer),
    needed("day", Integer),
    needed("end_day", Integer),  # the first on which it cannot be taken
    needed("at", BigInteger),
    needed("run", JSON),  # the deal, and how the challenger played it
)

# Each player's one try at a challenge.
takes = Table(
    "takes",
    metadata,
    owner("challenge_id", "challenges", primary_key=True),
    owner("player_id", "players", primary_key=True),
    owner("play_id", "plays"),
    Column("verdict", Integer),  # once it is over: 1 if the taker won, -1 if they lost, else 0
)

# The running scores. Two players have a row each.
rivalries = numbered(
    "rivalries",
    owner("player_id", "players"),
    link("rival_id", "players", "CASCADE"),  # NULL against a house rival
    needed("house", Text),
    *(needed(name, Integer) for name in ("wins", "losses", "draws")),
    needed("at", BigInteger),
    UniqueConstraint("player_id", "rival_id"),
)

# Every line that one caller says to others.
remarks = numbered(
    "remarks",
    owner("player_id", "players"),
    needed("kind", Text),
    link("to_id", "players", "CASCADE"),
    Column("subject", Integer),  # the table or challenge that it goes with
    needed("text", Text),
    needed("at", BigInteger),
    needed("running", BigInteger),  # the same moment, for limits
    needed("removed", Boolean, default=False),
)

mutes = Table(
    "mutes",
    metadata,
    owner("player_id", "players", primary_key=True),
    owner("muted_id", "players", primary_key=True),
)

# A player has a row only once they have been silenced, or have refused pages.
voices = Table(
    "voices",
    metadata,
    owner("player_id", "players", primary_key=True),
    needed("silenced", Boolean, default=False),  # by the sysop
    needed("refuses_pages", Boolean, default=False),
)

# The rows of these tables get their true dates once a wrong clock has been put right.
DATED = (players, plays, results, calls, feedback, feed)
