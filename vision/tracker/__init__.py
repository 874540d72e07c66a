"""From sightings over time to the plays of a deal."""

from vision.tracker.tracker import FirstLead, Key, Reading, Tracker

__all__ = ["FirstLead", "Key", "Reading", "Tracker"]
