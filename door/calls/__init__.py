"""What drives one call and one play."""
