"""The daily room in the Descent: one generated level."""
