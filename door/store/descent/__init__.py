"""The Descent: each day's rooms, the tries at them, and the depth and awards that they earn."""
