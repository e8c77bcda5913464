"""The indexes that the migrations must end with. No query names one, so only a test needs them."""

from door.store.db import interbbs_schema, schema

# How a migration names an index, a key or a constraint.
NAMING = {
    "pk": "pk_%(table_name)s",
    "fk": "fk_%(table_name)s_%(column_0_name)s",
    "uq": "uq_%(table_name)s_%(column_0_N_name)s",
    "ix": "ix_%(table_name)s_%(column_0_N_name)s",
}

# Each string is one index: the names of its columns, in order.
INDEXES = {
    schema.players: ("board", "guest afar board"),
    schema.identities: ("alias", "name", "player_id"),
    schema.tokens: ("expires_at", "identity_id"),
    schema.attempts: ("address", "at", "handle"),
    schema.links: ("player_id",),
    schema.shared_tables: ("joinable",),
    schema.seats: ("play_id", "player_id"),
    schema.plays: (
        "day",
        "player_id game id",
        "player_id id",
        "player_id slot_day",
        "process_id",
        "table_id",
    ),
    schema.results: ("play_id",),
    schema.standings: ("game hall period merit tie result_id",),
    schema.awards: ("play_id",),
    schema.recordings: ("play_id",),
    schema.shown_names: ("player_id",),
    schema.journals: ("player_id state", "state at"),
    schema.journal_plays: ("journal_id",),
    schema.nodes: ("player_id", "process_id", "watching"),
    schema.calls: ("day", "player_id"),
    schema.feedback: ("player_id",),
    schema.notices: ("record_play",),
    schema.challenges: ("end_day", "player_id day", "to_id end_day"),
    schema.takes: ("play_id", "player_id"),
    schema.rivalries: ("player_id at", "rival_id"),
    schema.remarks: ("kind id", "kind subject id", "player_id running", "running", "to_id id"),
    schema.mutes: ("muted_id",),
    interbbs_schema.entries: ("board_id number previous weight arrived_at",),
    interbbs_schema.unchecked: ("number",),
    interbbs_schema.players: ("stand_in",),
    interbbs_schema.places: ("game hall period merit tie at player_id", "player_id hall period"),
    interbbs_schema.days: ("board_id day lanterns",),
    interbbs_schema.months: ("month lanterns",),
    interbbs_schema.copies: ("challenge_id", "end_day", "remark_id"),
    interbbs_schema.told: ("challenge_id", "kind key", "play_id", "player_id", "remark_id"),
}
