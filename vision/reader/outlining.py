"""Finds the outlines of cards: runs the outliner on a small picture, and counts its cells' votes."""

import math
from dataclasses import replace

import cv2
import numpy as np

from vision.index import Array, transformed
from vision.outline import CardOutline
from vision.reader import votes
from vision.reader.runtime import Network
from vision.reader.votes import GROUND, LOG_RADIUS, LONGEST, SHORTEST, STRETCH

BLOCK = 32  # sides are padded to a multiple of this, so that few sizes need preparing
LEAST_ACCURACY = 0.1  # a vote that the network trusts less is not counted
LEADING_ACCURACY = 0.35  # an outline needs one vote that it trusts this much
AGREEING = 0.45  # radii; votes whose corners lie this near are for one card
MOST_OVERLAP = 0.85  # the share of an outline that may lie in another
HIDDEN_SLACK = 0.25  # the share of a card by which two may overlap, beyond what seems to be hidden of them
MOST_CARDS = 200
LEAST_CHANCE = 0.1
RANGE_SLACK = 1.2  # times, by which an outline may be shorter or longer than the network was taught
# An outline's *support* is the sum of its votes' accuracies. It is as likely a card as not where its support is
# this much, and its best vote this accurate.
EVEN_SUPPORT, EVEN_ACCURACY = 2.5, 0.55
SUPPORT_POWER, ACCURACY_POWER = 2.0, 2.0  # how steeply its odds rise with each


def _chances(logits: Array) -> Array:
    return 1 / (1 + np.exp(-logits.clip(-30, 30)))


def _apart(some: Array, vote: Array) -> Array:
    """About how far the corners of some votes lie from those of one, in its radii."""
    difference = some - vote
    # At a corner, which is √2 radii out, a change of size, stretch or angle counts √2 times.
    scales = math.exp(-2 * vote[LOG_RADIUS].real), 2, 2, 2 / 4**2
    return np.sqrt((difference.real**2 + difference.imag**2) @ scales)


def _chance_of_card(accuracies: Array) -> float:
    best = min(float(accuracies.max()), 0.99)
    odds = (float(accuracies.sum()) / EVEN_SUPPORT) ** SUPPORT_POWER
    odds *= (best / (1 - best) * (1 - EVEN_ACCURACY) / EVEN_ACCURACY) ** ACCURACY_POWER
    return float(odds / (1 + odds))


def count_votes(raw: Array) -> list[CardOutline]:
    """The outlines that the network's (channels, rows, columns) output votes for."""
    rows, columns = np.nonzero(raw[votes.ACCURATE] > np.log(LEAST_ACCURACY / (1 - LEAST_ACCURACY)))
    cells = raw[:, rows, columns].T
    cast = votes.decode(cells[:, votes.GEOMETRY], votes.cell_centres(rows, columns))
    accuracy, face_up, visible = _chances(cells[:, [votes.ACCURATE, votes.FACE_UP, votes.VISIBLE]]).T
    outlines: list[CardOutline] = []
    uncounted = np.argsort(-accuracy)
    while len(uncounted) and accuracy[uncounted[0]] >= LEADING_ACCURACY and len(outlines) < MOST_CARDS:
        left = cast[uncounted]
        vote = left[0]
        for _ in range(2):  # from the surest vote to the middle of those that agree with it
            agreeing = _apart(left, vote) < AGREEING
            agreeing[0] = True
            voters = uncounted[agreeing]
            weights = accuracy[voters] ** 2 / (accuracy[voters] ** 2).sum()
            vote = weights @ cast[voters]
        uncounted = uncounted[~agreeing]
        chance = _chance_of_card(accuracy[voters])
        if chance >= LEAST_CHANCE and abs(vote[STRETCH]) < 0.9:
            shown = float(weights @ visible[voters])
            outlines.append(CardOutline(votes.to_corners(vote), float(weights @ face_up[voters]), chance, shown))
    return outlines


def find_outlines(network: Network, picture: Array, back: Array) -> list[CardOutline]:
    """The outlines in a small picture, moved by the 2x3 map `back` into the picture that it was made from."""
    below, beside = (-side % BLOCK for side in picture.shape[:2])
    padded = cv2.copyMakeBorder(picture, 0, below, 0, beside, cv2.BORDER_CONSTANT, value=(GROUND,) * 3)
    found = count_votes(network(padded[None])[0])
    in_range = [outline for outline in found if SHORTEST / RANGE_SLACK < outline.length < LONGEST * RANGE_SLACK]
    return [replace(outline, corners=transformed(outline.corners, back)) for outline in in_range]


def _may_both_be_there(one: CardOutline, other: CardOutline) -> bool:
    """Where two cards overlap, one of them must be hidden. If both seem to show there, they are one card."""
    overlap = one.shared_area(other) / min(one.area, other.area)
    hidden = (1 - one.visible) + (1 - other.visible)
    return overlap < min(hidden + HIDDEN_SLACK, MOST_OVERLAP)


def without_repeats(outlines: list[CardOutline]) -> list[CardOutline]:
    """Each card once, the likeliest first."""
    kept: list[CardOutline] = []
    for outline in sorted(outlines, key=lambda outline: -outline.chance):
        if all(_may_both_be_there(outline, other) for other in kept):
            kept.append(outline)
    return kept
