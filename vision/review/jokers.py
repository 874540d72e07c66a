"""Which joker is the big one. Their colours are evidence, and where both fall to one trick, so are the later tricks."""

from collections.abc import Callable, Mapping, Sequence

from scorekeeper.cards import ALL_CARDS, BIG_JOKER, LITTLE_JOKER, Card
from vision.review.assignment import costs_of
from vision.review.layouts import Pictured
from vision.review.settling import Settled
from vision.sighting import Sighting

Names = Mapping[Sighting, Card]
_OTHER = {BIG_JOKER: LITTLE_JOKER, LITTLE_JOKER: BIG_JOKER}


def _may_hold_both(trick: Pictured, names: Names) -> bool:
    jokers = sum(names[seen].is_joker for seen in trick.sightings)
    return jokers == 2 or (jokers == 1 and None in trick.ways[0])


def settle_either_way(
    settle: Callable[[Names], Settled], namings: Sequence[Names], tricks: Sequence[Pictured]
) -> tuple[Settled, list[Names]]:
    """Settle the deal, with the jokers named as it fits them best. Returns the namings too, with that one first.

    The other way round stays a rival, so the table is still asked.
    """
    first = namings[0]
    settled = settle(first)
    if any(_may_hold_both(trick, first) for trick in tricks):
        exchanged = {seen: _OTHER.get(card, card) for seen, card in first.items()}
        otherwise = settle(exchanged)
        _, against_colours = costs_of([first, exchanged], ALL_CARDS)
        if otherwise.best.cost + against_colours < settled.best.cost:
            return otherwise, [exchanged, *(names for names in namings if names != exchanged)]
    return settled, list(namings)
