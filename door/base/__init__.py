"""What every part may use: the clock, errors, names, addresses, files and passwords."""
