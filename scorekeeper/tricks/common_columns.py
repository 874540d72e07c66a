"""The columns that the sheets of several games have."""

from scorekeeper.sheet import TRICKS_TAKEN, Side
from scorekeeper.tricks.columns import SheetColumn
from scorekeeper.tricks.deal import Deal


def _trumps(deal: Deal, _: Side) -> str:
    trump, *others = deal.possible_trumps
    if others or deal.void:
        return ""
    return trump.symbol if trump else "None"


def has_tricks(deal: Deal) -> bool:
    """Whether any trick of a deal is known to have been taken. One that has only its points has none."""
    return not deal.void and any(deal.taken.values())


def _tricks(deal: Deal, side: Side) -> str:
    return str(sum(deal.taken[player] for player in side)) if has_tricks(deal) else ""


TRUMPS = SheetColumn("Trumps", "deal", _trumps, corrects="trump")
TRICKS = SheetColumn("Tricks", "side", _tricks, corrects=TRICKS_TAKEN)
