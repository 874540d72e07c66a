"""What one record says by itself: which card it may be, and from where it was brought."""

import math
from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np
from msgspec import Struct

from scorekeeper.cards import ALL_CARDS, BIG_JOKER, DECK, LITTLE_JOKER, Card, Suit
from vision.tracker.constraints import LandingConstraints
from vision.tracker.model.costs import Costs
from vision.tracker.model.measures import BELIEF, CLEARNESS, Band
from vision.tracker.model.rows import Misread
from vision.tracker.records import Landing, UnreadCard

# A card is its number in ALL_CARDS.
UNKNOWN = -1
NUMBERS = {card: number for number, card in enumerate(ALL_CARDS)}
_SAME_COLOUR = {
    Suit.CLUBS: Suit.SPADES,
    Suit.SPADES: Suit.CLUBS,
    Suit.HEARTS: Suit.DIAMONDS,
    Suit.DIAMONDS: Suit.HEARTS,
}
# A card's twin is the one that it is most easily taken for: the same rank in its colour's other suit.
TWINS = [NUMBERS[Card(_SAME_COLOUR[card.suit], card.rank)] for card in DECK]
TWINS += [NUMBERS[BIG_JOKER], NUMBERS[LITTLE_JOKER]]

CLEAR = 0.85  # the chance of one card from which it is worth naming to the table
LOOKALIKES = 8  # cards that a misread one is likely to be, besides its twin
OVERLAP = 0.65  # card diagonals within which one card may hide another
ARM = 0.45  # radians to either side that one arm fills
MOST_ARMS = 4
ARM_WEIGHT = 1.5  # the arm that moved most is the likeliest to have brought the card, by this power

_DIRECTIONS = np.exp(-2j * np.pi * np.arange(24) / 24)[:, None]

Options = tuple[tuple[int, float], ...]  # cards, each with its cost, the cheapest first; UNKNOWN is among them


def card_of(number: int) -> Card | None:
    return None if number == UNKNOWN else ALL_CARDS[number]


def log_odds(chance: float) -> float:
    """Return what it costs to disbelieve something that has this chance."""
    return math.log(max(chance, 1e-9) / max(1 - chance, 1e-6))


class Arm(NamedTuple):
    direction: complex  # from the card, of length 1
    chance: float  # that it is the one that brought the card


class Reading(Struct, frozen=True):
    card: int  # the likeliest
    shares: dict[int, float]  # the chance of each card of the pack, allowing for misreads
    options: Options
    foreign: float  # the chance that it is not in the pack
    belief: float  # that it is a card
    chance: float  # that it is a card, and the likeliest one
    arms: tuple[Arm, ...]  # that moved just before it came, the likeliest first
    clearness: Band

    @property
    def approach(self) -> complex:
        """The direction of the likeliest arm, or 0 where nothing was seen to bring it."""
        return self.arms[0].direction if self.arms else 0j


def find_arms(at: complex, approach: Sequence[complex]) -> tuple[tuple[Arm, ...], Band]:
    """Group the motion about a place into arms. Returns them with how clearly one stands out."""
    found: list[tuple[int, complex]] = []
    offsets = [point - at for point in approach if abs(point - at) > OVERLAP]
    while len(offsets) > 1 and len(found) < MOST_ARMS:
        nearness = (_DIRECTIONS * np.array([offset / abs(offset) for offset in offsets])).real
        nearest = nearness[np.exp(nearness / ARM**2).sum(1).argmax()].tolist()
        own = [offset for offset, near in zip(offsets, nearest, strict=True) if near > math.cos(ARM)]
        if len(own) < 2:
            break
        direction = sum(own) / abs(sum(own))
        found.append((len(own), direction))
        offsets = [offset for offset in offsets if (offset / direction).real < abs(offset) * math.cos(1.4 * ARM)]
    found.sort(key=lambda arm: -arm[0])
    sizes = [size for size, _ in found]
    total = sum(size**ARM_WEIGHT for size in sizes)
    arms = tuple(Arm(direction, size**ARM_WEIGHT / total) for size, direction in found)
    return arms, CLEARNESS(max(sizes, default=0) / (sum(sizes) + 1))


def _shares(landing: Landing, belief: float, costs: Costs) -> tuple[dict[int, float], float]:
    """Return the chance of each card that was read and of its twin, and that of any one other card."""
    as_read, twin, another = costs.chances(Misread(BELIEF(landing.confidence)))
    shares: dict[int, float] = {}
    for card, chance in landing.cards:
        for number, share in ((NUMBERS[card], as_read), (TWINS[NUMBERS[card]], twin)):
            shares[number] = shares.get(number, 0.0) + share * chance / belief
    return shares, another / LOOKALIKES


def read(record: Landing | UnreadCard, given: LandingConstraints, pack: Collection[Card], costs: Costs) -> Reading:
    belief, another = 0.0, 1.0
    shares: dict[int, float] = {}
    if isinstance(record, Landing):
        belief = sum(chance for _, chance in record.cards)
        if not given.named:
            shares, another = _shares(record, belief, costs)
    if given.named and given.card:
        shares, another = {NUMBERS[given.card]: 1.0}, 1e-10
    foreign = sum(share for number, share in shares.items() if ALL_CARDS[number] not in pack)
    shares = {number: share for number, share in shares.items() if ALL_CARDS[number] in pack and share > 1e-5}
    ranked = sorted([*shares.items(), (UNKNOWN, another)], key=lambda pair: -pair[1])
    card, most = ranked[0]
    options = tuple((number, math.log(most / share)) for number, share in ranked)
    arms, clearness = find_arms(record.at, record.approach)
    return Reading(card, shares, options, min(foreign, 1.0), belief, belief * shares.get(card, 0.0), arms, clearness)
