"""From a picture to the cards in it."""

from vision.reader.reader import Reader

__all__ = ["Reader"]
