"""What is timed as a whole process: a command's start, and the largest import of questions."""

import os
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from random import Random

from benchmarks.everything import boards
from benchmarks.everything.commands import write_sample_files
from benchmarks.everything.timing import Times, in_turns, processor_seconds
from benchmarks.speed.rows import duration
from benchmarks.speed.stage import TRAPDOOR, compile_bytecode, server, wait_for_background_jobs
from door.kit import counted
from door.settings import FILE_NAME
from games.towers.question_tools.readers import MAX_BYTES

ROUNDS = 5
IMPORTS = ((15, 1), (9, 40), (3, 1))  # the words in each question, and the decks


def time_calls(both: Sequence[Path]) -> list[Times]:
    """The commands that own a line. A caller hangs up at once, and a server is stopped at once."""

    def measure(board: Path) -> Times:
        times = {}
        with boards.copy_of(board) as folder:
            write_sample_files(folder)
            for words in ("notices DOOR.SYS", "run DOOR.SYS", "play --as Caller0"):
                times[f"`{words.split()[0]}`"], _ = _run(folder, TRAPDOOR, *words.split())
            began = processor_seconds()
            with server(folder / FILE_NAME):
                pass
            times["`serve`"] = processor_seconds() - began
            wait_for_background_jobs(folder / FILE_NAME)
        return times

    return in_turns(measure, both)


def time_whole_processes(new: Path, seed: int) -> None:
    compile_bytecode()
    print("| Whole process | Processor time | Times `import asyncio` | Memory |\n|---|---|---|---|")
    bare, _ = min(_run(new, sys.executable, "-c", "import asyncio") for _ in range(ROUNDS))
    seconds, _ = min(_run(new, TRAPDOOR, "--help") for _ in range(ROUNDS))
    print(f"| `--help` | {duration(seconds)} | {seconds / bare:.1f} | |")
    for words, categories in IMPORTS:
        with boards.copy_of(new) as folder:
            count = _write_questions(folder / "quiz.csv", words, categories, Random(seed))
            what = f"Importing {count:,} questions in 20 MiB, as {counted(categories, 'deck')}"
            for name in (what, "The same file again"):
                seconds, memory = _run(folder, TRAPDOOR, "questions", "import", "quiz.csv")
                print(f"| {name} | {seconds:.1f} s | | {memory} MiB |", flush=True)


def _run(folder: Path, *command: str) -> tuple[float, int]:
    """Its processor time, and its most memory in MiB, which is never less than this process's."""
    nowhere = subprocess.DEVNULL
    with subprocess.Popen(command, cwd=folder, stdin=nowhere, stdout=nowhere) as process:
        _, status, used = os.wait4(process.pid, 0)
    assert status == 0, command
    return used.ru_utime + used.ru_stime, used.ru_maxrss // 1024


def _write_questions(path: Path, words: int, categories: int, random: Random) -> int:
    letters = "abcdefghilmnoprstu"
    known = ["".join(random.choices(letters, k=random.randint(3, 9))) for _ in range(5000)]
    with path.open("w") as file:
        count, size = 0, file.write("Question,Answer,Category\n")
        while size < MAX_BYTES - 200:
            asked, answer = " ".join(random.choices(known, k=words)), random.choice(known)
            size += file.write(f"What is {asked}?,{answer},T{count % categories}\n")
            count += 1
    return count
