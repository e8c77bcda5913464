"""What holds on every system."""

import os
import subprocess
import sys
import threading

from door.base.files import replace_file
from door.base.system import system
from door.store.nodes import liveness


def test_a_process_is_alive_until_it_is_killed_and_its_number_is_not_its_name():
    waiting = [sys.executable, "-c", "import os; print(os.getpid(), flush=True); input()"]
    with subprocess.Popen(waiting, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as child:
        pid = int(child.stdout.readline())
        written = f"{liveness.this_machine()} born {system.birth_of(pid)}"
        assert liveness.is_alive(written, pid, beat_at=0, now=10**12)
        assert not liveness.is_alive(written + "0", pid, beat_at=0, now=0)
        os.kill(pid, 9)
    assert not liveness.is_alive(written, pid, beat_at=0, now=0)


def test_a_file_that_a_board_is_reading_is_replaced(tmp_path):
    bulletin = tmp_path / "scores.ans"
    bulletin.write_bytes(b"old")
    reader = bulletin.open("rb")
    done_reading = threading.Timer(0.1, reader.close)
    done_reading.start()
    replace_file(bulletin, b"new")
    done_reading.join()
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"new"]
