"""The command line. Nothing here runs for long."""
