"""How a play ends: one table of cause against kind of play. docs/callers/resume.md shows it.

Whatever cuts a game off names a `Cause`. All that follows is looked up here.
"""

from enum import Enum, StrEnum, auto

from msgspec import Struct


class Cause(StrEnum):
    """Why a game was cut off. These are stored with waiting games, so a value never changes."""

    QUIT = "quit"  # the game ended by itself, or asked for something that the rules refused
    PUT_DOWN = "put down"  # the player left a room that has no clock
    HANG_UP = "hang-up"  # also a dead line, and a newer call that takes the game over
    KILL = "kill"  # its door was killed, as some boards do at a hang-up
    NO_ANSWER = "no answer"  # a newer call asked for it, and its server did not answer
    STOP = "stop"  # its server was stopped or died
    OUTAGE = "outage"  # the database could not be reached
    CRASH = "crash"  # the game's code failed, or Trapdoor's
    CHANGED = "changed"  # its rules or content changed while it waited
    KICK = "kick"  # also a ban
    TIME_UP = "time up"  # the caller's time ran out, or they were idle


class Kind(Enum):
    ORDINARY = auto()
    ONE_TRY = auto()  # a daily, a room, a challenge, or any play that already has a result
    TABLE = auto()


class Waits(Enum):
    """Whether the game waits for its player before it meets its fate."""

    NO = auto()
    IF_UNTIMED = auto()  # only a room that has no clock, which waits until its day ends
    YES = auto()


class Fate(Enum):
    """What becomes of a game that is not resumed. Each value ends a sentence for its player."""

    SCORED = "it is scored as it stood"
    GIVEN_BACK = "it is not charged"
    TURN_LOST = "you keep your seat, but not a turn that you were taking"
    TURN_KEPT = "you keep your seat, and the table stays as it is"

    @property
    def counts(self) -> bool:
        """Whether the result or move that the game gave on being left is stored."""
        return self in (Fate.SCORED, Fate.TURN_LOST)


class Rule(Struct, frozen=True):
    waits: Waits
    ordinary: Fate
    one_try: Fate
    table: Fate
    free_pause: bool = False  # a game that pauses does so without using up a pause


_SCORED, _GIVEN_BACK, _TURN_LOST, _TURN_KEPT = Fate

# fmt: off
RULES = {
    #                      waits             ordinary     one try  table
    Cause.QUIT:      Rule(Waits.NO,         _SCORED,     _SCORED, _TURN_KEPT),
    Cause.PUT_DOWN:  Rule(Waits.YES,        _SCORED,     _SCORED, _TURN_LOST),
    Cause.HANG_UP:   Rule(Waits.YES,        _SCORED,     _SCORED, _TURN_LOST),
    Cause.KILL:      Rule(Waits.YES,        _SCORED,     _SCORED, _TURN_LOST),
    Cause.NO_ANSWER: Rule(Waits.YES,        _SCORED,     _SCORED, _TURN_LOST, free_pause=True),
    Cause.STOP:      Rule(Waits.YES,        _GIVEN_BACK, _SCORED, _TURN_KEPT, free_pause=True),
    Cause.OUTAGE:    Rule(Waits.YES,        _GIVEN_BACK, _SCORED, _TURN_KEPT, free_pause=True),
    Cause.CRASH:     Rule(Waits.NO,         _GIVEN_BACK, _SCORED, _TURN_KEPT),
    Cause.CHANGED:   Rule(Waits.NO,         _GIVEN_BACK, _SCORED, _TURN_KEPT),
    Cause.KICK:      Rule(Waits.NO,         _SCORED,     _SCORED, _TURN_LOST),
    Cause.TIME_UP:   Rule(Waits.IF_UNTIMED, _SCORED,     _SCORED, _TURN_LOST),
}
# fmt: on


def fate_of(cause: Cause, kind: Kind) -> Fate:
    rule = RULES[cause]
    return {Kind.ORDINARY: rule.ordinary, Kind.ONE_TRY: rule.one_try, Kind.TABLE: rule.table}[kind]


def waits(cause: Cause, untimed: bool) -> bool:
    how = RULES[cause].waits
    return how is Waits.YES or (how is Waits.IF_UNTIMED and untimed)


def stop_notice(resume_minutes: int) -> str:
    """What every caller is told when the server stops."""
    ordinary, one_try = (fate_of(Cause.STOP, kind).value for kind in (Kind.ORDINARY, Kind.ONE_TRY))
    lead = "If you had a game open,"
    if resume_minutes:
        lead = f"A game that you had open waits {resume_minutes} min for you. After that"
    return (
        f"The board is going down for a moment. {lead} {ordinary}."
        f" If it was your one try, {one_try}."
    )
