"""What a ranked game records for each caller, and the halls that rank it."""

from collections.abc import Sequence

from door.kit import Hall, Result, Seat, Standing, Tally
from games.towers.computers import COMPUTERS, STRONGEST
from games.towers.rules import CATEGORIES, FLOORS, GameBoard, Player

FEWEST_SIGHTINGS = 100
FEWEST_FLOORS = 4  # on each side, for a win over a caller to count
_QUARTERS = 4
_OUTCOMES = {"unopposed": "Won unopposed", "abandoned": "Left the table"}


def take_answers(player: Player) -> dict[str, int]:
    """Give the figures for the player's accuracy, and start counting them afresh."""
    figures = {"sightings": player.sightings, "known": player.known}
    player.sightings = player.known = 0
    return figures


def beaten_by(board: GameBoard, winner: Player) -> list[Player]:
    """The losers who built enough to count, so that a spare handle cannot give away a win."""
    return [
        other
        for other in board.players
        if other not in board.winners
        if other.strength or min(other.floors, winner.floors) >= FEWEST_FLOORS
    ]


def result(board: GameBoard, player: Player, seats: Sequence[Seat]) -> Result:
    """The result of a caller who has left or whose game is over. Its tags name those beaten."""
    figures = {"floors": player.floors, **take_answers(player)}
    if player.stolen:
        figures["stolen"] = player.stolen
    if player.gone or player not in board.winners:
        return Result(figures, "abandoned" if player.gone else "lost")
    tags = tuple(
        _computer_tag(other.strength)
        if other.seat is None
        else f"player {seats[other.seat].player}"
        for other in beaten_by(board, player)
    )
    if len(board.winners) > 1:
        return Result(figures, "tied", tags=tags)
    return Result(figures, "won" if tags else "unopposed", won=bool(tags), tags=tags)


def describe(result: Result) -> str:
    """A stored result in words, for the end of its replay."""
    words = _OUTCOMES.get(result.outcome, result.outcome.capitalize())
    if "floors" not in result.figures:
        return f"{words}."
    return f"{words}, with {result.figures['floors']} of {CATEGORIES * FLOORS} floors."


def _computer_tag(strength: int) -> str:
    return "computer" if strength == STRONGEST else f"computer {strength}"


_WORTH = {_computer_tag(strength): each.quarters for strength, each in COMPUTERS.items()}


def _count_wins(tally: Tally, played: Result) -> Tally:
    """Whole wins and spare quarters are kept apart, so tallies from before weighting still hold."""
    if not played.tags:
        return tally
    before = set(tally["beaten"] if tally.get("day") == played.day else ())
    beaten = before | set(played.tags)
    earned = sum(_WORTH.get(tag, _QUARTERS) for tag in beaten - before)
    wins, quarters = divmod(tally.get("quarters", 0) + earned, _QUARTERS)
    counted = {"wins": tally.get("wins", 0) + wins, "day": played.day, "beaten": sorted(beaten)}
    return counted | ({"quarters": quarters} if quarters else {})


def _wins(tally: Tally) -> Standing | None:
    """Spare quarters break a tie. They are negative, since the lower tie ranks higher."""
    return Standing(tally["wins"], -tally.get("quarters", 0)) if tally else None


def _with_quarters(standing: Standing) -> str:
    return f"{standing.value - standing.tie / _QUARTERS:,.2f}".rstrip("0").rstrip(".")


def _count_sightings(tally: Tally, played: Result) -> Tally:
    return {key: tally.get(key, 0) + played.figures.get(key, 0) for key in ("sightings", "known")}


def _accuracy(tally: Tally) -> Standing | None:
    """The share known, in tenths of a percent. Between equals, more questions rank higher."""
    sightings = tally.get("sightings", 0)
    if sightings < FEWEST_SIGHTINGS or not tally["known"]:
        return None
    return Standing(1000 * tally["known"] // sightings, -sightings)


def _percentage(standing: Standing) -> str:
    return f"{standing.value / 10:.1f}% of {-standing.tie:,}"


WINS = Hall(
    key="wins",
    title="Wins",
    tally=_count_wins,
    standing=_wins,
    show=_with_quarters,
    allotted_only=True,
)
ACCURACY = Hall(
    key="accuracy", title="Accuracy", tally=_count_sightings, standing=_accuracy, show=_percentage
)
