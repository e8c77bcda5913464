"""Boards that play each other. docs/developers/interbbs.md describes how."""

PATH = "/interbbs"  # where a meeting point's web site takes packets
BAD_PACKET = 3  # the exit status of `upkeep.interbbs_answer` when it refuses a packet
