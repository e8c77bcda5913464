"""The running processes, their nodes, and what passes between them."""
