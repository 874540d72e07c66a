"""The orders in which photographs may have been taken, going by all but their cards, and how far each is trusted.

Costs are on the scale of `turns`.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations, pairwise
from math import inf
from pathlib import PurePath

from vision.review.shots import Shot
from vision.sources import albums


@dataclass(frozen=True)
class Trust:
    """The costs of departing from an order. Two neighbours that change places make three short jumps."""

    short_jump: float
    long_jump: float
    backward: float  # of the whole order being the wrong way round
    overruled: float  # of the order in which they were given, where that is another


CONFIRMED = Trust(inf, inf, inf, inf)
TIMED = Trust(4.0, 5.0, 12.0, 7.0)
NUMBERED = Trust(3.5, 3.7, 5.0, 3.0)
BY_HAND = Trust(3.5, 3.7, 5.0, 3.0)  # as NUMBERED, but a person chose the numbers, so no slip is looked for
UNTOLD = Trust(1.2, 1.5, 2.0, 0.0)
SHUFFLED = Trust(0.0, 0.0, 0.0, 0.0)
# A chat app numbers photographs as they are sent. A slip in the sending is nearly as likely as a revoke.
SLIP = 8.0


@dataclass(frozen=True)
class Order:
    """One order of the photographs, which are known by their places as given."""

    places: tuple[int, ...]
    trust: Trust
    cost: float = 0.0
    batches: tuple[int, ...] = ()  # by place. Among those of one batch, the order is a guess.
    skip: int | None = None  # the rank before which the files' numbers skip one

    def jump(self, earlier: int, later: int) -> float:
        """The cost of one rank following another. The start is -1, and the end is one past the last."""
        step = later - earlier
        if step == 1:
            return 0.0
        trust = UNTOLD if self._only_a_guess(earlier, later) else self.trust
        return trust.short_jump if abs(step) <= 2 else trust.long_jump

    @cached_property
    def cheapest_jump(self) -> float:
        has_guesses = len(set(self.batches)) < len(self.batches)
        return (UNTOLD if has_guesses else self.trust).short_jump

    def least_to_come(self, rank: int, used: int) -> float:
        """The least that jumps will cost, going backward from this rank. `used` has a bit for each rank so far."""
        left = ~used & ((1 << len(self.places)) - 1)
        runs = (left & ~(left >> 1)).bit_count()
        if rank > 0 and left >> (rank - 1) & 1:
            runs -= 1  # the run just before this rank is reached with no jump
        if left and not left & 1:
            runs += 1  # and one is needed to reach the start
        return runs * self.cheapest_jump if runs else 0.0

    def _only_a_guess(self, earlier: int, later: int) -> bool:
        """Whether a jump goes against nothing but the order within batches."""
        if not self.batches:
            return False
        batches = [self.batches[place] for place in self.places]
        if later < earlier:
            return batches[earlier] == batches[later]
        ends = {batches[rank] for rank in (earlier, later) if 0 <= rank < len(batches)}
        return ends.issuperset(batches[earlier + 1 : later])


def _skip(names: Sequence[PurePath], repeats: Sequence[Shot]) -> int | None:
    """Where the numbers skip one, if they do so just once. A number that a repeat has is not skipped."""
    repeated = {albums.number(shot.path) for shot in repeats}
    steps = []
    for before, after in pairwise(map(albums.number, names)):
        steps.append(after - before - sum(before < number < after for number in repeated))
    if steps.count(2) == 1 and steps.count(1) == len(steps) - 1:
        return steps.index(2) + 1
    return None


def told_order(shots: Sequence[Shot], repeats: Sequence[Shot] = ()) -> Order | None:
    """The order that the photographs' times or numbered names give, if they give one."""
    names = [PurePath(shot.path.name) for shot in shots]
    times = [shot.taken for shot in shots]
    batches = albums.batches(names, times)
    if len(shots) > 1 and set(batches) == {0}:
        return None
    timed, numbered = None not in times, albums.numbered(names)
    places = list(range(len(shots)))
    if numbered:
        places.sort(key=lambda place: albums.by_name(names[place]))
    if timed:
        places.sort(key=lambda place: times[place] or "")
    skip = _skip([names[place] for place in places], repeats) if numbered else None
    own_batches = tuple(place if batch is None else batch for place, batch in enumerate(batches))
    trust = NUMBERED
    if timed:
        trust = TIMED
    elif albums.numbered_by_hand(names):
        trust = BY_HAND
    return Order(tuple(places), trust, batches=own_batches, skip=skip)


def _slipped(places: tuple[int, ...]) -> Iterator[tuple[int, ...]]:
    """The orders in which two photographs change places, or the last, which was forgotten at first, comes earlier."""
    for one, other in combinations(range(len(places)), 2):
        swapped = list(places)
        swapped[one], swapped[other] = swapped[other], swapped[one]
        yield tuple(swapped)
    for rank in range(len(places) - 2):
        yield (*places[:rank], places[-1], *places[rank:-1])


def slips(order: Order) -> list[Order]:
    """The orders that are one slip from a numbered one. Times do not slip, and an untold order's jumps are cheap."""
    if order.trust is not NUMBERED:
        return []
    return [Order(places, CONFIRMED, SLIP) for places in _slipped(order.places)]


def orders_of(shots: Sequence[Shot], repeats: Sequence[Shot], confirmed: bool) -> list[Order]:
    """The orders that are worth trying, the most trusted first. `repeats` show the same tricks again."""
    given, told = tuple(range(len(shots))), told_order(shots, repeats)
    if confirmed:
        return [Order(given, CONFIRMED, skip=told.skip if told and told.places == given else None)]
    first = told or Order(given, UNTOLD)
    orders = [first, replace(first, places=first.places[::-1], cost=first.trust.backward, skip=None)]
    for places in (given, given[::-1]):
        if all(places != order.places for order in orders):
            orders.append(Order(places, first.trust, first.trust.overruled))
    return orders
