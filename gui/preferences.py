"""The window's way to the settings file, which the companion keeps."""

from companion.preferences import MOST_REMEMBERED, Preferences, Setup

__all__ = ["MOST_REMEMBERED", "Preferences", "Setup"]
