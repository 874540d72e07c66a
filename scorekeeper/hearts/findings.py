"""Moved to `scorekeeper.tricks`."""

from scorekeeper.tricks.findings import VERDICTS  # noqa: F401
