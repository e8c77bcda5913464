"""A game's start and its timed events, and the games that wait for their callers."""
