"""Stored games in the window: importing them, putting them right, and their standings."""
