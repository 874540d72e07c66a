"""Joins the two or four indices of each physical card into one sighting.

Names alone cannot do it: one index may be misread, and with two decks a name may be there twice.
"""

from functools import cached_property

import numpy as np

from vision.index import Array, axes, middle
from vision.reader.naming import Indices
from vision.sighting import Sighting

# A card's *reach* runs from an index to its middle, in spans. Jumbo decks have the least.
LEAST_REACH, MOST_REACH = np.array([0.6, 0.9]), np.array([4.8, 6.8])
# How far, as a share of the card's diagonal, an index may lie from where a corner should be.
AGREEING_MISFIT, WORST_MISFIT, DISAGREEING_MISFIT = 0.42, 0.75, 0.07
WIDTH_SLACK = 0.12  # as a share of the card's width
PLAIN_SIDE = 2.0  # spans to the card's middle, from which there is no doubt of an index's side
ERROR_FLOOR = 0.002  # no single index may rule a card out altogether
LONGEST = 1.3  # times the most reach, for the smallest indices
OBLONG = (0.45, 0.8)  # width over height, between the four indices of one card
SECOND_COPY_ODDS = 0.08  # a second card of one name is far more often a false alarm than a second deck


class _Layout:
    """How each index lies as seen from each other one."""

    def __init__(self, found: Indices) -> None:
        self.found, self.middles, self.axes = found, middle(found.poses), axes(found.poses)
        down = np.einsum("iab,jb->ija", np.linalg.inv(self.axes), self.axes[:, :, 1])
        length = np.linalg.norm(down, axis=-1)
        facing = down[..., 1] / length
        self.same_way = facing > 0
        self.aligned = (abs(facing) > 0.6) & (abs(np.log(length)) < 0.8)
        self.aligned &= self.aligned.T & (self.same_way == self.same_way.T)
        # Perspective differs from corner to corner, so a pair is measured in the mean of its frames.
        sign = np.where(self.same_way, 1, -1) * self.aligned
        frames = (self.axes[:, None] + sign[..., None, None] * self.axes[None]) / 2
        frames[np.linalg.det(frames) < 0.5] = np.eye(2)
        between = self.middles[None] - self.middles[:, None]
        self.offset = np.linalg.solve(frames, between[..., None])[..., 0]
        shares = np.sqrt(found.chances / found.chances.sum(1, keepdims=True))
        self.agree = shares @ shares.T > 0.3
        self.reach, self.slack = abs(found.offsets).clip(LEAST_REACH, MOST_REACH), 1.2

    def misfits(self) -> tuple[Array, Array]:
        """How badly each pair fits as corners of one card, and which pairs would be opposite corners.

        NaN where the two are turned or sized too differently to say, as far corners are in a close-up.
        """
        x, y = np.moveaxis(self.offset, -1, 0)
        width, height = np.moveaxis(self.reach[:, None] + self.reach[None], -1, 0)
        across = self.same_way | (abs(x) > width * 0.45)
        wide, tall = width * across, height * ~self.same_way
        # An index's own guess at its card's size shrinks toward the average deck.
        scale = ((abs(x) * wide + y * tall) / (wide**2 + tall**2)).clip(1 / self.slack, self.slack**2)
        miss = np.hypot(abs(x) - wide * scale, y - tall * scale) / np.hypot(width, height) + 0.15 * abs(scale - 1)
        # Two copies of a card that overlap look like the two sides of one, but for the width between
        # them, and for the classifier seeing which side of its card each index is on.
        miss = miss + self.same_way * (abs(abs(x) / width - 1) - WIDTH_SLACK).clip(0)
        side = (self.found.offsets[:, 0] / PLAIN_SIDE).clip(-1, 1)
        against = np.where(across, -np.sign(x) * side[:, None], side[:, None] * side[None]).clip(0)
        miss = miss + against * np.select([self.same_way, across], [0.5, 0.3], 0.1)
        miss[self.same_way & (abs(x) < width * 0.5)] = np.inf  # they would be the same corner
        return np.where(self.aligned, np.maximum(miss, miss.T), np.nan), across & ~self.same_way & self.aligned

    @cached_property
    def facing(self) -> Array:
        """Which pairs could be the two ends of some card, whatever size each takes its card to be."""
        x, y = np.moveaxis(self.offset, -1, 0)
        ends = (y > 2 * LEAST_REACH[1]) & (y < 2 * MOST_REACH[1] * LONGEST) & (abs(x) < y)
        return self.aligned & ~self.same_way & ends & ends.T

    def framing(self, four: Array) -> bool:
        """Whether these lie at the corners of an oblong of a card's shape, two at each end."""
        top, bottom = four[self.same_way[four[0], four]], four[self.facing[four[0], four]]
        if not len(top) == len(bottom) == 2:
            return False
        (width, step), (near, far) = (
            self.offset[top[0], top[1]],
            sorted(self.offset[top[0], bottom].tolist(), key=lambda at: abs(at[0])),
        )
        astray = max(abs(step), abs(near[0]), abs(far[0] - width), abs(far[1] - near[1]))
        return bool(OBLONG[0] < abs(width) / near[1] < OBLONG[1] and astray < abs(width) * 0.3)


def _pairs(wanted: Array, costs: Array) -> list[tuple[int, int]]:
    rows, columns = np.nonzero(np.triu(wanted, 1))
    return sorted(zip(rows.tolist(), columns.tolist(), strict=True), key=lambda pair: costs[pair])


def _merge(cards: list[list[int]], wanted: Array, misfit: Array, limit: float) -> None:
    for one, other in _pairs(wanted & (misfit < limit), misfit):
        if cards[one] is not cards[other] and len(cards[one]) + len(cards[other]) <= 4:
            between = misfit[np.ix_(cards[one], cards[other])]
            if np.nanmean(between) < limit and np.nanmax(between) < WORST_MISFIT and np.isnan(between).mean() < 0.5:
                merged = cards[one] + cards[other]
                for n in merged:
                    cards[n] = merged


def _sighting(layout: _Layout, opposite: Array, members: list[int]) -> Sighting:
    members = sorted(members, key=lambda n: -layout.found.chances[n].max())
    found = layout.found[np.array(members)]
    real = found.chances.sum(1)
    votes = np.log(found.chances / real[:, None] + ERROR_FLOOR * (len(found) > 1) + 1e-9)
    # One card's indices share their light and their typeface, so their errors are not independent.
    weights = real / real.max()
    pooled = np.exp(weights @ votes / weights.sum() ** 0.4)
    if ends := [(a, b) for a in members for b in members if opposite[a, b]]:
        centre = layout.middles[np.array(ends)].mean((0, 1))
    else:
        inward = layout.reach[members] * np.column_stack([np.sign(found.offsets[:, 0]), np.ones(len(found))])
        centre = (layout.middles[members] + np.einsum("nab,nb->na", layout.axes[members], inward)).mean(0)
    chances = pooled / pooled.sum() * (1 - np.prod(1 - real))
    return Sighting(chances[:-1], found.poses, centre, float(chances[-1]))


def _doubting_copies(sightings: list[Sighting]) -> list[Sighting]:
    names, kept = set(), []
    for seen in sorted(sightings, key=lambda seen: -seen.confidence):
        if seen.card in names and not seen.is_joker:
            real = float(seen.chances.sum())
            seen = Sighting(seen.chances / (real + (1 - real) / SECOND_COPY_ODDS), seen.poses, seen.centre)
        names.add(seen.card)
        kept.append(seen)
    return sorted(kept, key=lambda seen: -seen.confidence)


def join(found: Indices, copies: bool = False) -> list[Sighting]:
    """The surest first. With `copies`, the pack holds each card more than once."""
    layout = _Layout(found)
    misfit, opposite = layout.misfits()
    sure = found.chances.max(1) > 0.9
    best = np.where(layout.agree & opposite & sure & sure[:, None], misfit, np.inf)
    whole = np.flatnonzero(best.min(1) < AGREEING_MISFIT)
    if len(whole):  # one deck has one layout, which is a better guide than any single index
        usual = np.median(abs(layout.offset[whole, best.argmin(1)[whole]]), axis=0) / 2
        layout.reach[:], layout.slack = usual.clip(LEAST_REACH, MOST_REACH), 1.03
        misfit, opposite = layout.misfits()
    cards = [[n] for n in range(len(found))]
    _merge(cards, layout.agree, misfit, AGREEING_MISFIT)
    # An index that lies just where a card's corner should be is that corner, whatever it seems to say.
    firm = np.array([len(card) > 1 for card in cards])
    certain = found.chances.max(1) > 0.98
    outvoted = (firm[:, None] ^ firm) | (opposite & ~(certain & certain[:, None]))
    # A fan of a four-corner deck shows one side of each card, with the lower index half covered.
    outvoted |= ~(firm[:, None] | firm | layout.same_way | opposite)
    _merge(cards, outvoted, misfit, DISAGREEING_MISFIT)
    for four in (np.flatnonzero(row) for row in layout.agree[layout.agree.sum(1) == 4]):
        if {n for each in four for n in cards[each]} == set(four) and layout.framing(four):
            whole_card = four.tolist()
            for n in four:
                cards[n] = whole_card
    # Two lone indices of one name that face each other are a card of odd shape, sooner than two cards.
    lone = np.array([len(card) == 1 for card in cards])
    for one, other in _pairs(layout.agree & layout.facing & lone & lone[:, None], misfit):
        if len(cards[one]) == len(cards[other]) == 1:
            cards[one] = cards[other] = [one, other]
    distinct = {id(card): card for card in cards}.values()
    sightings = [_sighting(layout, opposite, card) for card in distinct]
    return sorted(sightings, key=lambda seen: -seen.confidence) if copies else _doubting_copies(sightings)
