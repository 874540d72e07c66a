"""Weighs each landing, with hindsight: how much it looks like a play, and of which card.

A *cost* is minus the log of a likelihood: 0 for what is expected, about 6 for what happens once in
a few hundred cards. Suit plays no part here or in `order`, since that would hide revokes.
"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from scorekeeper.cards import DECK, Card
from vision.index import Array
from vision.tracker.landings import Landing
from vision.tracker.plane import Plane

SURE = 0.95
SEEN_TWICE = 0.02  # the odds that a card lands alone twice in a deal: exposed, taken back or shown again
UNLIKELY = 7.0  # the cost of a clear card lying in the middle and being no play
TOGETHER = 0.28  # seconds between cards that come as one bunch
BUNCHES_APART = 1.3  # seconds between two bunches that are not one throw-in
QUICKEST_PLAY = 0.33  # seconds a card, that nobody keeps up for more than a trick


@dataclass(frozen=True, slots=True)
class Arrival:
    id: int
    time: float
    last: float
    at: complex
    card: Card  # as read
    options: tuple[tuple[Card, float, float], ...]  # what it is if it is a play: card, chance, cost
    seats: tuple[float, ...]  # the cost of its having come from each seat
    as_play: float
    as_nothing: float
    as_taken_back: float
    central: bool
    bunched: bool

    def belief_in(self, card: Card | None) -> float:
        return next((share for option, share, _ in self.options if option == card), 0.0)

    @property
    def belief(self) -> float:
        return self.belief_in(self.card)

    @property
    def lone(self) -> bool:
        """A clear card, put down in the middle on its own."""
        return self.central and not self.bunched and self.as_play < 0.5 and self.belief >= 0.8

    def much_like(self, other: "Arrival") -> bool:
        costs = (
            self.as_play - other.as_play,
            self.as_nothing - other.as_nothing,
            self.as_taken_back - other.as_taken_back,
        )
        same = (self.card, self.lone, self.bunched) == (other.card, other.lone, other.bunched)
        same &= all(abs(self.belief_in(card) - share) < 0.025 for card, share, _ in other.options)
        return same and self.last == other.last and max(map(abs, costs)) < 1.2


def _bunched(times: Array, among: Array, seats: int) -> Array:
    """Three cards in one motion, or more than a trick at a pace that nobody plays at."""
    bunched = np.zeros(len(times), bool)
    members = np.flatnonzero(among)
    for size, within in ((3, 2 * TOGETHER * 0.75), (seats + 2, (seats + 1) * QUICKEST_PLAY)):
        for first in np.flatnonzero(
            times[members[size - 1 :]] - times[members[: max(len(members) - size + 1, 0)]] < within
        ):
            bunched[members[first : first + size]] = True
    return bunched


def _rushed(times: Array, among: Array, sources: Array, seats: int) -> Array:
    """The bunches that may be a quick trick: no more cards than one has, and not all from one seat."""
    rushed, members = np.zeros(len(times), bool), np.flatnonzero(among)
    for bunch in np.split(members, np.flatnonzero(np.diff(times[members]) > BUNCHES_APART) + 1):
        rushed[bunch] = len(bunch) <= seats and len(set(sources[bunch])) > 1
    return rushed


def _fixtures(chances: Array, marks: Array, times: Array, rested: Array) -> Array:
    """A pattern in the cloth is read faintly, as one rank in one place, each time that an arm has passed over it."""
    beliefs, ranks = chances.max(1), np.array([DECK[n].rank for n in chances.argmax(1)])
    alike = (abs(marks[:, None] - marks) < 0.08) & (ranks[:, None] == ranks) & (abs(times[:, None] - times) > 1)
    faint = beliefs < 0.93
    return (beliefs < 0.98) & ((alike & faint & rested).sum(1) >= np.where(faint, 1, 2))


def _by_elimination(chances: Array, lone: Array, taken: Collection[Card]) -> Array:
    """Each card is played once, so a landing is less likely to be a card seen more clearly elsewhere."""
    free = np.array([SEEN_TWICE if card in taken else 1.0 for card in DECK])
    shares = chances / chances.sum(1, keepdims=True)
    order = np.argsort(-shares.max(1))
    claims = np.zeros_like(shares)
    for n in order[lone[order]]:
        claims[n] = shares[n] * free / (shares[n] @ free)
        free = np.maximum(free * (1 - claims[n]), SEEN_TWICE)
        shares[n] = claims[n]
    # Once the clearer ones have had their pick, the weaker ones' picks rule out alternatives too.
    others = (claims.sum(0) - claims).clip(0, 1 - SEEN_TWICE)
    others[np.arange(len(shares)), shares.argmax(1)] = 0
    shares *= 1 - others
    return shares / shares.sum(1, keepdims=True)


def weigh(
    landings: Sequence[Landing],
    plane: Plane,
    ring: tuple[complex, float],
    seat_costs: Mapping[int, tuple[float, ...]],
    pack: Collection[Card],
    taken: Collection[Card],
) -> tuple[list[Arrival], Array]:
    """The landings, in order, as arrivals; and each one's chances. `ring` is where tricks are played."""
    if not landings:
        return [], np.zeros((0, len(DECK)))
    times, lasts = np.array([(x.time, x.last) for x in landings]).T
    at = plane(np.stack([x.centre for x in landings]))
    raw, rested = np.stack([x.chances for x in landings]), np.array([x.rested for x in landings])
    outside = ((abs(at - ring[0]) - ring[1]) * 6).clip(0, UNLIKELY)
    central, named = outside < 3, raw.argmax(1)
    seats = len(seat_costs[landings[0].id])
    fixture = _fixtures(raw, plane(np.stack([x.poses[0, :2].mean(0) for x in landings])), times, rested)
    real = central & rested & (raw.sum(1) > 0.6) & ~fixture
    same = (named[:, None] == named) & (raw.max(1) > 0.6) & (raw.max(1) > 0.6)[:, None]
    # Gathering a heap uncovers its cards again, and that is no bunch for the next lead to be lost in.
    repeat = (np.tril(same, -1) & real).any(1) | np.array([DECK[n] in taken for n in named])
    clear = real & (raw.max(1) > 0.85)
    bunched = _bunched(times, clear & ~repeat, seats) | _bunched(times, clear & repeat, seats)
    with_bunch = (abs(times[:, None] - times) < 2 * TOGETHER) & (abs(lasts[:, None] - lasts) < 0.5) & bunched
    bunched |= real & (with_bunch.sum(1) >= 2)
    sources = np.array([np.argmin(seat_costs[x.id]) for x in landings])
    bunched &= ~_rushed(times, bunched & ~repeat, sources, seats)
    bunched |= _bunched(times, ~central & rested, seats)
    lone = real & ~bunched
    possible = raw * [card in pack for card in DECK] + 1e-9
    chances, mass = _by_elimination(possible, lone, taken), possible.sum(1).clip(1e-3, 1)
    again = (np.triu(same, 1) & lone & (lasts - times > 0.4) & (raw.max(1) > 0.85) & (times > lasts[:, None])).any(1)
    others = real & ~np.eye(len(times), dtype=bool)
    covered = (
        others & (abs(at[:, None] - at) < 0.7) & (abs(times - lasts[:, None]) < 0.7) & (times > times[:, None])
    ).any(1)
    swept = (others & (abs(lasts - lasts[:, None]) < 0.6)).any(1)
    lifted = ~covered & ~swept & (lasts < lasts.max() - 1.0) & (lasts - times > 0.4)
    as_play = -np.log(mass) + outside + UNLIKELY * (bunched | fixture) + 3.0 * ~rested
    odd = np.where(rested, (2.5 + (lasts - times) * 12).clip(0, UNLIKELY), 1.0)
    odd = np.minimum(odd, np.where(again, 2.0, np.where(lifted, 3.0, UNLIKELY)))
    as_nothing = (-np.log(1 - mass + np.exp(-odd)) - outside - UNLIKELY * (bunched | fixture)).clip(0)
    as_taken_back = as_play + np.where(again | lifted, 1.5, UNLIKELY + 1) - 0.7 * (again & lifted)
    best = np.argsort(-chances, axis=1)[:, :2]
    shares, read = (np.take_along_axis(x, best, 1).astype(float) for x in (chances, possible / mass[:, None]))
    # A name that elimination alone gave is also a sign that this is no new card at all.
    prices = -np.log(shares) + 0.5 * np.log(shares / read).clip(0)
    rows = zip(best, shares.round(2).tolist(), prices.round(1).tolist(), strict=True)
    options = [tuple((DECK[n], *rest) for n, *rest in zip(*row, strict=True) if rest[0] > 0.01) for row in rows]
    costs = (np.stack([as_play, as_nothing, as_taken_back], 1) * 4).round() / 4
    columns = (at.round(1).tolist(), named, options, costs.tolist())
    arrivals = [
        Arrival(
            x.id,
            x.time,
            x.last if cost[0] < 2 else min(x.last, x.time + 5),
            place,
            DECK[n],
            cards,
            seat_costs[x.id],
            *cost,
            *flags,
        )
        for x, place, n, cards, cost, flags in zip(
            landings, *columns, np.stack([central, bunched], 1).tolist(), strict=True
        )
    ]
    return arrivals, chances
