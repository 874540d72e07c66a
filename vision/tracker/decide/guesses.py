"""Once a deal is over, names the cards that the reader could not: from those that are left, and by suit.

Suit speaks only here: for a card that was not read, and between two that were read alike.
"""

import math
from collections.abc import Collection

from vision.tracker.decide.explanation import UNCHANGED, Explanation
from vision.tracker.decide.names import Cards, Slot
from vision.tracker.model.hands import REVOKE
from vision.tracker.model.readings import NUMBERS, UNKNOWN

MOST_GUESSED = 4  # cards of one deal that have no name
MOST_DISPLACED = 4  # and that lost theirs to another
MOST_TRIED = 32  # guesses at a time
STOPPED = 4.0  # the cost of names by which the table stopped with points still to play for


def nameless(explanation: Explanation) -> list[Slot]:
    """Return the plays that have no card, but for those that a person said nobody can name."""
    options = explanation.names.options
    return [
        slot
        for slot in explanation.slots
        if explanation.card(slot) == UNKNOWN and (explanation.is_hidden(slot) or len(options[slot]) > 1)
    ]


def _cost(explanation: Explanation, changed: Cards) -> float:
    cost = explanation.cost_of_choices(changed)
    return cost if explanation.may_stop(changed) else cost + STOPPED


def guess(explanation: Explanation, like: Explanation | None = None) -> None:
    """Name the explanation's nameless cards, starting from the guesses of one that it is `like`."""
    names, seen = explanation.names, explanation.seen
    unknown = nameless(explanation)
    displaced = [slot for slot in names.displaced() if slot in seen and slot not in explanation.model.constraints.added]
    if len(unknown) > MOST_GUESSED:
        return
    if len(displaced) > MOST_DISPLACED:
        displaced = []
    holders = [holder for slot in displaced if (holder := names.owners.get(names.options[slot][0][0])) in seen]
    loose = sorted({*unknown, *displaced, *filter(None, holders)})
    for slot in loose:
        may_be_any = (unknown or slot in displaced) and slot in seen
        if slot in unknown or (may_be_any and not explanation.observation(seen[slot]).given.named):
            names.options[slot] = explanation.sightings.guesses(slot[0], names.options.get(slot))
        names.cards.setdefault(slot, UNKNOWN)
    pack = {NUMBERS[card] for card in explanation.terms.cards}
    for slot in unknown:
        if like and like.card(slot) in pack and like.card(slot) not in names.owners:
            names.apply({slot: like.card(slot)})
    _improve(explanation, loose)
    for slot in loose:
        read = dict(explanation.observation(seen[slot]).reading.options) if slot in seen else {}
        if explanation.card(slot) == UNKNOWN or explanation.card(slot) not in read:
            explanation.guessed.add(slot)


def _improve(explanation: Explanation, loose: Collection[Slot]) -> None:
    kept = set(explanation.slots).difference(loose)
    for _ in range(2 * len(loose)):
        tried = explanation.names.changes(2 * REVOKE, MOST_TRIED, loose, kept)
        least, best = _cost(explanation, UNCHANGED) - 1e-6, None
        by_suit = [(cost + explanation.cost_of_choices(cards), cards) for cost, cards in tried]
        for cost, cards in sorted(by_suit, key=lambda each: each[0]):
            if cost >= least:
                break
            if not explanation.may_stop(cards):  # which is slow to ask, so only of those that may still be best
                cost += STOPPED
            if cost < least:
                least, best = cost, cards
        if best is None:
            return
        explanation.names.apply(best)


def cost_of_guesses(explanation: Explanation) -> float:
    """Return the cost that the guessed plays are just these cards, of all that they might have been.

    The search's cost covers every name that they may have, and an explanation has only one.
    """
    names, cost = explanation.names, 0.0
    for slot in explanation.guessed:
        options = dict(names.options[slot])
        own = options[names.cards[slot]]
        free = [other for card, other in options.items() if names.owners.get(card, slot) in explanation.guessed]
        cost += math.log(sum(math.exp(own - other) for other in free))
    return cost
