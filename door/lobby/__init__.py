"""The screens around the games. Nothing is imported here, so that the title loads fast."""
