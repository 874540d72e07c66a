"""What can be told of each landing before anything is supposed about the deal."""

import math
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from scorekeeper.cards import DECK, Card
from vision.index import Array
from vision.tracker.costs import BELIEF, CLEARNESS, DISTANCE, STAY, WAIT, Costs
from vision.tracker.records import Gap, Landing
from vision.tracker.said import FREE, Pin

UNKNOWN = -1  # in place of a card's number in DECK
NUMBERS = {card: number for number, card in enumerate(DECK)}
TWINS = [NUMBERS[Card(type(card.suit)("SHDC"["CDHS".index(card.suit)]), card.rank)] for card in DECK]
BOTH_THERE = 9  # after the places in costs.BESIDE

# These only define what is measured. What each measurement is worth is fitted.
WINDOW = 96  # earlier landings that one is compared with
OVERLAP = 0.65  # card diagonals within which one card may hide another
TOGETHER = 0.8  # seconds within which two cards leave as one
JUST_SEEN = 2.0  # seconds
SAME_MARK = 0.08  # card diagonals
ARM = 0.45  # radians to either side that one arm fills
CLEAR = 0.85  # the belief in one card from which it is worth naming to the table
LOOKALIKES = 8  # cards that a misread one is likely to be

_DIRECTIONS = np.exp(2j * np.pi * np.arange(24) / 24)


class Reading(NamedTuple):
    """What follows from a landing alone."""

    card: int  # the likeliest
    shares: dict[int, float]  # of the cards in the pack, allowing for misreads
    options: tuple[tuple[int, float], ...]  # each with its cost, cheapest first; UNKNOWN is among them
    foreign: float  # the chance that it is not in the pack
    belief: float  # that it is a card
    approach: complex  # of length 1, or 0 where nothing was seen to bring it
    clearness: str


class Clue(NamedTuple):
    """Two that are equal have the same costs."""

    id: int
    time: float
    at: complex
    lying: bool
    rested: bool
    reading: Reading
    pin: Pin
    looks: tuple[tuple[str, str], ...]  # parts of the costs, each with its column
    wait: str  # empty after a gap
    way: str  # empty where that is not known
    stride: str  # how far it lies from the landing before
    beside: bytes  # for each of the landings before it, the latest first
    alike: tuple[tuple[int, float, bool], ...]  # earlier ones: place, chance of being this card, whether just seen
    unseen: int  # how many gaps there have been
    shifts: int

    @property
    def clear(self) -> bool:
        return self.reading.belief * self.reading.shares.get(self.reading.card, 0.0) > CLEAR


def misread_row(landing: Landing) -> str:
    return BELIEF(landing.cards[0][1])


def _approach(landing: Landing) -> tuple[complex, float]:
    """The direction that most of the motion came from, and its share of it."""
    ways = np.array(landing.approach, complex) - landing.at
    ways = ways[abs(ways) > OVERLAP]
    if len(ways) < 2:
        return 0j, 0.0
    ways /= abs(ways)
    nearness = (_DIRECTIONS[:, None] * ways.conj()).real
    arm = ways[nearness[np.exp(nearness / ARM**2).sum(1).argmax()] > math.cos(ARM)]
    return (complex(arm.sum() / abs(arm.sum())), len(arm) / (len(ways) + 1)) if len(arm) else (0j, 0.0)


def read(landing: Landing, pin: Pin, pack: Collection[Card], costs: Costs) -> Reading:
    belief = sum(chance for _, chance in landing.cards)
    as_read, twin, other = costs.chances("misread", misread_row(landing))
    shares: dict[int, float] = {}
    for card, chance in landing.cards:
        for number, share in ((NUMBERS[card], as_read), (TWINS[NUMBERS[card]], twin)):
            shares[number] = shares.get(number, 0.0) + share * chance / belief
    if pin.named:
        shares, other = ({NUMBERS[pin.card]: 1.0}, 1e-9) if pin.card else ({}, float(LOOKALIKES))
    foreign = sum(share for number, share in shares.items() if DECK[number] not in pack)
    shares = {number: share for number, share in shares.items() if DECK[number] in pack and share > 1e-5}
    ranked = sorted([*shares.items(), (UNKNOWN, other / LOOKALIKES)], key=lambda pair: -pair[1])
    options = tuple((number, math.log(ranked[0][1] / share)) for number, share in ranked)
    approach, share = _approach(landing)
    return Reading(options[0][0], shares, options, min(foreign, 1.0), belief, approach, CLEARNESS(share))


def _beside(times: Array, lefts: Array, near: Array, earlier: Array) -> Array:
    """Places in BESIDE. A card that is still there leaves at infinity."""
    gone, theirs, own = times[:, None] - lefts[earlier], lefts[earlier], lefts[:, None]
    tests = [
        *(gone > 6, gone > 2.5, gone > 1, near & (gone > -0.3), gone > 0.4, gone > -0.3),
        *(np.isinf(theirs) & np.isinf(own), theirs < own - TOGETHER, theirs < own + TOGETHER),
    ]
    return np.select(tests, [0, 1, 2, 5, 3, 4, BOTH_THERE, 6, 7], 8).astype(np.uint8)


def _surroundings(landings: Sequence[Landing]) -> Iterator[tuple[bytes, str, bool]]:
    """For each: how it stands to those before it, how it went, and whether it is a pattern in the cloth."""
    count = len(landings)
    rows = [(x.time, np.inf if x.left is None else x.left, x.rested, x.card.rank, x.cards[0][1]) for x in landings]
    times, lefts, rested, ranks, beliefs = np.array(rows).T
    names = np.array([NUMBERS[x.card] for x in landings])
    at, marks = np.array([(x.at, x.mark) for x in landings]).T
    near, firm = abs(at[:, None] - at) < OVERLAP, (rested > 0) & (beliefs > 0.6) & ~np.eye(count, dtype=bool)
    earlier = (np.arange(count)[:, None] - np.arange(1, min(WINDOW, count) + 1)).clip(0)
    beside = _beside(times, lefts, np.take_along_axis(near, earlier, 1), earlier)
    ends, after = lefts.clip(None, 1e12), times - times[:, None]
    covered = (firm & near & (after > 0) & (abs(times - ends[:, None]) < TOGETHER)).any(1)
    swept = (firm & (abs(ends - ends[:, None]) < TOGETHER)).any(1)
    nudged = (names[:, None] == names) & (after > 0) & (abs(times - ends[:, None]) < TOGETHER)
    leavings = np.select([nudged.any(1), swept, covered], ["to land again", "with others", "covered"], "alone")
    faint = (beliefs < 0.95) & (rested > 0) & (marks != 0)
    patterns = (faint & (ranks[:, None] == ranks) & (abs(after) > 1) & (abs(marks[:, None] - marks) < SAME_MARK)).any(1)
    for n, (leaving, pattern) in enumerate(zip(leavings.tolist(), patterns & (beliefs < 0.98), strict=True)):
        yield beside[n, :n].tobytes(), leaving, pattern


class Clues:
    """Keeps each landing's reading, so that only what has changed is worked out again."""

    def __init__(self, pack: Collection[Card], costs: Costs) -> None:
        self.pack, self._costs = pack, costs
        self._readings: dict[int, tuple[Landing, Pin, Reading]] = {}

    def _reading(self, landing: Landing, pin: Pin) -> Reading:
        known = self._readings.get(landing.id)
        if known is None or known[:2] != (landing, pin):
            known = self._readings[landing.id] = landing, pin, read(landing, pin, self.pack, self._costs)
        return known[2]

    def of(self, landings: Sequence[Landing], gaps: Sequence[Gap], pins: Mapping[int, Pin]) -> list[Clue]:
        """The landings must be in order of time."""
        clues: list[Clue] = []
        holders: dict[int, list[tuple[int, float]]] = {}
        blind = [gap for gap in gaps if gap.cause != "paused"]
        for n, (beside, leaving, pattern) in enumerate(_surroundings(landings) if landings else ()):
            new, pin = landings[n], pins.get(landings[n].id, FREE)
            reading = self._reading(new, pin)
            looks = [("belief", BELIEF(reading.belief) if new.rested else "glimpsed")]
            looks += [("mark", "yes" if pattern else "no")]
            if new.left is not None and new.rested:
                looks += [("stay", STAY(new.left - new.time)), ("leaving", leaving)]
            same: dict[int, float] = {}
            for card, share in reading.shares.items():
                for other, theirs in holders.setdefault(card, [])[-WINDOW:]:
                    same[other] = same.get(other, 0.0) + share * theirs
                if share > 1e-3:
                    holders[card].append((n, share))
            alike = tuple(
                (other, chance, (left := landings[other].left) is None or new.time - left < JUST_SEEN)
                for other, chance in same.items()
                if chance > 1e-4
            )
            past = [gap for gap in blind if gap.time <= new.time]
            wait = WAIT(new.time - landings[n - 1].time) if n and len(past) == clues[-1].unseen else ""
            placed = new.id, new.time, new.at, new.left is None, new.rested
            turn = reading.approach * clues[-1].reading.approach.conjugate() if n else 0j
            way = ("the same" if turn.real > math.cos(ARM) else "another") if turn else ""
            stride = DISTANCE(abs(new.at - landings[n - 1].at))
            shifts = sum(gap.shifted for gap in past)
            clues.append(Clue(*placed, reading, pin, tuple(looks), wait, way, stride, beside, alike, len(past), shifts))
        return clues
