"""The record that art editors put after a picture."""

import struct


def sauce(columns=80, ice=False, comments=(), kind=(1, 1)):
    block = b"".join(comment.ljust(64) for comment in comments)
    record = struct.pack(
        "<7s35s20s20s8sI2B4H2B22s",
        *(b"SAUCE00", b"Title", b"Artist", b"Group", b"19960401", 0, *kind),
        *(columns, 25, 0, 0, len(comments), ice, b"IBM VGA"),
    )
    return b"\x1a" + (b"COMNT" + block if comments else b"") + record
