"""The process that answers one packet for a meeting point. Its argument is the settings file.

It reads the packet from standard input. It writes either the packet that answers it or, with the
status `BAD_PACKET`, what is wrong.
"""

import logging
import sys
from contextlib import closing

from door.interbbs import BAD_PACKET
from door.interbbs.core.packets import BadPacket
from door.interbbs.exchange import answer
from door.store.db.sessions import Store
from door.upkeep.logs import begin_job

log = logging.getLogger("door.upkeep.interbbs_answer")  # its __name__ is __main__


def main(config: str = "") -> int:
    live = begin_job(config, games=None)
    try:
        with closing(Store(live, {})) as store:  # nothing is played, so no game is loaded
            sys.stdout.buffer.write(answer(store, sys.stdin.buffer.read()))
    except BadPacket as fault:
        log.warning("InterBBS: a packet that came by HTTP %s", fault)
        sys.stdout.buffer.write(str(fault).encode())
        return BAD_PACKET
    except Exception as error:
        log.error("InterBBS: a packet was not answered: %s", error)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
