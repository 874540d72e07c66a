"""From frames to landings, and from landings to the plays of a deal."""

from vision.tracker.deals import Tracker

__all__ = ["Tracker"]
