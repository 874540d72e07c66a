"""Who is likely to have taken a trick, going by how its cards were read."""

import math

from scorekeeper.cards import DECK
from scorekeeper.tricks.terms import Terms
from vision.tracker.clues import UNKNOWN

Slots = tuple[tuple[tuple[int, float], ...], ...]  # for each turn of a trick, its card's likeliest options


def takers(slots: Slots, terms: Terms) -> list[float]:
    """The chance that each turn took a trick, where any one card may be its second reading."""
    count, best = len(slots), [options[0][0] for options in slots]
    chances = [0.0] * count
    others = [(turn, *options[1]) for turn, options in enumerate(slots) if len(options) > 1]
    for turn, card, cost in [(0, best[0], 0.0), *others]:
        cards = [None if each == UNKNOWN else DECK[each] for each in (*best[:turn], card, *best[turn + 1 :])]
        weight, unseen = math.exp(-cost), [place for place, each in enumerate(cards) if each is None]
        # An unseen card takes its share of tricks, and an unseen lead leaves even the suit in doubt.
        open_to = range(count) if cards[0] is None else unseen
        share = max(len(unseen), count / 2 * (cards[0] is None)) / count
        chances[terms.taker(cards)] += weight * (1 - share)
        for place in open_to:
            chances[place] += weight * share / len(open_to)
    total = sum(chances)
    return [chance / total for chance in chances]
