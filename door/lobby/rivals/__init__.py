"""Leaving and taking challenges, and the running scores."""
