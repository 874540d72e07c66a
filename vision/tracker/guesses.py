"""What a card may have been that was played unseen, or whose reading another card has a better claim to."""

import math
from collections.abc import Sequence
from itertools import takewhile

from scorekeeper.cards import ALL_CARDS
from vision.tracker.accounts import Step
from vision.tracker.clues import NUMBERS, UNKNOWN, Options, firmness
from vision.tracker.costs import INCIDENTS, LAID, SEEN_LATE
from vision.tracker.moves import MISFIT, Moves

UNLIKE = 3.0  # the further cost of a misread that has both the rank and the suit wrong
GLIMPSE = 7.0  # the most that it counts for an unseen card that it showed as its trick went
SMEARED = 4.0  # and if it was moving then, since such cards are often misread


def guesses(moves: Moves, steps: Sequence[Step], trick: int, read: Options | None, opens: bool) -> Options:
    """Any card of the pack, but sooner one that showed as the trick went, or that the rules name if it `opens`."""
    known, terms = dict(read or ((UNKNOWN, GLIMPSE),)), moves.terms
    costs = dict.fromkeys(sorted(NUMBERS[card] for card in terms.cards), known[UNKNOWN])
    if read and (seen := read[0][0]) != UNKNOWN:
        for card in costs:
            costs[card] += UNLIKE * (
                ALL_CARDS[card].suit != ALL_CARDS[seen].suit and ALL_CARDS[card].rank != ALL_CARDS[seen].rank
            )
    for step in takewhile(lambda step: step.role != LAID, steps):
        if step.role in INCIDENTS and trick <= step.number <= trick + (step.role in SEEN_LATE):
            reading = (clue := moves.clues[step.place]).reading
            if reading.card in costs:
                gain = min(firmness(reading.chance), GLIMPSE if clue.rested else SMEARED)
                gain *= 1 if step.number == trick else 0.5
                costs[reading.card] = min(costs[reading.card], known[UNKNOWN] - gain)
    for opening, chance in moves.openings.items() if opens else ():
        costs[opening] -= max(GLIMPSE + math.log(chance), 0.0)
    return tuple(sorted((costs | known | {UNKNOWN: MISFIT}).items(), key=lambda option: option[1]))
