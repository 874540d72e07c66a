"""Names all the cards of a deal at once: each appears only once, which repairs single misreads."""

from collections.abc import Mapping, Sequence

import lap
import numpy as np

from scorekeeper.cards import ALL_CARDS, DECK, Card
from scorekeeper.errors import InputError
from vision.index import Array
from vision.printed import joker_shares
from vision.sighting import Sighting

CLOSE = 3.0  # a naming within this of the best, in log likelihood, is a rival
_FLOOR = 1e-5


def best_match(costs: Array) -> tuple[float, list[int]]:
    """The least cost of giving each row a column of its own, and those columns."""
    cost, columns, _ = lap.lapjv(costs.astype(float), extend_cost=True)
    return float(cost), columns.tolist()


def _costs(sightings: Sequence[Sighting], pack: Sequence[Card]) -> Array:
    """For each sighting, the negative log likelihood of its being each card of the pack."""
    read = []
    for seen in sightings:
        either_joker = seen.chances[len(DECK) :].sum()
        read.append(np.append(seen.chances[: len(DECK)], either_joker * joker_shares(seen.printed)))
    chances = np.stack(read)[:, [ALL_CARDS.index(card) for card in pack]]
    # What is short of certainty is spread over all cards: a faint sighting may be any of them.
    return -np.log(chances + (1 - chances.sum(1, keepdims=True)).clip(0) / len(pack) + _FLOOR)


def costs_of(namings: Sequence[Mapping[Sighting, Card]], pack: Sequence[Card]) -> list[float]:
    """How much less likely each naming of the same sightings is than the first, as a logarithm."""
    sightings, columns = list(namings[0]), {card: column for column, card in enumerate(pack)}
    costs = _costs(sightings, pack)
    totals = [sum(costs[row, columns[names[seen]]] for row, seen in enumerate(sightings)) for names in namings]
    return [float(total - totals[0]) for total in totals]


def namings(sightings: Sequence[Sighting], pack: Sequence[Card]) -> list[dict[Sighting, Card]]:
    """The best naming, then its close rivals. Colour proves no joker, so one that exchanges them is always a rival."""
    if len(sightings) > len(pack):
        raise InputError(f"the photographs show {len(sightings)} cards, but the pack has {len(pack)}")
    costs = _costs(sightings, pack)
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
