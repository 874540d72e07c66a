"""Staged and rendered games, with their truth."""

from datasets.games.shoot import MOUNTS, Shoot, described

__all__ = ["MOUNTS", "Shoot", "described"]
