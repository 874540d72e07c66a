"""Moved to `scorekeeper.tricks`."""

from scorekeeper.tricks.reader import KEYWORDS  # noqa: F401
