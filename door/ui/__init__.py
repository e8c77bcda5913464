"""Screens as data. A screen is written once, and `run` shows it in any display.

`docs/developers/development.md` shows how to add one.
"""

from door.terminal.controls import Link
from door.ui.actions import ANY_KEY, CONTINUE, LEAVE, Action, Leave, answer
from door.ui.blocks import (
    Art,
    Banner,
    Cellar,
    Facts,
    Field,
    Gap,
    Heading,
    Key,
    Options,
    Said,
    Tabs,
    Text,
    labelled,
)
from door.ui.containers import Box, ByWidth, Columns, Stack
from door.ui.drawing import (
    Area,
    Block,
    Drawing,
    Words,
    flowed,
    links_to,
    padded,
    shortened,
    wrapped,
)
from door.ui.grid import Column
from door.ui.loop import DATABASE_AWAY, ask, attempt, backdrop, confirm, offer, run, tell
from door.ui.screen import Screen
from door.ui.table import Entry, Table, menu

__all__ = [
    "ANY_KEY",
    "CONTINUE",
    "DATABASE_AWAY",
    "LEAVE",
    "Action",
    "Area",
    "Art",
    "Banner",
    "Block",
    "Box",
    "ByWidth",
    "Cellar",
    "Column",
    "Columns",
    "Drawing",
    "Entry",
    "Facts",
    "Field",
    "Gap",
    "Heading",
    "Key",
    "Leave",
    "Link",
    "Options",
    "Said",
    "Screen",
    "Stack",
    "Table",
    "Tabs",
    "Text",
    "Words",
    "answer",
    "ask",
    "attempt",
    "backdrop",
    "confirm",
    "flowed",
    "labelled",
    "links_to",
    "menu",
    "offer",
    "padded",
    "run",
    "shortened",
    "tell",
    "wrapped",
]
