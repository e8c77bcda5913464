"""How often a bot with human limits clears each Heartbreaker level, and what its play costs.

python benchmarks/heartbreaker_bot.py [GAMES]
"""

import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from games.heartbreaker.rules import LEVELS
from tests.games.heartbreaker.bot import play_level, started, traffic


def main(games: int) -> None:
    print(f"| Level | Cleared, no delay | Cleared, 150 ms | Bytes a second |\n{'|---' * 4}|")
    for number in LEVELS:
        cleared = {0: 0, 150: 0}
        sent = milliseconds = 0
        for delay in cleared:
            for seed in range(games):
                game = started(number, seed=seed)
                game.views = list  # checking every display at every key would take most of the time
                level, pages = play_level(game, delay)
                cleared[delay] += not level.hearts
                if not delay:
                    sent += traffic(pages)
                    milliseconds += level.now
        rates = " | ".join(f"{wins / games:.0%}" for wins in cleared.values())
        print(f"| {number} | {rates} | {1000 * sent // milliseconds} |", flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 100)
