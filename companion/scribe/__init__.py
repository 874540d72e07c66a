"""Keeps a game in step with what the camera saw and what people have said of it."""

from companion.scribe.scribe import Scribe, Trouble
from companion.scribe.undoing import SECOND_LOOK

__all__ = ["SECOND_LOOK", "Scribe", "Trouble"]
