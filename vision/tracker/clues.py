"""What can be told of each landing before anything is supposed about the deal."""

import math
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from scorekeeper.cards import ALL_CARDS, BIG_JOKER, DECK, LITTLE_JOKER, Card
from vision.index import Array
from vision.tracker.costs import BELIEF, CLEARNESS, DISTANCE, HASTE, STAY, WAIT, Costs
from vision.tracker.records import Gap, Landing
from vision.tracker.said import FREE, Pin

UNKNOWN = -1  # in place of a card's number in ALL_CARDS
NUMBERS = {card: number for number, card in enumerate(ALL_CARDS)}
TWINS = [NUMBERS[Card(type(card.suit)("SHDC"["CDHS".index(card.suit)]), card.rank)] for card in DECK]
TWINS += [NUMBERS[BIG_JOKER], NUMBERS[LITTLE_JOKER]]  # of the little joker, and of the big one
BOTH_THERE = 9  # after the places in costs.BESIDE

# These only define what is measured. What each measurement is worth is fitted.
WINDOW = 96  # earlier landings that one is compared with
OVERLAP = 0.65  # card diagonals within which one card may hide another
TOGETHER = 0.8  # seconds within which two cards leave as one
JUST_SEEN = 2.0  # seconds
LAST_LOOK = 0.1  # seconds before a gap
SAME_MARK = 0.08  # card diagonals
ARM = 0.45  # radians to either side that one arm fills
MOST_ARMS = 4
ARM_WEIGHT = 1.5  # the arm that moved most is the likeliest to have brought the card, by this power
ON_TOP = 0.15  # card diagonals within which a card was put on another, wherever its player sits
CLEAR = 0.85  # the belief in one card from which it is worth naming to the table
LOOKALIKES = 8  # cards that a misread one is likely to be

_CUT_SHORT = "covered", "to land again"
_DIRECTIONS = np.exp(2j * np.pi * np.arange(24) / 24)


Options = tuple[tuple[int, float], ...]  # cards, each with its cost, cheapest first; UNKNOWN is among them


def firmness(chance: float) -> float:
    """What it costs to disbelieve something that has this chance."""
    return math.log(chance / max(1 - chance, 1e-6))


class Reading(NamedTuple):
    """What follows from a landing alone."""

    card: int  # the likeliest
    shares: dict[int, float]  # of the cards in the pack, allowing for misreads
    options: Options
    foreign: float  # the chance that it is not in the pack
    belief: float  # that it is a card
    arms: tuple[tuple[complex, float], ...]  # the direction of each that moved, and the chance that it brought this
    clearness: str

    @property
    def chance(self) -> float:
        """That it is a card, and the likeliest one."""
        return self.belief * self.shares.get(self.card, 0.0)

    @property
    def approach(self) -> complex:
        """Of length 1, or 0 where nothing was seen to bring it."""
        return self.arms[0][0] if self.arms else 0j


class Clue(NamedTuple):
    """Two that are equal have the same costs."""

    id: int
    time: float
    at: complex
    lying: bool
    rested: bool
    reading: Reading
    pin: Pin
    looks: tuple[tuple[str, str, str], ...]  # parts of the costs, each with what refines its row, and its column
    relanded: bool  # a card of its name has just gone from the table
    found: bool  # it lay there as the picture came back, so its time means nothing
    wait: str  # empty after a gap
    hurried: bool  # the landing before came at once after its own
    soon: str  # the seconds to the next landing
    overlaps: bool  # the landing before
    on_top: bool  # of it, exactly
    way: str  # empty where that is not known
    stride: str  # how far it lies from the landing before
    beside: bytes  # for each of the landings before it, the latest first
    alike: tuple[tuple[int, float, bool], ...]  # earlier ones: place, chance of being this card, whether just seen
    unseen: int  # how many gaps there have been
    shifts: int
    from_open_hand: bool | None = None  # None where that is not known

    @property
    def crowded(self) -> bool:
        """Whether another card came so near it in time that their arms may be mixed up."""
        return self.soon != HASTE.bins[-1] or self.wait in WAIT.bins[:3]

    @property
    def brought(self) -> bool:
        """Whether an arm was seen to bring it, and it alone."""
        return bool(self.reading.arms) and not self.crowded

    @property
    def clear(self) -> bool:
        return self.reading.chance > CLEAR


def misread_row(landing: Landing) -> str:
    return BELIEF(landing.confidence)


def _arms(landing: Landing) -> Iterator[tuple[complex, int]]:
    """The directions that the motion came from, each with its number of points."""
    ways = np.array(landing.approach, complex) - landing.at
    ways = ways[abs(ways) > OVERLAP]
    for _ in range(MOST_ARMS):
        if len(ways) < 2:
            return
        nearness = (_DIRECTIONS[:, None] * (ways / abs(ways)).conj()).real
        within = nearness[np.exp(nearness / ARM**2).sum(1).argmax()] > math.cos(ARM)
        if (size := int(within.sum())) < 2:
            return
        way = complex(ways[within].sum())
        yield way / abs(way), size
        ways = ways[(ways * way.conjugate()).real < abs(ways) * abs(way) * math.cos(1.4 * ARM)]


def read(landing: Landing, pin: Pin, pack: Collection[Card], costs: Costs) -> Reading:
    belief = sum(chance for _, chance in landing.cards)
    as_read, twin, other = costs.chances("misread", misread_row(landing))
    shares: dict[int, float] = {}
    for card, chance in landing.cards:
        for number, share in ((NUMBERS[card], as_read), (TWINS[NUMBERS[card]], twin)):
            shares[number] = shares.get(number, 0.0) + share * chance / belief
    if pin.named:
        shares, other = ({NUMBERS[pin.card]: 1.0}, 1e-9) if pin.card else ({}, float(LOOKALIKES))
    foreign = sum(share for number, share in shares.items() if ALL_CARDS[number] not in pack)
    shares = {number: share for number, share in shares.items() if ALL_CARDS[number] in pack and share > 1e-5}
    ranked = sorted([*shares.items(), (UNKNOWN, other / LOOKALIKES)], key=lambda pair: -pair[1])
    options = tuple((number, math.log(ranked[0][1] / share)) for number, share in ranked)
    arms = sorted(_arms(landing), key=lambda arm: -arm[1])
    total = sum(size**ARM_WEIGHT for _, size in arms)
    clearness = CLEARNESS(arms[0][1] / (sum(size for _, size in arms) + 1) if arms else 0.0)
    chances = tuple((way, size**ARM_WEIGHT / total) for way, size in arms)
    return Reading(options[0][0], shares, options, min(foreign, 1.0), belief, chances, clearness)


def _beside(times: Array, lefts: Array, near: Array, earlier: Array) -> Array:
    """Places in BESIDE. A card that is still there leaves at infinity."""
    gone, theirs, own = times[:, None] - lefts[earlier], lefts[earlier], lefts[:, None]
    tests = [
        *(gone > 6, gone > 2.5, gone > 1, near & (gone > -0.3), gone > 0.4, gone > -0.3),
        *(np.isinf(theirs) & np.isinf(own), theirs < own - TOGETHER, theirs < own + TOGETHER),
    ]
    return np.select(tests, [0, 1, 2, 5, 3, 4, BOTH_THERE, 6, 7], 8).astype(np.uint8)


def _surroundings(landings: Sequence[Landing]) -> Iterator[tuple[bytes, str, bool, bool]]:
    """For each: how it stands to those before, how it went, whether it is a pattern in the cloth, or landed again."""
    count = len(landings)
    rows = [(x.time, np.inf if x.left is None else x.left, x.rested, x.card.rank, x.confidence) for x in landings]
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
    patterns, again = patterns & (beliefs < 0.98), (nudged & (rested > 0)[:, None]).any(0)
    for n, leaving in enumerate(leavings.tolist()):
        yield beside[n, :n].tobytes(), leaving, bool(patterns[n]), bool(again[n])


def _lost_in(landing: Landing, gaps: Sequence[Gap]) -> bool:
    """Whether it was last seen as the picture went, so that nothing is known of how long it stayed."""
    left = landing.left
    return left is not None and any(gap.time - LAST_LOOK <= left <= (gap.end or math.inf) for gap in gaps)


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
        for n, (beside, leaving, pattern, relanded) in enumerate(_surroundings(landings) if landings else ()):
            new, pin = landings[n], pins.get(landings[n].id, FREE)
            reading = self._reading(new, pin)
            after = landings[n + 1] if n + 1 < len(landings) else None
            soon = HASTE(after.time - new.time if after else math.inf)
            under = bool(after and abs(after.at - new.at) < OVERLAP)
            buried = ", under the next at once" * (under and soon != HASTE.bins[-1])
            looks = [("rest", buried, "rested" if new.rested else "glimpsed"), ("belief", "", BELIEF(reading.belief))]
            looks += [("mark", "", "yes" if pattern else "no")]
            if new.left is not None and new.rested and not _lost_in(new, blind):
                looks += [("leaving", ", under the next" * under, leaving)]
                looks += [("stay", buried or f", {leaving}" * (leaving in _CUT_SHORT), STAY(new.left - new.time))]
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
            found = any(gap.end is not None and 0 <= new.time - gap.end < HASTE.edges[-1] for gap in past)
            timed = bool(n) and len(past) == clues[-1].unseen and not found
            turn = reading.approach * clues[-1].reading.approach.conjugate() if n else 0j
            stride = abs(new.at - landings[n - 1].at) if n else math.inf
            clue = Clue(
                *(new.id, new.time, new.at, new.left is None, new.rested, reading, pin, tuple(looks), relanded, found),
                wait=WAIT(new.time - landings[n - 1].time) if timed else "",
                hurried=n > 1 and landings[n - 1].time - landings[n - 2].time < HASTE.edges[-1],
                soon=soon,
                overlaps=stride < OVERLAP,
                on_top=stride < ON_TOP,
                way=("the same" if turn.real > math.cos(ARM) else "another") if turn else "",
                stride=DISTANCE(stride),
                beside=beside,
                alike=alike,
                unseen=len(past),
                shifts=sum(gap.shifted for gap in past),
            )
            clues.append(clue)
        return clues
