"""Names all the cards of a deal at once: each appears only once, which repairs single misreads."""

from collections.abc import Sequence

import lap
import numpy as np

from scorekeeper.cards import DECK, Card
from scorekeeper.errors import InputError
from vision.index import Array
from vision.sighting import Sighting

CLOSE = 3.0  # a naming within this of the best, in log likelihood, is a rival
_FLOOR = 1e-5


def best_match(costs: Array) -> tuple[float, list[int]]:
    """The least cost of giving each row a column of its own, and those columns."""
    cost, columns, _ = lap.lapjv(costs.astype(float), extend_cost=True)
    return float(cost), columns.tolist()


def namings(sightings: Sequence[Sighting], pack: Sequence[Card]) -> list[dict[Sighting, Card]]:
    """The best naming, then its close rivals."""
    if len(sightings) > len(pack):
        raise InputError(f"the photographs show {len(sightings)} cards, but the pack has {len(pack)}")
    # Both jokers have the one chance after the 52, so a naming that exchanges them is always a rival.
    columns = [len(DECK) if card.is_joker else DECK.index(card) for card in pack]
    read = np.stack([seen.chances for seen in sightings])
    chances, in_pack = read[:, columns], read[:, list(dict.fromkeys(columns))].sum(1, keepdims=True)
    # What is short of certainty is spread over all cards: a faint sighting may be any of them.
    costs = -np.log(chances + (1 - in_pack).clip(0) / len(pack) + _FLOOR)
    least, best = best_match(costs)
    found = {tuple(best): least}
    for row, column in enumerate(best):
        barred = costs.copy()
        barred[row, column] = 1e6
        cost, other = best_match(barred)
        if cost < least + CLOSE:
            found[tuple(other)] = cost
    ranked = sorted(found, key=lambda naming: found[naming])
    return [{seen: pack[n] for seen, n in zip(sightings, naming, strict=True)} for naming in ranked]
