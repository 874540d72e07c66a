"""Labelled pictures for training the reader."""

from datasets.tiles.maker import Tile, TileMaker

__all__ = ["Tile", "TileMaker"]
