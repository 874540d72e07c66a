"""Moved to `scorekeeper.tricks`."""

from scorekeeper.tricks.questions import Question, questions  # noqa: F401
