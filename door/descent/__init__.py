"""The Descent's rules and pictures. Its rooms come from the games, through the kit."""
