"""What each cell of the outliner's output says, shared by training and reading.

A cell that lies on the visible part of a card *votes* for that whole card, as a parallelogram. A card looks the same
when it is turned, so its corners have no order that a network could learn. A vote is therefore four complex numbers
that do not depend on any order:

- the *centre*, in pixels;
- the logarithm of the *radius*, which is half the side of the nearest square;
- the *stretch*, which draws that square out: its size says how far, and half its angle says which way;
- the *turn* of the square, with its angle multiplied by four, so that a quarter turn changes nothing.
"""

import numpy as np

from vision.index import Array

STRIDE = 8  # pixels in a cell
GROUND = 100  # the grey that the network takes to lie beyond a picture's edge
SHORTEST, LONGEST = 30.0, 92.0  # pixels; the lengths of card that the network is taught to outline

# The network's channels. The first four are logits.
ON_CARD, ACCURATE, FACE_UP, VISIBLE = range(4)
GEOMETRY = slice(4, 11)
CHANNELS = 11
# The geometry is scaled so that each channel varies by about 1.
OFFSET_UNIT, USUAL_RADIUS, STRETCH_UNIT = 24.0, 22.0, 0.33

CENTRE, LOG_RADIUS, STRETCH, TURN = range(4)  # the parts of a vote
_SQUARE = np.array([-1 - 1j, 1 - 1j, 1 + 1j, -1 + 1j])


def from_corners(corners: Array) -> Array:
    """The (n, 4) votes for cards with these (n, 4, 2) corners, which may run either way round."""
    points = corners[..., 0] + 1j * corners[..., 1]
    clockwise, anticlockwise = points @ _SQUARE.conj() / 8, points @ _SQUARE / 8
    mirrored = abs(anticlockwise) > abs(clockwise)
    square = np.where(mirrored, anticlockwise, clockwise)
    rest = np.where(mirrored, clockwise, anticlockwise)
    radius = abs(square)
    return np.stack([points.mean(-1), np.log(radius), rest * square / radius**2, (square / radius) ** 4], -1)


def to_corners(vote: Array) -> Array:
    """The (4, 2) corners that one vote stands for, clockwise in the picture."""
    square = _SQUARE * np.exp(vote[LOG_RADIUS].real + 1j * np.angle(vote[TURN]) / 4)
    points = vote[CENTRE] + square + vote[STRETCH] * square.conj()
    return np.column_stack([points.real, points.imag])


def cell_centres(rows: Array, columns: Array) -> Array:
    """Where cells lie in the picture, as complex numbers."""
    return (columns + 1j * rows) * STRIDE + (STRIDE - 1) / 2 * (1 + 1j)


def encode(votes: Array, places: Array) -> Array:
    """The geometry channels, as the last axis, for votes that are cast from these places."""
    offset = (votes[..., CENTRE] - places) / OFFSET_UNIT
    size = votes[..., LOG_RADIUS].real - np.log(USUAL_RADIUS)
    stretch, turn = votes[..., STRETCH] / STRETCH_UNIT, votes[..., TURN]
    return np.stack([offset.real, offset.imag, size, stretch.real, stretch.imag, turn.real, turn.imag], -1)


def decode(geometry: Array, places: Array) -> Array:
    """The votes that (n, 7) geometry channels cast from these places."""
    x, y, size, stretch_x, stretch_y, turn_x, turn_y = geometry.T
    centre = places + (x + 1j * y) * OFFSET_UNIT
    stretch = (stretch_x + 1j * stretch_y) * STRETCH_UNIT
    return np.stack([centre, size + np.log(USUAL_RADIUS), stretch, turn_x + 1j * turn_y], -1)
