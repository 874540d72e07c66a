"""The failures that a person can act on. Each message is one line that names the cause."""


class TrickwatchError(Exception):
    """The base of every error that is meant to be shown as it is."""


class InputError(TrickwatchError, ValueError):
    """Something typed, clicked or brought in cannot be used. Nothing was changed."""


class StorageError(TrickwatchError):
    """Stored games cannot be read or written. Nothing was overwritten."""


def quoted(text: str) -> str:
    """A user's text, short enough and plain enough to stand in a one-line message."""
    return repr(text if len(text) <= 40 else text[:40] + "…")
