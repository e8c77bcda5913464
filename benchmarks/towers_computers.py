"""How often callers of three skills beat Trivial Towers' computers, and how long they wait.

python -m benchmarks.towers_computers [--games N]
"""

import argparse

from benchmarks.rooms import SKILL_NAMES
from door import kit
from games.towers import computers
from games.towers.bot import KNOWS
from games.towers.cards import difficulty_above
from games.towers.content import Deck, Library, Question
from games.towers.match import Match
from games.towers.ranked import PACE
from games.towers.rules import GameBoard, Player
from games.towers.seen import Seen

_LIBRARY = Library(tuple(Deck(name, (Question("Why?", ("So",)),)) for name in "ABCD"))


def play(seed: int, skill: int, strength: int) -> tuple[bool, list[int]]:
    """Whether the caller won outright, and the milliseconds of each of the computer's turns."""
    chance, seen, board = kit.Random(f"caller {seed}"), Seen({}), GameBoard([], equal_turns=True)
    match = Match(seed=seed, size=2, answer_seconds=30, wait_days=3, board=board)
    caller, turns = Player("Caller", seat=0), []
    for player in (caller, Player("Computer", strength=strength)):
        match.sit(player, 0)
    while board.phase != "over":
        if match.computer_moving:
            turns.append(PACE)
            while match.computer_moving:
                match.play_computer(_LIBRARY, 0)
                turns[-1] += PACE
        elif board.phase == "stumped":
            match.steal(_LIBRARY, seen, 0)
        elif board.phase == "roll":
            match.roll(_LIBRARY, 0)
        elif board.phase == "answer":
            knows = KNOWS[skill][difficulty_above(caller.towers[board.category])]
            match.settle("right" if chance.randrange(100) < knows else "passed", 0)
        else:
            match.take(computers.planned_choice(board, chance), _LIBRARY, seen, 0)
    return board.winners == [caller], turns


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=300)
    count = parser.parse_args().games
    print(f"| Computer | {' | '.join(SKILL_NAMES.values())} | Its mean turn |\n{'|---' * 5}|")
    for strength, computer in computers.COMPUTERS.items():
        games = [[play(seed, skill, strength) for seed in range(count)] for skill in kit.SKILLS]
        shares = " | ".join(f"{sum(won for won, _ in each) / count:.0%}" for each in games)
        turns = [turn for each in games for _, lengths in each for turn in lengths]
        print(f"| {computer.name} | {shares} | {sum(turns) / len(turns) / 1000:.1f} s |")


if __name__ == "__main__":
    main()
