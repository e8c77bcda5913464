"""The command line, and the sysop's chores."""
