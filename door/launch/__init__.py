"""The door's process, which a board launches for one caller."""
