"""Joins the two or four indices of each physical card into one sighting.

Names alone cannot do it: one index may be misread, and with two decks a name may be there twice. So indices
are joined by where they lie. The *misfit* of two indices is how far they are from lying as corners of one card, as a
share of its diagonal. Lengths are in spans (see `vision.index`), and an array of pairs has a row and a column for each
index.
"""

from functools import cached_property

import numpy as np

from vision.index import Array, axes, middle
from vision.reader.naming import Indices
from vision.sighting import Sighting

# A card's *reach* runs from an index to its middle, in spans. Jumbo decks have the least.
LEAST_REACH, MOST_REACH = np.array([0.6, 0.9]), np.array([4.8, 6.8])
REACH_SLACK = 1.2  # times, by which an index may misjudge its card's reach
DECK_REACH_SLACK = 1.03  # and by which a card may differ from the whole cards in view
AGREEING_MISFIT = 0.42  # the most for indices of one name
DISAGREEING_MISFIT = 0.07  # the most for indices of different names
WORST_MISFIT = 0.75  # the most for any one pair of a card's indices
SCALE_MISFIT = 0.15  # added for each whole size by which a card is not as large as expected
# Added where the classifier puts an index on the other side of its card.
WRONG_SIDE_SAME_END, WRONG_SIDE_OPPOSITE, WRONG_SIDE_SAME_EDGE = 0.5, 0.3, 0.1
LEAST_PARALLEL = 0.6  # the cosine between two indices of one card
SIZE_SLACK = 0.8  # the logarithm of how much they may differ in size
LEAST_AGREEMENT = 0.3  # the overlap of two indices' chances, from which they have one name
SURE, CERTAIN = 0.9, 0.98  # chances of an index's name: enough to measure the deck by, and too much to be outvoted
MOST_CORNERS = 4
WIDTH_SLACK = 0.12  # as a share of the card's width
PLAIN_SIDE = 2.0  # spans to the card's middle, from which there is no doubt of an index's side
ERROR_FLOOR = 0.002  # no single index may rule a card out altogether
LONGEST = 1.3  # times the most reach, for the smallest indices
OBLONG = (0.45, 0.8)  # width over height, between the four indices of one card
OBLONG_SLACK = 0.3  # as a share of its width
SHARED_ERRORS = 0.4  # n indices of a card weigh as n ** (1 - this), since they share their light and their typeface
SECOND_COPY_ODDS = 0.08  # a second card of one name is far more often a false alarm than a second deck


class _Layout:
    """How each index lies as seen from each other one."""

    def __init__(self, found: Indices) -> None:
        self.found = found
        self.middles = middle(found.poses)
        self.axes = axes(found.poses)
        self.same_way, self.aligned = self._directions()
        self.offset = self._offsets()
        roots = np.sqrt(found.chances / found.chances.sum(1, keepdims=True))
        self.agree = roots @ roots.T > LEAST_AGREEMENT
        self.reach = abs(found.offsets).clip(LEAST_REACH, MOST_REACH)
        self.slack = REACH_SLACK

    def _directions(self) -> tuple[Array, Array]:
        """Which pairs are the same way up, and which are parallel and of a like size, either way up."""
        down = np.einsum("iab,jb->ija", np.linalg.inv(self.axes), self.axes[:, :, 1])
        length = np.linalg.norm(down, axis=-1)
        cosine = down[..., 1] / length
        same_way = cosine > 0
        aligned = (abs(cosine) > LEAST_PARALLEL) & (abs(np.log(length)) < SIZE_SLACK)
        return same_way, aligned & aligned.T & (same_way == same_way.T)

    def _offsets(self) -> Array:
        """How far to the right of and below the first of each pair the second lies."""
        # Perspective differs from corner to corner, so a pair is measured in the mean of its frames.
        sign = np.where(self.same_way, 1, -1) * self.aligned
        frames = (self.axes[:, None] + sign[..., None, None] * self.axes[None]) / 2
        too_flat = np.linalg.det(frames) < 0.5
        frames[too_flat] = np.eye(2)
        between = self.middles[None] - self.middles[:, None]
        return np.linalg.solve(frames, between[..., None])[..., 0]

    def misfits(self) -> tuple[Array, Array]:
        """How badly each pair fits as corners of one card, and which pairs would be opposite corners.

        NaN where the two are turned or sized too differently to say, as far corners are in a close-up.
        """
        x, y = np.moveaxis(self.offset, -1, 0)
        width, height = np.moveaxis(self.reach[:, None] + self.reach[None], -1, 0)
        across = self.same_way | (abs(x) > width * 0.45)  # on different long edges of the card
        due_x, due_y = width * across, height * ~self.same_way
        # An index's own guess at its card's size shrinks toward the average deck.
        scale = ((abs(x) * due_x + y * due_y) / (due_x**2 + due_y**2)).clip(1 / self.slack, self.slack**2)
        distance = np.hypot(abs(x) - due_x * scale, y - due_y * scale)
        misfit = distance / np.hypot(width, height) + SCALE_MISFIT * abs(scale - 1)
        # Two copies of a card that overlap look like the two sides of one, but for the width between
        # them, and for the classifier seeing which side of its card each index is on.
        misfit = misfit + self.same_way * (abs(abs(x) / width - 1) - WIDTH_SLACK).clip(0)
        side = (self.found.offsets[:, 0] / PLAIN_SIDE).clip(-1, 1)
        wrong_side = np.where(across, -np.sign(x) * side[:, None], side[:, None] * side[None]).clip(0)
        cost = np.select([self.same_way, across], [WRONG_SIDE_SAME_END, WRONG_SIDE_OPPOSITE], WRONG_SIDE_SAME_EDGE)
        misfit = misfit + wrong_side * cost
        same_corner = self.same_way & (abs(x) < width / 2)
        misfit[same_corner] = np.inf
        opposite = across & ~self.same_way & self.aligned
        return np.where(self.aligned, np.maximum(misfit, misfit.T), np.nan), opposite

    def measure_deck(self, misfit: Array, opposite: Array) -> bool:
        """Take every card's reach from the whole cards in view, and say whether there were any.

        One deck has one layout, which is a better guide than any single index.
        """
        sure = self.found.chances.max(1) > SURE
        diagonals = np.where(self.agree & opposite & sure & sure[:, None], misfit, np.inf)
        whole = np.flatnonzero(diagonals.min(1) < AGREEING_MISFIT)
        if not len(whole):
            return False
        partners = diagonals.argmin(1)[whole]
        usual = np.median(abs(self.offset[whole, partners]), axis=0) / 2
        self.reach[:] = usual.clip(LEAST_REACH, MOST_REACH)
        self.slack = DECK_REACH_SLACK
        return True

    @cached_property
    def facing(self) -> Array:
        """Which pairs could be the two ends of some card, whatever size each takes its card to be."""
        x, y = np.moveaxis(self.offset, -1, 0)
        ends = (y > 2 * LEAST_REACH[1]) & (y < 2 * MOST_REACH[1] * LONGEST) & (abs(x) < y)
        return self.aligned & ~self.same_way & ends & ends.T

    def framing(self, four: Array) -> bool:
        """Whether these lie at the corners of an oblong of a card's shape, two at each end."""
        top = four[self.same_way[four[0], four]]
        bottom = four[self.facing[four[0], four]]
        if not len(top) == len(bottom) == 2:
            return False
        width, slant = self.offset[top[0], top[1]]
        below, diagonal = sorted(self.offset[top[0], bottom].tolist(), key=lambda offset: abs(offset[0]))
        height = below[1]
        astray = max(abs(slant), abs(below[0]), abs(diagonal[0] - width), abs(diagonal[1] - height))
        return bool(OBLONG[0] < abs(width) / height < OBLONG[1] and astray < abs(width) * OBLONG_SLACK)


# For each index, all the indices of its card. The indices of one card share one list.
_Cards = list[list[int]]


def _pairs(wanted: Array, costs: Array) -> list[tuple[int, int]]:
    """Each wanted pair once, the cheapest first."""
    rows, columns = np.nonzero(np.triu(wanted, 1))
    return sorted(zip(rows.tolist(), columns.tolist(), strict=True), key=lambda pair: costs[pair])


def _make_one_card(cards: _Cards, members: list[int]) -> None:
    for n in members:
        cards[n] = members


def _merge(cards: _Cards, wanted: Array, misfit: Array, limit: float) -> None:
    """Join the cards of each wanted pair, where their indices fit within the limit on average."""
    for one, other in _pairs(wanted & (misfit < limit), misfit):
        if cards[one] is cards[other] or len(cards[one]) + len(cards[other]) > MOST_CORNERS:
            continue
        between = misfit[np.ix_(cards[one], cards[other])]
        mostly_known = np.isnan(between).mean() < 0.5
        if mostly_known and np.nanmean(between) < limit and np.nanmax(between) < WORST_MISFIT:
            _make_one_card(cards, cards[one] + cards[other])


def _merge_misread(cards: _Cards, layout: _Layout, misfit: Array, opposite: Array) -> None:
    """An index that lies just where a card's corner should be is that corner, whatever it seems to say."""
    joined = np.array([len(card) > 1 for card in cards])
    certain = layout.found.chances.max(1) > CERTAIN
    one_is_joined = joined[:, None] ^ joined
    doubtful_diagonal = opposite & ~(certain & certain[:, None])
    # A fan of a four-corner deck shows one side of each card, with the lower index half covered.
    along_one_edge = ~(joined[:, None] | joined | layout.same_way | opposite)
    _merge(cards, one_is_joined | doubtful_diagonal | along_one_edge, misfit, DISAGREEING_MISFIT)


def _merge_oblongs(cards: _Cards, layout: _Layout) -> None:
    """Four indices of one name that frame an oblong are one card."""
    for agreeing in layout.agree[layout.agree.sum(1) == MOST_CORNERS]:
        four = np.flatnonzero(agreeing)
        joined_so_far = {n for each in four for n in cards[each]}
        if joined_so_far == set(four) and layout.framing(four):
            _make_one_card(cards, four.tolist())


def _merge_facing(cards: _Cards, layout: _Layout, misfit: Array) -> None:
    """Two lone indices of one name that face each other are a card of odd shape, sooner than two cards."""
    lone = np.array([len(card) == 1 for card in cards])
    for one, other in _pairs(layout.agree & layout.facing & lone & lone[:, None], misfit):
        if len(cards[one]) == len(cards[other]) == 1:
            _make_one_card(cards, [one, other])


def _vote(found: Indices) -> Array:
    """The chances of each name, and last of a joker, by all the indices of one card."""
    real = found.chances.sum(1)  # the chance that each is an index at all
    floor = ERROR_FLOOR if len(found) > 1 else 0.0
    votes = np.log(found.chances / real[:, None] + floor + 1e-9)
    weights = real / real.max()
    pooled = np.exp(weights @ votes / weights.sum() ** SHARED_ERRORS)
    any_is_real = 1 - np.prod(1 - real)
    return pooled / pooled.sum() * any_is_real


def _centre(layout: _Layout, opposite: Array, members: list[int]) -> Array:
    """Midway between opposite corners, or with none in view, where the indices take it to be."""
    diagonals = [(one, other) for one in members for other in members if opposite[one, other]]
    if diagonals:
        return layout.middles[np.array(diagonals)].mean((0, 1))
    sides = np.sign(layout.found.offsets[members, 0])
    inward = layout.reach[members] * np.column_stack([sides, np.ones(len(members))])
    return (layout.middles[members] + np.einsum("nab,nb->na", layout.axes[members], inward)).mean(0)


def _sighting(layout: _Layout, opposite: Array, members: list[int]) -> Sighting:
    clearest_first = sorted(members, key=lambda n: -layout.found.chances[n].max())
    found = layout.found[np.array(clearest_first)]
    chances = _vote(found)
    return Sighting(chances[:-1], found.poses, _centre(layout, opposite, clearest_first), float(chances[-1]))


def _surest_first(sightings: list[Sighting]) -> list[Sighting]:
    return sorted(sightings, key=lambda seen: -seen.confidence)


def _doubting_copies(sightings: list[Sighting]) -> list[Sighting]:
    """The same sightings, with less belief in each that repeats the name of a surer one."""
    names, kept = set(), []
    for seen in _surest_first(sightings):
        if seen.card in names and not seen.is_joker:
            real = float(seen.chances.sum())
            seen = Sighting(seen.chances / (real + (1 - real) / SECOND_COPY_ODDS), seen.poses, seen.centre)
        names.add(seen.card)
        kept.append(seen)
    return kept


def join(found: Indices, copies: bool = False) -> list[Sighting]:
    """A sighting for each card, the surest first. With `copies`, the pack holds each card more than once."""
    layout = _Layout(found)
    misfit, opposite = layout.misfits()
    if layout.measure_deck(misfit, opposite):
        misfit, opposite = layout.misfits()
    cards = [[n] for n in range(len(found))]
    _merge(cards, layout.agree, misfit, AGREEING_MISFIT)
    _merge_misread(cards, layout, misfit, opposite)
    _merge_oblongs(cards, layout)
    _merge_facing(cards, layout, misfit)
    distinct = {id(card): card for card in cards}.values()
    sightings = [_sighting(layout, opposite, card) for card in distinct]
    if not copies:
        sightings = _doubting_copies(sightings)
    return _surest_first(sightings)
