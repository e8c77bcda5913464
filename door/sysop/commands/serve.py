"""`trapdoor serve`."""

import asyncio

import click

from door.sysop.installation import installation
from door.upkeep.logs import log_to_standard_error


@click.command()
def serve() -> None:
    """Listen for callers. It needs no set-up."""
    from door.base.spare_time import new_loop
    from door.serve.process import run_server

    log_to_standard_error()
    opened = installation()
    with asyncio.Runner(loop_factory=new_loop) as runner:
        runner.run(run_server(lambda: opened.store))
