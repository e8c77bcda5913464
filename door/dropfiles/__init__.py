"""Dropfiles: how a board says who is calling. Every format gives the same record, a `Caller`."""

from door.dropfiles.caller import Caller
from door.dropfiles.dropfile import DropfileError
from door.dropfiles.formats import read_dropfile

__all__ = ["Caller", "DropfileError", "read_dropfile"]
