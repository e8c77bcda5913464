"""What each release promised, in a folder named for its version. Those files never change."""

from pathlib import Path

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/surface.json"))
