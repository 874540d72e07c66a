"""Who took a trick, going by how its cards were read."""

import math
from collections.abc import Sequence

from scorekeeper.cards import Card
from scorekeeper.tricks.terms import Terms
from vision.tracker.model.hypothesis import Step
from vision.tracker.model.observations import Observation
from vision.tracker.model.readings import UNKNOWN, Options, card_of
from vision.tracker.model.roles import TAKEN_BACK

NOT_SEEN: Options = ((UNKNOWN, 0.0),)


def likeliest_cards(plays: Sequence[Step], seats: Sequence[int], seen: Sequence[Observation]) -> tuple[Options, ...]:
    """Return the two likeliest cards of each of these seats in one trick."""
    read = {step.seat: seen[step.place].reading.options[:2] for step in plays if step.role is not TAKEN_BACK}
    return tuple([read.get(seat, NOT_SEEN) for seat in seats])


def _best_of_their_suits(cards: Sequence[Card | None], terms: Terms) -> list[int]:
    """The turns whose cards would take the trick, had their own suit been led."""
    return [turn for turn, card in enumerate(cards) if card and terms.taker([*cards[turn:], *cards[:turn]]) == 0]


def taker_chances(trick: Sequence[Options], terms: Terms) -> list[float]:
    """Return the chance that each turn took a trick, where any one card may be its second reading."""
    count = len(trick)
    likeliest = [card_of(options[0][0]) for options in trick]
    readings = [(1.0, likeliest)]
    for turn, options in enumerate(trick):
        for card, cost in options[1:]:
            readings.append((math.exp(-cost), [*likeliest[:turn], card_of(card), *likeliest[turn + 1 :]]))
    chances = [0.0] * count
    for weight, cards in readings:
        # An unseen card takes its share of tricks, and an unseen lead leaves even the suit in doubt.
        open_to = [turn for turn, card in enumerate(cards) if card is None]
        share = len(open_to) / count
        if cards[0] is None:
            open_to += _best_of_their_suits(cards, terms)
            share = max(share, 0.5)
        chances[terms.taker(cards)] += weight * (1 - share)
        for turn in open_to:
            chances[turn] += weight * share / len(open_to)
    total = sum(chances)
    return [chance / total for chance in chances]
