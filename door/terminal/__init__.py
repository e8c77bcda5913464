"""Bytes to keys and screens to bytes. Nothing here does I/O."""
