"""A play from its allotment to its replay, and the content and tables that it uses."""
