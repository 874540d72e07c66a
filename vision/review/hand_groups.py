"""Sorts the cards in photographs into the hands of a deal, by where they lie."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import combinations, permutations

import numpy as np

from vision.index import Array, middle
from vision.review.layouts import from_overhead
from vision.review.shots import Shot
from vision.sighting import READ, Sighting

HANDS = 4
EACH = 13  # cards in a hand
MOST_IN_ONE_HAND = 18  # a photograph with more cards than this shows several hands
GLIMPSED = 0.25  # the chance of being a card, from which a faint sighting may fill a place in its hand
# Distances are in card diagonals.
ADJACENT = 0.9  # cards that are nearer than this lie side by side, as the suits of one hand do
FAR = 1.5  # a card that is further than this from the rest of its hand may be of none
CLEARLY_NEARER = 1.25  # how many times further another hand must be, for a card to be plainly of its own
ASKEW = np.radians(35)  # the most that a hand may lie from the direction of its seat
OFF_CENTRE = 0.4  # of the furthest hand's distance from the middle. A hand that is nearer is at no seat.


@dataclass(eq=False)
class ShownHand:
    """The sightings of one hand. One that is in no photograph has none."""

    shot: Shot | None = None
    cards: list[Sighting] = field(default_factory=list)  # at most as many as a hand has
    extra: list[Sighting] = field(default_factory=list)  # that lie with it, but for which it has no room
    loose: set[Sighting] = field(default_factory=set)  # those of its cards that may lie with another hand

    def take(self, seen: Sighting) -> None:
        if len(self.cards) < EACH:
            self.cards.append(seen)
        else:
            self.extra.append(seen)


@dataclass(frozen=True)
class ShownHands:
    """Always four. They are clockwise from the top of one photograph, or in the order of several."""

    hands: tuple[ShownHand, ...]
    in_a_ring: bool = False  # they lie round a table, so one player's hand tells whose the others are
    at_seats: bool = True  # it is plain which of them is first, and how the others follow
    crowded: bool = False  # they run into each other, so that where a card lies proves little
    left_out: tuple[Shot, ...] = ()


def _first_and_other_sightings(shot: Shot) -> tuple[list[Sighting], list[Sighting]]:
    """The surest sighting of each card that was read; and then the second sightings, and the faint ones."""
    first = list({seen.card: seen for seen in reversed(shot.read)}.values())[::-1]
    others = [seen for seen in shot.sightings if seen not in first and seen.chances.sum() >= GLIMPSED]
    return first, others


def _distances(sightings: Sequence[Sighting]) -> Array:
    """Between each two cards: the mean of that between their centres, and that between their nearest indices."""
    centres, _ = from_overhead(sightings)
    pixels = np.stack([seen.centre for seen in sightings])
    to_overhead, *_ = np.linalg.lstsq(np.c_[pixels, np.ones(len(pixels))], centres, rcond=None)
    indices = [middle(seen.poses) @ to_overhead[:2] for seen in sightings]
    between_indices = np.array([[abs(one[:, None] - other).min() for other in indices] for one in indices])
    return (abs(centres[:, None] - centres) + between_indices) / 2


def _link(distances: Array) -> tuple[list[list[int]], list[tuple[list[int], float]]]:
    """Join the nearest cards first, but never into more than a hand. The largest groups come first.

    Also returns each piece that was joined to another, with the distance across which it was.
    """
    group_of = [[card] for card in range(len(distances))]
    pieces = []
    for one, other in sorted(combinations(range(len(distances)), 2), key=lambda pair: distances[pair]):
        joined = group_of[one] + group_of[other]
        if group_of[one] is group_of[other] or len(joined) > EACH:
            continue
        pieces.append((min(group_of[one], group_of[other], key=len), float(distances[one, other])))
        for card in joined:
            group_of[card] = joined
    groups = [group for card, group in enumerate(group_of) if group[0] == card]
    return sorted(groups, key=len, reverse=True), pieces


def _loose(groups: Sequence[list[int]], pieces: Sequence[tuple[list[int], float]], distances: Array) -> set[int]:
    """The cards of the pieces that are far from their own hand, or nearly as close to another."""
    loose: set[int] = set()
    far = FAR if len(groups) >= HANDS else ADJACENT  # a piece that lies apart may be what shows of the fourth hand
    for piece, distance in pieces:
        strangers = [card for group in groups if piece[0] not in group for card in group]
        to_stranger = distances[np.ix_(piece, strangers)].min(initial=np.inf)
        if distance > far or to_stranger < CLEARLY_NEARER * distance:
            loose.update(piece)
    return loose


def _seated(hands: Sequence[ShownHand], middles: Array) -> ShownHands:
    """Put the hands in order, clockwise from the top. `middles` are theirs, as complex numbers."""
    seats = -1j * 1j ** np.arange(HANDS)

    def outward(chosen: Sequence[int]) -> Array:
        """Where each hand lies from the table's middle, turned so that its seat's direction is 0."""
        toward = seats[list(chosen)]
        reach = np.linalg.norm(middles - middles.mean()) / max(float(np.linalg.norm(toward - toward.mean())), 1e-9)
        return (middles - middles.mean() + reach * toward.mean()) / toward

    best = max(permutations(range(HANDS), len(hands)), key=lambda chosen: outward(chosen).real.sum())
    by_seat, lie = dict(zip(best, hands, strict=True)), outward(best)
    in_order = tuple(by_seat.get(seat) or ShownHand() for seat in range(HANDS))
    if len(hands) < HANDS - 1 or abs(lie).min() < OFF_CENTRE * abs(lie).max():
        return ShownHands(in_order, at_seats=False)
    if abs(np.angle(lie)).max() < ASKEW:
        return ShownHands(in_order, in_a_ring=True)
    # The ring may be turned. Of three hands that are, it is not plain between which two the fourth belongs.
    in_a_ring = len(hands) == HANDS and bool(abs(np.angle(lie / lie.mean())).max() < ASKEW)
    return ShownHands(in_order, in_a_ring, at_seats=False)


def _hands_in(shot: Shot) -> ShownHands:
    first, others = _first_and_other_sightings(shot)
    sightings = first + others
    distances = _distances(sightings)
    groups, pieces = _link(distances[: len(first), : len(first)])
    loose = _loose(groups, pieces, distances)
    crowded = any(len(group) > 1 for group in groups[HANDS:])
    groups = groups[:HANDS]
    hands = [
        ShownHand(shot, [sightings[card] for card in group], loose={sightings[card] for card in loose & set(group)})
        for group in groups
    ]
    for card in sorted(set(range(len(sightings))).difference(*groups)):
        to_hands = np.array([distances[card, group].min() for group in groups])
        nearest, next_nearest = np.argsort(to_hands)[:2]
        if to_hands[nearest] > FAR and sightings[card].clarity < READ:
            continue
        hands[nearest].take(sightings[card])
        if to_hands[nearest] > FAR or to_hands[next_nearest] < CLEARLY_NEARER * to_hands[nearest]:
            hands[nearest].loose.add(sightings[card])
    centres, _ = from_overhead(sightings)
    return replace(_seated(hands, np.array([centres[group].mean() for group in groups])), crowded=crowded)


def _one_hand(shot: Shot) -> ShownHand:
    hand = ShownHand(shot)
    first, others = _first_and_other_sightings(shot)
    for seen in first + others:
        hand.take(seen)
    return hand


def _names(shot: Shot) -> set[object]:
    return {seen.card for seen in shot.read}


def _one_hand_each(shots: Sequence[Shot]) -> list[Shot]:
    """A hand that was photographed twice keeps its first place, and the photograph that shows more of it."""
    kept: list[Shot] = []
    for shot in shots:
        names = _names(shot)
        for place, other in enumerate(kept):
            if 2 * len(names & _names(other)) > min(len(names), len(_names(other))):
                kept[place] = max(shot, other, key=lambda each: len(_names(each)))
                break
        else:
            kept.append(shot)
    return kept


def shown_hands(shots: Sequence[Shot]) -> ShownHands | None:
    """The hands in the last photograph, if that is of them all, or else in one photograph each.

    None if there are more than four.
    """
    with_cards = [shot for shot in shots if shot.read]
    of_one_hand = [shot for shot in with_cards if len(_names(shot)) <= MOST_IN_ONE_HAND]
    if with_cards[-1] not in of_one_hand:
        used, found = with_cards[-1:], _hands_in(with_cards[-1])
    else:
        used = _one_hand_each(of_one_hand)
        if len(used) > HANDS:
            return None
        unseen = [ShownHand() for _ in range(HANDS - len(used))]
        found = ShownHands((*map(_one_hand, used), *unseen))
    left_out = tuple(shot for shot in shots if shot not in used and not shot.problem)
    return replace(found, left_out=left_out)
