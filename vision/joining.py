"""Joins the two or four indices of each physical card into one sighting.

Names alone cannot do it: one index may be misread, and with two decks a name may be there twice.
"""

from dataclasses import dataclass

import numpy as np

from vision.index import Array, axes, middle
from vision.naming import Indices
from vision.sighting import Sighting

# From an index to the middle of its card, in spans: jumbo decks at one end, French at the other.
LEAST_REACH, MOST_REACH = np.array([0.55, 0.8]), np.array([5.0, 6.5])
ERROR_FLOOR = 0.002  # no single index may rule a card out altogether


@dataclass
class _Card:
    members: list[int]
    centre: Array | None = None  # known once two opposite corners are joined


class _Layout:
    """How each index lies as seen from each other one."""

    def __init__(self, found: Indices) -> None:
        self.found, self.middles = found, middle(found.poses)
        self.axes = axes(found.poses)
        self.unturn = np.linalg.inv(self.axes)
        self.offset = np.einsum("iab,ijb->ija", self.unturn, self.middles[None] - self.middles[:, None])
        down = np.einsum("iab,jb->ija", self.unturn, self.axes[:, :, 1])
        length = np.linalg.norm(down, axis=-1)
        self.facing = np.where(abs(np.log(length)) < 0.55, down[..., 1] / length, 0)
        shares = found.chances / found.chances.sum(1, keepdims=True)
        self.alike = np.sqrt(shares) @ np.sqrt(shares).T
        self.reach = abs(found.offsets).clip(LEAST_REACH, MOST_REACH)

    def seen_from(self, n: int, point: Array) -> Array:
        return self.unturn[n] @ (point - self.middles[n])

    def opposite(self) -> tuple[Array, Array]:
        """The reach that each pair would have as opposite corners, and how badly they fit that."""
        half = (self.offset + self.offset.transpose(1, 0, 2)) / 4
        reach = np.stack([abs(half[..., 0]), half[..., 1]], -1)
        possible = (self.facing < -0.8) & ((reach > LEAST_REACH) & (reach < MOST_REACH)).all(-1)
        expected = (self.reach[:, None] + self.reach[None]) / 2
        misfit = np.linalg.norm(reach - expected, axis=-1) / np.linalg.norm(expected, axis=-1)
        side = self.found.offsets[:, 0].clip(-1, 1)
        wrong_side = (-np.sign(half[..., 0]) * (side[:, None] + side[None]) / 2).clip(0)
        return reach, np.where(possible, misfit + 0.25 * wrong_side, np.inf)

    def centre(self, card: _Card) -> Array:
        if card.centre is not None:
            return card.centre
        own = [self.middles[n] + self.axes[n] @ self.found.offsets[n] for n in card.members]
        return np.mean(own, axis=0)

    def shares_corner(self, one: int, other: int) -> bool:
        """Whether two indices would have to be the same corner of a card."""
        return self.facing[one, other] > 0 and abs(self.offset[one, other, 0]) < self.reach[one, 0] * 1.15


def _pairs(costs: Array, limit: float) -> list[tuple[int, int]]:
    rows, columns = np.nonzero(np.triu(costs < limit, 1))
    return sorted(zip(rows.tolist(), columns.tolist(), strict=True), key=lambda pair: costs[pair])


def _join_opposites(layout: _Layout, owner: list[_Card], costs: Array, limit: float) -> None:
    for one, other in _pairs(costs, limit):
        if len(owner[one].members) == len(owner[other].members) == 1:
            owner[one] = owner[other] = _Card([one, other], layout.middles[[one, other]].mean(0))


def _misfit(layout: _Layout, card: _Card, n: int) -> float:
    """How far an index is from being another corner of a card, as a share of the card's reach."""
    if any(abs(layout.facing[n, m]) < 0.8 or layout.shares_corner(m, n) for m in card.members):
        return np.inf
    if card.centre is not None:
        reach = np.mean([abs(layout.seen_from(m, card.centre)) for m in card.members], axis=0)
        x, y = layout.seen_from(n, card.centre)
        return float(np.linalg.norm([abs(x), y] - reach) / np.linalg.norm(reach))
    # Neighbours along an edge lean toward each other's side, where cards in a row lean alike.
    m = card.members[0]
    (x, y), reach = layout.offset[m, n], (layout.reach[m] + layout.reach[n]) / 2
    sides = layout.found.offsets[[m, n], 0]
    if layout.facing[m, n] > 0:
        miss = [abs(x) - 2 * reach[0], y] if sides[0] * x > 0 > sides[1] * x else [9, 9]
    else:
        miss = [x, y - 2 * reach[1]]
    return float(np.linalg.norm(miss) / np.linalg.norm(2 * reach))


def _absorb(layout: _Layout, owner: list[_Card]) -> None:
    """Add the corners of four-index cards: loosely if they agree, and if not, only if they fit well."""
    distance = np.linalg.norm(layout.offset, axis=-1)
    near = (distance < 2.2 * np.linalg.norm(layout.reach, axis=1)[:, None]) & (abs(layout.facing) > 0.8)
    doubtful = layout.found.chances.max(1) < 0.9
    worth = near & ((layout.alike > 0.3) | doubtful[:, None] | doubtful[None] | _four_cornered(layout))
    for one, other in _pairs(np.where(worth | worth.T, 1 - layout.alike, 9), 2):
        big, small = sorted((owner[one], owner[other]), key=lambda card: (card.centre is None, -len(card.members)))
        agree = layout.alike[one, other] > 0.3
        if big is small or len(big.members) + len(small.members) > 4 or not (agree or big.centre is not None):
            continue
        if max(_misfit(layout, big, n) for n in small.members) < (0.4 if agree else 0.1):
            big.members += small.members
            for n in small.members:
                owner[n] = big


def _four_cornered(layout: _Layout) -> bool:
    return bool((layout.found.offsets[layout.found.chances.max(1) > 0.9, 0] < -1).sum() >= 2)


def _sighting(layout: _Layout, card: _Card) -> Sighting:
    found = layout.found[np.array(card.members)]
    found = found[np.argsort(-found.chances.max(1))]
    real = found.chances.sum(1)
    votes = np.log(found.chances / real[:, None] + ERROR_FLOOR * (len(found) > 1) + 1e-9)
    # One card's indices share their light and their typeface, so their errors are not independent.
    weights = real / real.max()
    pooled = np.exp(weights @ votes / weights.sum() ** 0.4)
    there = 1 - np.prod(1 - real * (found.scores / 0.45).clip(0, 1))
    return Sighting(pooled / pooled.sum() * there, found.poses, layout.centre(card))


def join(found: Indices) -> list[Sighting]:
    layout = _Layout(found)
    owner = [_Card([n]) for n in range(len(found))]
    reach, misfit = layout.opposite()
    _join_opposites(layout, owner, np.where(layout.alike > 0.3, misfit + (1 - layout.alike) * 0.2, 9), 0.75)
    whole = [reach[card.members[0], card.members[1]] for card in owner if card.centre is not None]
    if whole:  # one deck has one layout, which is a far better guide than any single index
        usual = np.median(whole, axis=0)
        layout.reach[:] = usual
        off = np.linalg.norm(reach - usual, axis=-1) / np.linalg.norm(usual)
        misfit = np.where(np.isfinite(misfit), off * 2, np.inf)
    _absorb(layout, owner)
    sure = found.chances.max(1) > 0.9
    _join_opposites(layout, owner, np.where(sure[:, None] & sure[None], 9, misfit), 0.15)
    cards = {id(card): card for card in owner}.values()
    return sorted((_sighting(layout, card) for card in cards), key=lambda seen: -seen.confidence)
