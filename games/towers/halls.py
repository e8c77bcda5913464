"""What a ranked game records for each caller, and the halls that rank it."""

from collections.abc import Sequence

from door.kit import Hall, Result, Seat, Standing, Tally
from games.towers.computers import STRONGEST
from games.towers.rules import GameBoard, Player

FEWEST_SIGHTINGS = 100


def result(board: GameBoard, player: Player, seats: Sequence[Seat]) -> Result:
    """For a caller who has left or whose game is over. Its tags name the opponents beaten."""
    figures = {"floors": player.floors, "sightings": player.sightings, "known": player.known}
    if player.gone or player not in board.winners:
        return Result(figures, "abandoned" if player.gone else "lost")
    # Someone who left before their first roll risked nothing, and is nobody's win.
    beaten = [other for other in board.players if other.rolled and other not in board.winners]
    tags = tuple(
        "computer" if other.seat is None else f"player {seats[other.seat].player}"
        for other in beaten
        if other.strength in (0, STRONGEST)
    )
    outcome = "tied" if len(board.winners) > 1 else "won" if beaten else "unopposed"
    return Result(figures, outcome, won=outcome == "won", tags=tags)


def _count_wins(tally: Tally, played: Result) -> Tally:
    if not played.tags:
        return tally
    before = set(tally["beaten"] if tally.get("day") == played.day else ())
    beaten = before | set(played.tags)
    wins = tally.get("wins", 0) + len(beaten - before)
    return {"wins": wins, "day": played.day, "beaten": sorted(beaten)}


def _wins(tally: Tally) -> Standing | None:
    return Standing(tally["wins"]) if tally else None


def _count_sightings(tally: Tally, played: Result) -> Tally:
    return {key: tally.get(key, 0) + played.figures.get(key, 0) for key in ("sightings", "known")}


def _accuracy(tally: Tally) -> Standing | None:
    """In tenths of a percent. Between equals, more questions rank higher."""
    sightings = tally.get("sightings", 0)
    if sightings < FEWEST_SIGHTINGS:
        return None
    return Standing(1000 * tally["known"] // sightings, -sightings)


def _percentage(standing: Standing) -> str:
    return f"{standing.value / 10:.1f}% of {-standing.tie:,}"


WINS = Hall(key="wins", title="Wins", tally=_count_wins, standing=_wins, allotted_only=True)
ACCURACY = Hall(
    key="accuracy", title="Accuracy", tally=_count_sightings, standing=_accuracy, show=_percentage
)
