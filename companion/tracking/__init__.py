"""Keeps a game in step with what the camera saw and what people have said of it."""

from companion.tracking.tracked_game import TrackedGame, Trouble

__all__ = ["TrackedGame", "Trouble"]
