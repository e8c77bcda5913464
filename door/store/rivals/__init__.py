"""Challenges, each player's try at them, and the running scores."""
