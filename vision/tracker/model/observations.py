"""An observation is one landing or unread card, with all that can be measured of it before any deal is supposed.

All through the tracker, its *place* is its number in order of time, and `at` is where it lies.
"""

import math
from bisect import bisect_left
from collections.abc import Collection, Sequence
from typing import NamedTuple

from msgspec import Struct

from scorekeeper.cards import Card
from vision.tracker.constraints import Constraints, LandingConstraints
from vision.tracker.model.costs import Costs
from vision.tracker.model.measures import DISTANCE, HASTE, STAY, WAIT, Band, Earlier, Leaving
from vision.tracker.model.neighbours import WINDOW, neighbours
from vision.tracker.model.readings import ARM, CLEAR, OVERLAP, Reading, read
from vision.tracker.records import Gap, Gather, Landing, UnreadCard

# These only define what is measured. What each measurement is worth is fitted.
JUST_SEEN = 2.0  # seconds
LAST_LOOK = 0.1  # seconds before a gap
AT_ONCE = 0.25  # seconds within which the order of two cards means little
RUSH = 0.3  # seconds within which the arms of two cards may be mixed up
ON_TOP = 0.15  # card diagonals within which a card was put on another, wherever its player sits
MOST_ALIKE = 24  # earlier observations of one card that are compared


class Alike(NamedTuple):
    """An earlier observation that may be of the same card."""

    place: int
    chance: float
    just_seen: bool


class Observation(Struct, frozen=True, kw_only=True):
    """Two that are equal have the same costs, so the search goes on from the first that has changed."""

    id: int
    time: float
    at: complex
    reading: Reading
    given: LandingConstraints  # what a person has said of it
    from_open_hand: bool | None  # None where that is not known
    unread: bool
    rested: bool
    pattern: bool  # its rank is read faintly at this very mark at other times
    # How it went. `leaving` and `stay` are None where that was not seen.
    left: float | None
    leaving: Leaving | None
    stay: Band | None
    # Beside the observation before.
    wait: Band | None  # None after a gap
    hurried: bool  # that one came at once after its own
    same_way: bool | None  # whether the same arm brought both
    stride: Band
    overlaps: bool
    on_top: bool
    # Beside the next.
    next_after: Band
    next_at_once: bool
    under_the_next: bool
    # Beside all before it.
    earlier: bytes  # for each, the latest first, what became of it: an `Earlier`
    alike: tuple[Alike, ...]
    landing_again: bool  # a card of its name has just gone from the table
    in_a_sweep: bool  # it showed for a moment as the others went, so its arm and place may be the gatherer's
    found: bool  # it lay there as the picture came back, so its time means nothing
    gaps: int  # how many there have been
    shifts: int  # of those, how many lost the table
    latest_gather: float  # its time

    @property
    def crowded(self) -> bool:
        """Whether another card came so near it in time that their arms may be mixed up."""
        return self.next_at_once or self.wait in WAIT.bands[:3]

    @property
    def brought(self) -> bool:
        """Whether an arm was seen to bring it, and it alone."""
        return bool(self.reading.arms) and not self.crowded

    @property
    def clear(self) -> bool:
        return self.reading.chance > CLEAR

    def what_became_of(self, back: int) -> int:
        """Return an `Earlier`, for the observation that is so many before this one."""
        return self.earlier[back - 1] if back <= len(self.earlier) else Earlier.GONE_6_S


def _lost_in_a_gap(left: float, gaps: Sequence[Gap]) -> bool:
    """Whether a card was last seen as the picture went, so that nothing is known of how long it stayed."""
    return any(gap.time - LAST_LOOK <= left <= (gap.end or math.inf) for gap in gaps)


def _alike(records: Sequence[Landing | UnreadCard], readings: Sequence[Reading]) -> list[tuple[Alike, ...]]:
    found = []
    holders: dict[int, list[tuple[int, float]]] = {}  # for each card, the places that may be of it, with their chances
    for place, reading in enumerate(readings):
        chances: dict[int, float] = {}
        for card, share in reading.shares.items():
            for other, theirs in holders.setdefault(card, [])[-MOST_ALIKE:]:
                chances[other] = chances.get(other, 0.0) + share * theirs
            if share > 1e-3:
                holders[card].append((place, share))
        alike = []
        for other, chance in chances.items():
            left = records[other].left
            if chance > 1e-4:
                alike.append(Alike(other, chance, left is None or records[place].time - left < JUST_SEEN))
        found.append(tuple(alike))
    return found


class Observer:
    """Makes observations of records. It keeps each record's reading, which seldom changes."""

    def __init__(self, pack: Collection[Card], costs: Costs) -> None:
        self.pack, self._costs = pack, costs
        self._readings: dict[int, tuple[object, Reading]] = {}

    def _reading(self, record: Landing | UnreadCard, given: LandingConstraints) -> Reading:
        known = self._readings.get(record.id)
        if known is None or known[0] != (record, given):
            known = self._readings[record.id] = (record, given), read(record, given, self.pack, self._costs)
        return known[1]

    def observe(
        self,
        cards: Sequence[Landing | UnreadCard],
        gaps: Sequence[Gap],
        gathers: Sequence[Gather],
        constraints: Constraints,
    ) -> list[Observation]:
        """The cards and the gathers must be in order of time."""
        if not cards:
            return []
        readings = [self._reading(card, constraints.on(card.id)) for card in cards]
        alike = _alike(cards, readings)
        blind = [gap for gap in gaps if gap.cause != "paused"]
        gather_times = [-math.inf, *(gather.time for gather in gathers)]
        # For each card, the seconds and the distance from the one before.
        waits = [math.inf, *(cards[n].time - cards[n - 1].time for n in range(1, len(cards))), math.inf]
        strides = [math.inf, *(abs(cards[n].at - cards[n - 1].at) for n in range(1, len(cards))), math.inf]
        observations: list[Observation] = []
        for n, (card, near) in enumerate(zip(cards, neighbours(cards), strict=True)):
            rested = isinstance(card, UnreadCard) or card.rested
            leaving, stay = None, None
            if rested and near.left is not None and not _lost_in_a_gap(near.left, blind):
                leaving, stay = near.leaving, STAY(near.left - card.time)
            elif rested and near.left is None and n + WINDOW < len(cards):
                stay = STAY(cards[n + WINDOW].time - card.time)
            past = [gap for gap in blind if gap.time <= card.time]
            found = any(gap.end is not None and 0 <= card.time - gap.end < RUSH for gap in past)
            timed = n > 0 and len(past) == observations[-1].gaps and not found
            turn = readings[n].approach * readings[n - 1].approach.conjugate() if n else 0j
            observation = Observation(
                id=card.id,
                time=card.time,
                at=card.at,
                reading=readings[n],
                given=constraints.on(card.id),
                from_open_hand=constraints.from_open_hand.get(card.id),
                unread=isinstance(card, UnreadCard),
                rested=rested,
                pattern=near.pattern,
                left=near.left,
                leaving=leaving,
                stay=stay,
                wait=WAIT(waits[n]) if timed else None,
                hurried=n > 0 and waits[n - 1] < RUSH,
                same_way=turn.real > math.cos(ARM) if turn else None,
                stride=DISTANCE(strides[n]),
                overlaps=strides[n] < OVERLAP,
                on_top=strides[n] < ON_TOP,
                next_after=HASTE(waits[n + 1]),
                next_at_once=waits[n + 1] < RUSH,
                under_the_next=strides[n + 1] < OVERLAP,
                earlier=near.earlier,
                alike=alike[n],
                landing_again=near.landing_again,
                in_a_sweep=near.in_a_sweep,
                found=found,
                gaps=len(past),
                shifts=sum(gap.shifted for gap in past),
                latest_gather=gather_times[bisect_left(gather_times, card.time) - 1],
            )
            observations.append(observation)
        return observations
