"""Stages evenings of any trick game as landings, with no drawing, and keeps the truth."""

from datasets.landings.evening import Evening, StagedDeal, stage
from datasets.landings.habits import HELD_OUT, Habits

__all__ = ["HELD_OUT", "Evening", "Habits", "StagedDeal", "stage"]
