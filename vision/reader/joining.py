"""Joins the two or four indices of each physical card into one sighting.

Names alone cannot do it: one index may be misread, and with two decks a name may be there twice. So indices
are joined by where they lie. The *misfit* of two indices is how far they are from lying as corners of one card, as a
share of its diagonal. Lengths are in spans (see `vision.index`), and an array of pairs has a row and a column for each
index.
"""

from functools import cached_property

import cv2
import numpy as np

from vision.alphabets import beliefs_in_one_deck, card_chances
from vision.index import Array, axes, middle, transformed
from vision.printed import NAME_OF_COLUMN, NAMES, name_chances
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
WIDEST_JOKER = 1.5  # width over height between its two words, which reach further along the card than a rank and pip
OBLONG = (0.45, 0.8)  # width over height, between the four indices of one card
OBLONG_SLACK = 0.35  # the share of a span by which one of them may be askew, or of another size
SQUARE_SLACK = 0.1  # the cosine at one of them, where only three are found
SHARED_ERRORS = 0.4  # n indices of a card weigh as n ** (1 - this), since they share their light and their typeface
# Above 1, it makes each index less sure of its name. `python -m datasets.second_looks ../shared --fit` finds the best.
TEMPERATURE = 1.4
SECOND_COPY_ODDS = 0.08  # a second card of one name is far more often a false alarm than a second deck
_SQUARE = np.array([[0, 0], [1, 0], [1, 1], [0, 1]], np.float32)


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
        widest = np.where(self.found.chances[:, -1] > 0.5, WIDEST_JOKER, 1)
        ends = (y > 2 * LEAST_REACH[1]) & (y < 2 * MOST_REACH[1] * LONGEST) & (abs(x) < y * widest)
        return self.aligned & ~self.same_way & ends & ends.T

    @cached_property
    def far_ends(self) -> Array:
        """Which pairs of one name each lie below the other, as a card's two ends do however steep the perspective."""
        below = self.offset[..., 1] > 2 * LEAST_REACH[1]
        return self.agree & ~self.same_way & below & below.T

    def framing(self, four: Array) -> bool:
        """Whether these lie at the corners of an oblong of a card's shape, two at each end, in any perspective."""
        outward = (self.middles[four] - self.middles[four].mean(0)) @ [1, 1j]
        clockwise = four[np.argsort(np.angle(outward))]
        if not cv2.isContourConvex(self.middles[clockwise].astype(np.float32)):
            return False
        return any(_is_oblong(self.found.poses[np.roll(clockwise, turn)]) for turn in (0, 1))


def _is_oblong(poses: Array) -> bool:
    """Whether four indices, taken as a card's corners clockwise from its top left, lie as they should there."""
    flatten = cv2.getPerspectiveTransform(middle(poses).astype(np.float32), _SQUARE)
    upright = axes(transformed(poses, flatten)) * np.array([1, 1, -1, -1])[:, None, None]
    across, down = np.diag(upright.mean(0))  # a span, as a share of the card's width and of its height
    if min(across, down) <= 0:
        return False
    astray = abs(upright / [[across], [down]] - np.eye(2)).max()
    return bool(OBLONG[0] < down / across < OBLONG[1] and astray < OBLONG_SLACK)


# For each index, all the indices of its card. The indices of one card share one list.
_Cards = list[list[int]]


def _pairs(wanted: Array, costs: Array) -> list[tuple[int, int]]:
    """Each wanted pair once, the cheapest first."""
    rows, columns = np.nonzero(np.triu(wanted, 1))
    return sorted(zip(rows.tolist(), columns.tolist(), strict=True), key=lambda pair: costs[pair])


def _make_one_card(cards: _Cards, members: list[int]) -> None:
    for n in members:
        cards[n] = members


def _merge(cards: _Cards, layout: _Layout, wanted: Array, misfit: Array, limit: float) -> None:
    """Join the cards of each wanted pair, where their indices fit within the limit on average."""
    # Clear indices choose first, or a faint mark beside one could take its place in the card.
    faintness = 1 - layout.found.printed.sum(1)
    for one, other in _pairs(wanted & (misfit < limit), misfit + np.maximum(faintness[:, None], faintness)):
        if cards[one] is cards[other] or len(cards[one]) + len(cards[other]) > MOST_CORNERS:
            continue
        pairs = np.ix_(cards[one], cards[other])
        between = misfit[pairs]
        unknown = np.isnan(between) & ~layout.far_ends[pairs]
        if unknown.mean() < 0.5 and np.nanmean(between) < limit and np.nanmax(between) < WORST_MISFIT:
            _make_one_card(cards, cards[one] + cards[other])


def _merge_misread(cards: _Cards, layout: _Layout, misfit: Array, opposite: Array) -> None:
    """An index that lies just where a card's corner should be is that corner, whatever it seems to say."""
    joined = np.array([len(card) > 1 for card in cards])
    certain = layout.found.chances.max(1) > CERTAIN
    one_is_joined = joined[:, None] ^ joined
    doubtful_diagonal = opposite & ~(certain & certain[:, None])
    # A fan of a four-corner deck shows one side of each card, with the lower index half covered.
    along_one_edge = ~(joined[:, None] | joined | layout.same_way | opposite)
    _merge(cards, layout, one_is_joined | doubtful_diagonal | along_one_edge, misfit, DISAGREEING_MISFIT)


def _merge_oblongs(cards: _Cards, layout: _Layout) -> None:
    """Four indices of one name that frame an oblong are one card."""
    for agreeing in layout.agree[layout.agree.sum(1) == MOST_CORNERS]:
        four = np.flatnonzero(agreeing)
        if len(cards[four[0]]) == MOST_CORNERS:
            continue
        joined_so_far = {n for each in four for n in cards[each]}
        if joined_so_far == set(four) and layout.framing(four):
            _make_one_card(cards, four.tolist())


def _merge_third_corners(cards: _Cards, layout: _Layout, opposite: Array) -> None:
    """A lone index belongs to a card of its name if it makes an oblong with that card's diagonal, however it leans."""
    for one, other in zip(*np.nonzero(np.triu(opposite)), strict=True):
        if cards[one] is not cards[other] or len(cards[one]) > 2:
            continue
        for lone in np.flatnonzero(layout.agree[one] & layout.agree[other]).tolist():
            if len(cards[lone]) > 1 or layout.same_way[lone, one] == layout.same_way[lone, other]:
                continue
            beside, below = (one, other) if layout.same_way[lone, one] else (other, one)
            across, down = (complex(*(layout.middles[n] - layout.middles[lone])) for n in (beside, below))
            shape = across / down  # its size is width over height, and its angle is that of the corner
            has_a_cards_shape = OBLONG[0] < abs(shape) < OBLONG[1]
            is_right_angle = abs(shape.real) < SQUARE_SLACK * abs(shape)
            if has_a_cards_shape and is_right_angle:
                _make_one_card(cards, [*cards[one], lone])
                break


def _merge_facing(cards: _Cards, layout: _Layout, misfit: Array) -> None:
    """Two lone indices of one name that face each other are a card of odd shape, sooner than two cards."""
    lone = np.array([len(card) == 1 for card in cards])
    for one, other in _pairs(layout.agree & layout.facing & lone & lone[:, None], misfit):
        if len(cards[one]) == len(cards[other]) == 1:
            _make_one_card(cards, [one, other])


def vote(printed: Array, temperature: float = TEMPERATURE) -> Array:
    """What is printed on a card, by the readings of all its indices."""
    real = printed.sum(1)  # the chance that each is an index at all
    floor = ERROR_FLOOR if len(printed) > 1 else 0.0
    # They vote on names, since the corners of a card that is sold in two countries may differ in their letters.
    softened = (name_chances(printed) / real[:, None]) ** (1 / temperature)
    votes = np.log(softened / softened.sum(1, keepdims=True) + floor + 1e-9)
    weights = real / real.max()
    pooled = np.exp(weights @ votes / weights.sum() ** SHARED_ERRORS)
    any_is_real = 1 - np.prod(1 - real)
    names = pooled / pooled.sum() * any_is_real
    together = printed.sum(0)
    share_of_name = together / name_chances(together)[NAME_OF_COLUMN]
    return names[NAME_OF_COLUMN] * share_of_name


def _centre(layout: _Layout, opposite: Array, members: list[int]) -> Array:
    """Midway between opposite corners, or with none in view, where the indices take it to be."""
    diagonals = [(one, other) for one in members for other in members if opposite[one, other]]
    if diagonals:
        return layout.middles[np.array(diagonals)].mean((0, 1))
    sides = np.sign(layout.found.offsets[members, 0])
    inward = layout.reach[members] * np.column_stack([sides, np.ones(len(members))])
    return (layout.middles[members] + np.einsum("nab,nb->na", layout.axes[members], inward)).mean(0)


def _doubting_copies(cards: list[Array]) -> list[Array]:
    """What is printed on each card, with less belief in each that repeats the name of a surer one."""
    chances = name_chances(np.stack(cards))
    names, doubted = set(), list(cards)
    for n in np.argsort(-chances.max(1), kind="stable"):
        name = int(chances[n].argmax())
        if name in names and name != NAMES - 1:  # a pack has two jokers
            real = float(cards[n].sum())
            doubted[n] = cards[n] / (real + (1 - real) / SECOND_COPY_ODDS)
        names.add(name)
    return doubted


def join(found: Indices, copies: bool = False) -> list[Sighting]:
    """A sighting for each card, the surest first and jokers last. With `copies`, a pack has each more than once."""
    layout = _Layout(found)
    misfit, opposite = layout.misfits()
    if layout.measure_deck(misfit, opposite):
        misfit, opposite = layout.misfits()
    cards = [[n] for n in range(len(found))]
    _merge(cards, layout, layout.agree, misfit, AGREEING_MISFIT)
    _merge_misread(cards, layout, misfit, opposite)
    _merge_oblongs(cards, layout)
    _merge_third_corners(cards, layout, opposite)
    _merge_facing(cards, layout, misfit)
    clarity = found.chances.max(1)
    distinct = [sorted(card, key=lambda n: -clarity[n]) for card in {id(card): card for card in cards}.values()]
    printed = [vote(found.printed[members]) for members in distinct]
    if not copies:
        printed = _doubting_copies(printed)
    sightings = []
    for members, each, belief in zip(distinct, printed, beliefs_in_one_deck(printed), strict=True):
        chances, joker = card_chances(each, belief)
        sightings.append(Sighting(chances, found.poses[members], _centre(layout, opposite, members), joker, each))
    return sorted(sightings, key=lambda seen: (seen.is_joker, -max(seen.confidence, seen.joker)))
