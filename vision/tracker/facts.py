"""The names that the search still imports. They are in `constraints.py`."""

from vision.tracker.constraints import (
    Added,
    Confirmed,
    Ended,
    FromOpenHand,
    Gathered,
    Led,
    Named,
    NoPlay,
    PlayedBy,
    TakenBack,
    TricksLeft,
)
from vision.tracker.constraints import Constraint as Fact

__all__ = [
    "Added",
    "Confirmed",
    "Ended",
    "Fact",
    "FromOpenHand",
    "Gathered",
    "Led",
    "Named",
    "NoPlay",
    "PlayedBy",
    "TakenBack",
    "TricksLeft",
]
