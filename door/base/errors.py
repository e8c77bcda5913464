"""Failures that a sysop or a caller is told about in one line."""


class TrapdoorError(Exception):
    """Its text names the cause and, where there is one, the cure."""


class SettingsError(TrapdoorError):
    """`sysop.toml` has a mistake, or cannot be read."""


class Unavailable(TrapdoorError):
    """The database cannot be used just now. The text is for the sysop."""


class Refused(TrapdoorError):
    """The rules do not allow it. The text is for whoever asked."""

    def __init__(self, reason: str, **facts: object) -> None:
        """The store refuses a caller with a `Reason`, so that a screen need not match words."""
        super().__init__(reason.format(**facts) if facts else str(reason))
        self.reason = reason


class OtherRelease(Refused):
    """The database is in the hands of an older or a newer Trapdoor. The text is for the sysop."""


def needs_extra(feature: str, extra: str) -> str:
    # It names a path, since on a package index the project's name may be someone else's. It names
    # no installer, since plain pip would not reach a Trapdoor that uv or pipx has installed.
    return (
        f"{feature} needs an extra: install Trapdoor again from its source,"
        f" with '.[{extra}]' in place of the dot"
    )
