"""Moved to `scorekeeper.tricks`."""

from scorekeeper.tricks.layout import Turn  # noqa: F401
