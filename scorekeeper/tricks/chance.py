"""The chance that a deal's points are right, on the same side of one threshold as `is_sure`.

A search weighs what a camera or photographs showed. It knows nothing of what the referee doubts besides, or of what a
person has settled since, so those are taken into account here.
"""

from scorekeeper.tricks.deal import Deal
from scorekeeper.tricks.questions import is_sure

SURE = 0.99  # a deal is sure from this chance on. Set lower, wrong scores pass unasked; higher, the table is pestered.
UNWEIGHED = 0.5  # the most that a deal is given while it has a doubt that no search has weighed
DECIMALS = 3


def rounded(chance: float) -> float:
    """A chance as it is stored and reported. Rounding never takes it up to `SURE`."""
    near = round(min(max(chance, 0.0), 1.0), DECIMALS)
    if chance < SURE <= near:
        return round(SURE - 10**-DECIMALS, DECIMALS)
    return near


def _was_read(deal: Deal) -> bool:
    """Whether its points come from pictures, and not from figures or cards that a person gave."""
    if deal.void or deal.by_hand:
        return False
    if deal.typed:  # won piles are read as figures, with no plays
        return not deal.plays and deal.details.chance is not None
    sources = {play.source for play in deal.plays}
    if "file" in sources and deal.details.chance is not None:  # it was exported with its chance
        return True
    return "camera" in sources or "photo" in sources


def weighed_chance(deal: Deal) -> float | None:
    """The search's own chance for a deal that is not sure, if that accounts for the doubt."""
    weighed = deal.details.chance
    if weighed is None or weighed >= SURE or not _was_read(deal):
        return None
    return rounded(weighed)


def chance(deal: Deal) -> float | None:
    """From 0 to 1, or None where a person gave the points or the cards. It is 0 until the deal has a score."""
    if not _was_read(deal):
        return None
    if is_sure(deal):
        return max(rounded(deal.details.chance or 0.0), SURE)
    if not deal.scored:
        return 0.0
    weighed = weighed_chance(deal)
    if weighed is None:
        return UNWEIGHED
    if deal.details.guessed or deal.unplaced:
        return min(weighed, UNWEIGHED)
    return weighed
