"""A review as people make it: its photographs, what they have said of them, and the deal that comes of both."""

from companion.reviewing.reviewing import Replaying, Reviewing

__all__ = ["Replaying", "Reviewing"]
