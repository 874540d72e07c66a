"""Keeps the tracker's chance with a deal, without writing to the ledger each time that it stirs."""

from scorekeeper import Deal
from scorekeeper.tricks.chance import SURE, rounded

WORTH_WRITING = 0.01  # the least change that is stored while more may still be seen. Set lower, every frame is a step.
OTHER_SCORE = "The cards may have gone another way, with another score. Look through the tricks."


def chance_to_store(deal: Deal, chance: float, last_word: bool) -> float | None:
    """The chance for a deal's details. Only a complete deal has one. `last_word` says that no more will be seen."""
    if not deal.complete or deal.typed:
        return None
    stored, new = deal.details.chance, rounded(chance)
    if stored is None or last_word:
        return new
    if abs(new - stored) < WORTH_WRITING and (new < SURE) == (stored < SURE):
        return stored
    return new


def would_pass_for_sure(deal: Deal, chance: float) -> bool:
    """Whether a deal is short of sure with nothing left to ask, as when a person has already named the doubted card."""
    return deal.complete and chance < SURE and not any(play.asked for play in deal.plays)
