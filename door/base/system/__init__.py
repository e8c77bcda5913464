"""All that differs between Unix and Windows. Each has a module with the same names."""

import sys

if sys.platform == "win32":
    from door.base.system import windows as system
else:
    from door.base.system import unix as system

__all__ = ["system"]
