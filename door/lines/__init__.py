"""The ways in. Each is a byte stream with the shape of `line.Line`."""
