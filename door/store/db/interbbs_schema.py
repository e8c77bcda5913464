"""The tables of an InterBBS league. They stand apart, so that no other door need build them."""

from sqlalchemy import JSON, BigInteger, Boolean, Column, Integer, LargeBinary, Table
from sqlalchemy import UniqueConstraint as Unique

from door.store.db import schema
from door.store.db.columns import Text, key, link, metadata, needed, numbered, owner

# Every member that has been heard of, and this board too.
boards = numbered(
    "interbbs_boards",
    needed("key", LargeBinary, unique=True),  # its public key
    needed("state", Text, default="member"),  # or left, put out or blocked
    needed("tag", Text, default=""),  # this and the next four are as it last described itself
    needed("name", Text, default=""),
    needed("release", Text, default=""),
    needed("offset", Integer, default=0),
    needed("joined_at", BigInteger, default=0),
    needed("number", BigInteger, default=0),  # the entry in which it did so
    needed("shown_tag", Text),  # its own, unless another board had that first
    needed("holding", JSON, default=[]),  # how much of its log is here
    Column("echo", LargeBinary),  # the route and stamp of its latest packet from a folder
    Column("heard_at", BigInteger),
    needed("taken", Integer, default=0),  # how many of its results have been accepted
)

entries = Table(
    "interbbs_entries",
    metadata,
    owner("board_id", "interbbs_boards", primary_key=True),
    key("number", BigInteger),
    needed("previous", BigInteger),
    needed("weight", Integer),
    needed("arrived_at", BigInteger),  # in running time
    needed("signature", LargeBinary),
    needed("packed", LargeBinary),
)

# The entries whose items have yet to be looked at.
unchecked = Table(
    "interbbs_unchecked",
    metadata,
    owner("board_id", "interbbs_boards", primary_key=True),
    key("number", BigInteger),
)

set_aside = Table(
    "interbbs_set_aside",
    metadata,
    owner("board_id", "interbbs_boards", primary_key=True),
    key("number", BigInteger),
    key("place", Integer),  # in its entry
    needed("standing", Text),
    needed("reason", Text),
)

# Every member's players. This board's own are here too, as the others know them.
players = numbered(
    "interbbs_players",
    owner("board_id", "interbbs_boards"),
    needed("key", LargeBinary),
    needed("name", Text),
    needed("number", BigInteger),  # of the entry that gave the name
    link("stand_in", schema.players.name),  # their row among our players, if they are from afar
    Unique("board_id", "key"),
)

withdrawn = Table(
    "interbbs_withdrawn",
    metadata,
    owner("board_id", "interbbs_boards", primary_key=True),
    key("key", LargeBinary),
)

# The halls of all boards.
places = Table(
    "interbbs_places",
    metadata,
    owner("player_id", "interbbs_players", primary_key=True),
    key("key", LargeBinary),  # the play's key; empty for a total
    key("hall", Text),
    key("period", Integer),  # 0 for all time, a month's first day, or minus a day
    needed("game", Text),
    needed("merit", BigInteger),  # the lowest leads
    needed("tie", BigInteger),
    needed("at", BigInteger),
    needed("shown", Text),
    needed("number", BigInteger),  # this and the next are where its journal is
    needed("place", Integer),
)

# The lanterns of each board's best caller.
days = Table(
    "interbbs_days",
    metadata,
    key("day", Integer),
    owner("board_id", "interbbs_boards", primary_key=True),
    needed("lanterns", Integer),
)

# Each board's days added up, with the number of its players who are in the month's race.
months = Table(
    "interbbs_months",
    metadata,
    key("month", Integer),  # its first day
    owner("board_id", "interbbs_boards", primary_key=True),
    needed("lanterns", Integer),
    needed("players", Integer),
)

# Every member's challenges and lines, with their copies here.
copies = Table(
    "interbbs_copies",
    metadata,
    owner("player_id", "interbbs_players", primary_key=True),
    key("key", LargeBinary),
    Column("play", LargeBinary),  # for a challenge, the key of its play
    needed("end_day", Integer),
    link("challenge_id", schema.challenges.name),
    link("remark_id", schema.remarks.name),
)

# What has been said of this board's own rows, or was found to need no saying.
told = numbered(
    "interbbs_told",
    needed("kind", Text),
    needed("player", LargeBinary),  # the key of the player whom it concerns
    Column("key", LargeBinary),  # NULL if it was not sent, or has been withdrawn
    link("player_id", schema.players.name),  # only one of these four is given
    link("play_id", schema.plays.name, "CASCADE"),
    link("challenge_id", schema.challenges.name, "CASCADE"),
    link("remark_id", schema.remarks.name, "CASCADE"),
    needed("day", Integer),  # when it was told; a challenge's is its `end_day` then
)

routes = Table("interbbs_routes", metadata, key("name", LargeBinary), needed("route", LargeBinary))

faults = Table(
    "interbbs_faults",
    metadata,
    key("topic", Text),
    needed("text", Text),
    needed("at", BigInteger),
    needed("reported", Boolean),  # by `trapdoor interbbs sync`
)
