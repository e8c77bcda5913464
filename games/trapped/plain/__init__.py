"""The plain display: levels told in sentences, and played by typed commands."""
