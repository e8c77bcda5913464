"""The server's process: its ports, and the leagues that call them."""
