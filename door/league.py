"""Decides which listed board, if any, an RLogin greeting comes from."""

import hmac
from collections.abc import Sequence
from ipaddress import ip_address, ip_network

from door.errors import Refused
from door.lines.greeting import Greeting
from door.settings import LeagueBoard, Settings
from door.visit import Visit, Vouched


def visit_from(greeting: Greeting, address: str, settings: Settings) -> Visit:
    board = _board_of(greeting, address, settings.rlogin.boards)
    name, alias = (greeting.real_name, greeting.user) if greeting.real_name else (greeting.user, "")
    return Visit(
        vouched=Vouched(board.tag.upper(), greeting.user, name, alias, greeting.number),
        game=greeting.game,
        level=greeting.level,
        seconds_left=greeting.seconds_left,
        ansi=greeting.ansi is not False,
    )


def _board_of(greeting: Greeting, address: str, boards: Sequence[LeagueBoard]) -> LeagueBoard:
    """A tag proves nothing. It only narrows the choice, so it can never name another board."""
    proved = [board for board in boards if _is_proved(board, greeting.secret or "", address)]
    # A secret says more than an address, which two boards on one machine share.
    proved = [board for board in proved if board.secret] or proved
    if greeting.tag:
        proved = [board for board in proved if board.tag.upper() == greeting.tag.upper()]
    if len(proved) != 1:
        raise Refused("Your board is not in this league, or its tag, secret or address is wrong.")
    return proved[0]


def _is_proved(board: LeagueBoard, secret: str, address: str) -> bool:
    networks = [ip_network(each, strict=False) for each in board.addresses]
    if networks and not any(ip_address(address) in network for network in networks):
        return False
    return not board.secret or hmac.compare_digest(board.secret.encode(), secret.encode())
