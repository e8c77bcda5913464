import os
import subprocess
import sys

import pytest

from door.base.system import system


@pytest.mark.unix
def test_a_job_gives_way_to_this_process_and_hears_none_of_its_signals():
    command = [sys.executable, "-c", "import sys; sys.stdin.read()"]
    with system.start_in_background(command, stdin=subprocess.PIPE) as job:
        assert os.getpriority(os.PRIO_PROCESS, job.pid) == 19
        assert os.getsid(job.pid) == os.getsid(0)  # or Linux would ignore that priority
        assert os.getpgid(job.pid) != os.getpgid(0)
