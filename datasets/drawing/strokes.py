"""Ranks and pips that the project draws itself, each time in a slightly different hand."""

from random import Random

import cv2
import numpy as np

from vision.index import Array

SIZE = 96

# A glyph is a choice of designs. A design is strokes split by "|", each a list of x,y in hundredths
# of the glyph's box. "~" marks a curve, and "_" a serif that only some hands draw.
_RING = "~50,0 12,15 0,50 12,85 50,100 88,85 100,50 88,15 50,0"
_TALL_RING = "~50,0 8,9 0,30 0,70 8,91 50,100 92,91 100,70 100,30 92,9 50,0"
_BOWLS = "~5,0 60,0 90,22 60,46 5,47|~5,47 65,48 100,73 65,99 5,100"
_DESIGNS = {
    "2": [
        "~3,24 18,5 55,0 92,14 88,42 35,72 0,100|0,100 100,100|_100,100 100,84",
        "~12,32 3,18 50,0 95,20 75,48 15,72 2,100|0,100 100,100|_100,100 100,80",
    ],
    "3": [
        "~5,14 45,0 88,13 82,37 40,47|~40,47 90,58 95,86 48,100 0,84",
        "5,0 95,0 38,40|~38,40 85,48 100,72 75,96 30,99 0,82|_5,0 5,16",
        "2,0 95,0 45,36|~45,36 92,48 98,80 55,100 12,93 0,76|_2,0 2,18",
    ],
    "4": ["72,100 72,0 0,70 100,70|_48,100 96,100", "45,0 0,68 100,68|74,32 74,100|_50,100 98,100"],
    "5": [
        "92,0 12,0 6,46|~6,46 48,35 92,48 96,82 50,100 0,84",
        "95,0 5,0 5,44|~5,44 50,34 95,46 98,84 50,100 8,92 0,76",
    ],
    "6": [
        "~88,9 50,0 10,20 0,62 14,92 52,100 92,86 96,56 55,40 2,58",
        "~68,0 25,28 0,68 18,95 55,100 96,82 90,50 50,40 8,52",
    ],
    "7": ["0,0 100,0 32,100|_0,0 0,18", "0,0 100,0|~100,0 58,45 40,100|_0,0 0,20|_22,100 60,100"],
    "8": [
        "~50,45 12,32 12,9 50,0 88,9 88,32 50,45|~50,45 5,60 5,88 50,100 95,88 95,60 50,45",
    ],
    "1": ["50,0 50,100|50,0 12,22|_10,100 90,100", "50,0 50,100|15,0 50,0|10,100 90,100"],
    "J": [
        "~78,0 78,40 78,76 62,97 25,99 2,84 0,68|_48,0 104,0",
        "~70,0 70,40 70,80 52,99 15,98 0,78|25,0 100,0",
        "~50,0 50,40 50,82 40,98 15,100 0,96",
    ],
    "Q": [
        _RING + "|55,72 105,108",
        _TALL_RING + "|~-8,72 25,68 60,88 88,106 112,100",
        _RING + "|~35,100 60,110 100,114",
        _TALL_RING + "|50,76 92,112",
        _TALL_RING + "|~-42,72 -5,62 50,64 100,82 122,100 142,104",
        _TALL_RING + "|~-35,80 10,72 60,74 105,92 135,98",
        _TALL_RING + "|~0,84 30,64 65,74 95,102 130,108",
    ],
    "K": ["8,0 8,100|88,0 8,60|34,40 92,100|_-10,0 28,0|_-10,100 28,100|_66,0 104,0|_68,100 108,100"],
    "A": ["2,100 50,0 98,100|18,68 82,68|_-12,100 22,100|_78,100 112,100"],
    "R": ["5,0 5,100|~5,0 60,0 92,25 60,50 5,52|48,52 95,100|_-12,0 5,0|_-12,100 26,100"],
    "D": ["5,0 5,100|~5,0 55,1 92,22 100,50 92,78 55,99 5,100|_-12,0 5,0|_-12,100 5,100"],
    "V": ["2,0 50,100 98,0|_-12,0 22,0|_78,0 112,0"],
    "B": ["5,0 5,100|" + _BOWLS + "|_-12,0 5,0|_-12,100 5,100"],
    "T": ["50,0 50,100|-5,0 105,0|_-5,0 -5,20|_105,0 105,20|_28,100 72,100"],
    "H": ["5,0 5,100|95,0 95,100|5,48 95,48|_-12,0 22,0|_78,0 112,0|_-12,100 22,100|_78,100 112,100"],
    "E": ["92,0 5,0 5,100 95,100|5,48 68,48|_92,0 92,18|_95,100 95,80|_-10,0 5,0|_-10,100 5,100"],
    "Д": [
        "~32,0 30,45 22,72 8,84|32,0 84,0 84,84|-2,102 -2,84 102,84 102,102|_16,0 100,0",
        "10,84 50,0 90,84|-4,102 -4,84 104,84 104,102",
    ],
    "Kn": ["0,0 0,100|58,0 0,60|22,40 60,100|88,42 88,100|~88,58 108,42 132,50 134,72 134,100"],
    "W": [
        "0,0 32,100 66,8 100,100 132,0|_-12,0 18,0|_114,0 144,0",
        "0,0 30,100 66,36 102,100 132,0|_-12,0 18,0|_114,0 144,0",
    ],
    "s": ["~85,48 48,40 12,52 45,68 85,82 50,100 8,92"],
    "10": [
        "5,0 5,100|~70,0 44,9 38,30 38,70 44,91 70,100 96,91 102,70 102,30 96,9 70,0",
        "8,0 8,100|8,0 -10,16|_-8,100 24,100|~72,0 46,15 40,50 46,85 72,100 98,85 104,50 98,15 72,0",
    ],
}


def _curve(points: Array) -> Array:
    """A Catmull-Rom spline through the points."""
    p = np.vstack([points[:1], points, points[-1:]])
    t = np.linspace(0, 1, 9)[None, :, None]
    a, b, c, d = (p[i : len(p) - 3 + i, None] for i in range(4))
    path = 2 * b + (c - a) * t + (2 * a - 5 * b + 4 * c - d) * t**2 + (3 * (b - c) + d - a) * t**3
    return (path / 2).reshape(-1, 2)


def trimmed(mask: Array) -> Array:
    x, y, width, height = cv2.boundingRect((mask > 60).astype(np.uint8))
    return mask[y : y + height, x : x + width]


def _pair(glyph: str, rng: Random) -> Array:
    """Two characters side by side on one line."""
    masks = [draw_rank(character, rng) for character in glyph]
    gap = rng.randint(2, 12)
    height = max(len(mask) for mask in masks)
    return trimmed(np.hstack([np.pad(mask, ((height - len(mask), 0), (0, gap))) for mask in masks]))


def draw_rank(glyph: str, rng: Random) -> Array:
    """An ink mask of the glyph."""
    if len(glyph) == 2 and glyph not in _DESIGNS:
        return _pair(glyph, rng)
    design = rng.choice(_DESIGNS["6" if glyph == "9" else glyph])
    serifs = rng.random() < 0.6
    box = np.array([rng.uniform(0.42, 0.62) * (1.3 if glyph == "10" else 1), 1]) * SIZE / 100
    mask = np.zeros((SIZE * 3 // 2, SIZE * 3 // 2), np.uint8)
    fine = mask.copy()
    hairline = glyph == "Q" and rng.random() < 0.5  # a tail is often drawn with a finer pen than its ring
    for number, stroke in enumerate(design.split("|")):
        if stroke[0] == "_" and not serifs:
            continue
        points = np.array([p.split(",") for p in stroke.lstrip("~_").split()], float)
        if stroke[0] == "~":
            points[1:-1] += [[rng.gauss(0, 1.5), rng.gauss(0, 1)] for _ in points[1:-1]]
            points = _curve(points)
        if glyph == "9":
            points = 100 - points
        line = [np.array((points * box + [32, 20]) * 8, np.int32)]
        cv2.polylines(fine if hairline and number else mask, line, False, 255, 2, cv2.LINE_AA, 3)
    wide = rng.randint(7, 15)
    nib = (wide, rng.randint(wide // 3, wide))
    shape = rng.choice([cv2.MORPH_RECT, cv2.MORPH_ELLIPSE])
    bold = cv2.dilate(mask, cv2.getStructuringElement(shape, nib))
    return trimmed(np.maximum(bold, cv2.dilate(fine, np.ones((wide // 2, 3), np.uint8))))


def _heart(rng: Random) -> Array:
    """The right half of a heart, from its cleft to its point."""
    u = rng.uniform
    half = [(0, u(16, 30)), (8, 6), (u(24, 29), 0), (45, 9), (50, u(26, 34))]
    return _curve(np.array([*half, (u(33, 42), 54), (u(12, 20), 78), (0, 100)]))


def draw_pip(suit: str, rng: Random) -> Array:
    """An ink mask of the suit's pip."""
    u = rng.uniform
    foot = u(10, 22)
    stem = _curve(np.array([(1, 55), (u(2, 4), 78), (foot / 2, 93), (foot, 100)]))
    stem = np.vstack([stem, [(0, 100), (0, 55)]])
    if suit == "H":
        halves = [_heart(rng)]
    elif suit == "S":
        halves = [(_heart(rng) * [1, -1] + [0, 100]) * [1, u(0.78, 0.88)], stem]
    elif suit == "D":
        y = np.linspace(0, 100, 41)
        halves = [np.column_stack([50 * (1 - abs(y - 50) / 50) ** u(1, 1.45), y])]
    else:
        turn, radius = np.linspace(0, 2 * np.pi, 30), u(20, 25)
        leaf = np.column_stack([np.cos(turn), np.sin(turn)]) * radius
        heart = np.array([(0, 35), (u(4, 10), 42), (22, 56), (22, 63), (0, 64)])
        halves = [leaf + [0, radius], leaf + [50 - radius, u(56, 64)], heart, stem]
    mask = np.zeros((SIZE + 8, SIZE + 8), np.uint8)
    width = u(0.7, 0.85) if suit == "D" else u(0.8, 1)
    for half in halves:
        for side in (1, -1):
            points = (half * [side * width, 1] + [50, 0]) * SIZE / 100 + 4
            cv2.fillPoly(mask, [np.array(points * 8, np.int32)], 255, cv2.LINE_AA, 3)
    return trimmed(mask)
