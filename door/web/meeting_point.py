"""Where a league's other members bring their packets. A process of its own answers each."""

import asyncio
import subprocess
import sys
from http import HTTPStatus

from aiohttp import web

from door.base.system import system
from door.calls.host import Host
from door.interbbs import BAD_PACKET
from door.interbbs.core import packets
from door.interbbs.core.packets import HEADER_BYTES, PACKET_BYTES, BadPacket
from door.interbbs.store import membership
from door.lines.web import read_at_most, refusal

MOST_WAITING = 8
_ANSWER_SECONDS = 100


class MeetingPoint:
    def __init__(self, host: Host) -> None:
        self._host = host
        self._waiting = 0
        self._one_at_a_time = asyncio.Lock()

    async def meet(self, request: web.Request) -> web.Response:
        us = await self._host.database.read(membership.get)
        try:
            packets.check_size(request.content_length or 0)
            header = await read_at_most(request.content, HEADER_BYTES)
            packets.check_header(header, us.league.id)
            if self._waiting >= MOST_WAITING:
                return refusal(HTTPStatus.SERVICE_UNAVAILABLE, "It is busy. Try again later.")
            return await self._answer(header, request)
        except BadPacket as fault:
            return refusal(HTTPStatus.BAD_REQUEST, f"The packet {fault}.")

    async def _answer(self, header: bytes, request: web.Request) -> web.Response:
        self._waiting += 1
        try:
            data = header + await read_at_most(request.content, PACKET_BYTES)
            packets.check_size(len(data))
            async with self._one_at_a_time:
                status, answer = await asyncio.to_thread(self._answer_apart, data)
        finally:
            self._waiting -= 1
        if status == BAD_PACKET:
            raise BadPacket(answer.decode())
        if status:
            return refusal(HTTPStatus.SERVICE_UNAVAILABLE, "It cannot answer. Its log says why.")
        return web.Response(body=answer, content_type="application/octet-stream")

    def _answer_apart(self, data: bytes) -> tuple[int, bytes]:
        """Run the process that answers a packet. Gives its exit status and its output."""
        command = [sys.executable, "-P", "-m", "door.upkeep.interbbs_answer"]
        if path := self._host.settings.path:
            command.append(str(path))
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
        with system.start_in_background(command, **pipes) as job:
            try:
                answer, _ = job.communicate(data, _ANSWER_SECONDS)
            except subprocess.TimeoutExpired:
                job.kill()
                return 1, b""
        return job.returncode, answer
