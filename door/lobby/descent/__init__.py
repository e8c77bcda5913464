"""The Descent's screens."""
