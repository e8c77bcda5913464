"""Players: how they are recognised, and what they are told and tell the sysop."""
