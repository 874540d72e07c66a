"""Settles the order of the photographs and the turn of each, and says what stays in doubt."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import PurePath

from scorekeeper.cards import Card
from scorekeeper.tricks.terms import Terms
from vision.review.layouts import Pictured
from vision.review.orders import CONFIRMED, SHUFFLED, TIMED, Order, orders_of, slips
from vision.review.readings import Readings
from vision.review.search import REVOKE, DealSearch, Explanation
from vision.review.shots import Shot
from vision.review.turns import PictureTurn
from vision.sighting import Sighting
from vision.sources import albums

RIVAL = 4.0  # an explanation that costs less than this above the best is a rival
RIVAL_IF_HARMED = REVOKE + 0.5  # putting a set right may hide a revoke, so explanations with one more count too
UNLIKELY_ORDER = 11.0  # from this cost, an order that nothing vouches for is more likely wrong
UNLIKELY_DEAL = 20.0  # from this cost, it is more likely that no explanation is right
LIMITS = (8.0, 16.0, 24.0)  # tried in turn, since a low limit makes a quick search
ANY_COST = 1000.0


@dataclass(frozen=True)
class Settled:
    """The likeliest deal, and what a rival would change of its points or its faults."""

    best: Explanation
    order_doubted: bool
    turns_doubted: tuple[Shot, ...]
    gap_doubted: bool  # the points may hang on a trick that has no photograph
    gap_known: bool  # where in the deal that trick belongs
    bottom_doubted: bool  # no one seat is at the bottom of most photographs
    unlikely: bool  # it has too many faults to be believed
    chance: float  # the share of the explanations found that give each player the same

    @property
    def tricks(self) -> list[Pictured]:
        return [step.trick for step in self.best.steps if step.trick]

    @property
    def turns(self) -> dict[Shot, PictureTurn]:
        return {reading.tricks[0].shot: reading.turn for reading in self.best.readings.values()}


def _first_taken(trick: Pictured) -> Shot:
    """Of a trick's photographs, the one that marks its place in the order."""
    return min(trick.copies, key=lambda shot: (shot.taken or "~", albums.by_name(PurePath(shot.path.name))))


def _explanations(
    searches: Sequence[DealSearch], readings: Sequence[Readings], orders: Sequence[Order], limit: float, margin: float
) -> list[Explanation]:
    """The best within the limit, first, and all within the margin of it."""
    found: list[Explanation] = []
    for order in orders:
        for search in searches:
            for each in readings:
                found += search.explain(each, order, limit)
                limit = min([limit, *(explanation.cost + margin for explanation in found)])
    return sorted((each for each in found if each.cost <= limit), key=lambda each: each.cost)


def _likeliest(
    searches: Sequence[DealSearch], readings: Sequence[Readings], orders: Sequence[Order], confirmed: bool
) -> Explanation:
    for limit in LIMITS:
        if found := _explanations(searches, readings, orders, limit, 0):
            return found[0]
    if not confirmed:
        shuffled = Order(orders[0].places, SHUFFLED, LIMITS[-1])
        if found := _explanations(searches[:1], readings, [shuffled], LIMITS[-1] + 2 * REVOKE, 0):
            return found[0]
    return _explanations(searches, readings, [Order(orders[0].places, CONFIRMED, LIMITS[-1])], ANY_COST, 0)[0]


def _share_agreeing(best: Explanation, close: Sequence[Explanation], unlikely: float) -> float:
    """That none of them is right counts as one more explanation, whose cost is `unlikely`."""
    weights = {each: math.exp(best.cost - each.cost) for each in close or [best]}
    agreeing = sum(weight for each, weight in weights.items() if each.stakes == best.stakes)
    return agreeing / (sum(weights.values()) + math.exp(min(best.cost - unlikely, UNLIKELY_DEAL)))


def settle(
    terms: Terms, readings: Sequence[Readings], names: Mapping[Sighting, Card], by_seat: bool, confirmed: bool
) -> Settled:
    """With `confirmed`, a person has said that the order is right."""
    photographs = [own[0].tricks for own in readings[0].each]
    missing = terms.each - sum(map(len, photographs))
    shots = [_first_taken(tricks[0]) for tricks in photographs]
    repeats = [shot for tricks in photographs for shot in tricks[0].copies if shot not in shots]
    orders = orders_of(shots, repeats, confirmed)
    if not missing and not confirmed:  # with a trick missing nobody is accused, and the search is slow
        orders += slips(orders[0])
    searches = {each: DealSearch(each, names, missing, by_seat) for each in terms.candidates()}
    best = _likeliest(list(searches.values()), readings, orders, confirmed)

    turned = [reading for reading in best.readings.values() if reading.turn != PictureTurn()]
    reordered = best.places != list(orders[0].places)
    margin = RIVAL_IF_HARMED if missing or turned or reordered else RIVAL
    close: list[Explanation] = []
    if best.cost < UNLIKELY_DEAL:
        close = _explanations([searches[best.terms]], readings, orders, best.cost + margin, margin)
    rivals = [each for each in close if each.stakes != best.stakes or best.faults - each.faults]

    pieced_together = best.places != list(best.order.places)  # by the cards alone
    order_doubted = pieced_together or any(rival.places != best.places for rival in rivals)
    unlikely = UNLIKELY_DEAL if orders[0].trust is TIMED else UNLIKELY_ORDER
    if best.cost >= unlikely:
        order_doubted = not confirmed
    turns_doubted = []
    for rival in rivals:
        if rival.places == best.places and rival.gaps.keys() == best.gaps.keys():
            for place, reading in best.readings.items():
                if [t.ways for t in rival.readings[place].tricks] != [t.ways for t in reading.tricks]:
                    turns_doubted.append(reading.tricks[0].shot)
    at_stake = any(play.stake for play in best.gaps.values())
    several_ways = len(turned) >= len(photographs) / 2
    return Settled(
        best,
        order_doubted,
        tuple(dict.fromkeys(turns_doubted)),
        gap_doubted=bool(missing and (at_stake or rivals or best.faults)),
        gap_known=all(each.gaps.keys() == best.gaps.keys() for each in close) and not order_doubted,
        bottom_doubted=by_seat and (several_ways or readings[0].between_seats),
        unlikely=best.cost >= UNLIKELY_DEAL and not order_doubted,
        chance=_share_agreeing(best, close, UNLIKELY_DEAL if confirmed else unlikely),
    )
