"""Seasons and standings, and the halls that are read from them."""
