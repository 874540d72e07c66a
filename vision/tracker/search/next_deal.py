"""When the search may stop, because the observations are surely of the next deal."""

import math

from vision.tracker.model.hypothesis import Hypothesis, card_bit
from vision.tracker.model.readings import UNKNOWN
from vision.tracker.search.beam import MARGIN, Beam

BEYOND_DOUBT = 11.0  # the cost by which a new deal must lead the old one going on


def _thrown_in(deal: Hypothesis, tricks: int) -> bool:
    """A card or two may as well be a trick that was only partly seen."""
    return 2 * deal.laid > tricks - deal.trick


def is_another_deal(hypothesis: Hypothesis, tricks: int) -> bool:
    """Whether a hypothesis's next deal is hardly the rest of the one before: by its cards, or by their number."""
    old = hypothesis.deal
    replayed = (hypothesis.cards & old.cards & ~card_bit(UNKNOWN)).bit_count()
    late = 2 * old.trick > tricks and not hypothesis.trick  # once it has tricks, its own cards must show it
    return late or _thrown_in(old, tricks) or replayed > 1 or old.trick + hypothesis.trick > tricks


def has_begun(beam: Beam, tricks: int) -> bool:
    """Whether the next deal has surely begun. That an unfinished one was given up takes a trick or more to show."""
    best, old = beam[0], beam[0].ended
    if not old:
        return False
    lead = next((each.cost - best.cost for each in beam if not each.ended), math.inf)
    if old.trick == tricks:
        return lead > BEYOND_DOUBT or best.trick > 1
    if _thrown_in(old, tricks):
        return lead > BEYOND_DOUBT or (lead > MARGIN and best.trick > 1) or best.trick > 4
    if not is_another_deal(best, tricks):
        return lead == math.inf and best.trick > 0
    return (lead > 2 * BEYOND_DOUBT and best.trick > 0) or (lead > MARGIN and best.trick > 2) or best.trick > 4
