"""The wall, last callers, pages and mutes."""
