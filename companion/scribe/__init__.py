"""Keeps a game in step with what the camera saw and what people have said of it."""

from companion.scribe.scribe import Scribe, Trouble

__all__ = ["Scribe", "Trouble"]
