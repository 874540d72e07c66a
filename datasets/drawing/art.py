"""Loads a folder of decks, fonts and textures, and cuts it into parts that can be recombined."""

import json
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from datasets.drawing.strokes import trimmed
from vision.index import GLYPHS, JOKER, SUITS, Array
from vision.printed import ALPHABETS

RANKS = GLYPHS[:13]
NAMES = tuple(rank + suit for suit in SUITS for rank in RANKS)
# For each alphabet, what it prints for an ace, a king, a queen and a jack.
LETTERS = {name: dict(zip("AKQJ", letters, strict=True)) for name, letters in ALPHABETS.items()}
Box = tuple[int, int, int, int]


@dataclass(frozen=True)
class Body:
    """A drawn card with its indices painted out, and what was there."""

    picture: Array
    glyph: str
    rank: tuple[Array, Box]
    pip: tuple[Array, Box]
    ink: tuple[int, ...]
    corners: int


@dataclass
class Art:
    """Empty when there is no art folder: the generator then draws everything itself."""

    bodies: dict[str, list[Body]] = field(default_factory=lambda: defaultdict(list))
    deck_glyphs: dict[str, list[Array]] = field(default_factory=lambda: defaultdict(list))
    font_glyphs: dict[str, list[Array]] = field(default_factory=lambda: defaultdict(list))
    backs: list[Array] = field(default_factory=list)
    jokers: list[Array] = field(default_factory=list)
    types: list[dict[str, Array]] = field(default_factory=list)  # each font's capitals and figures
    textures: list[Array] = field(default_factory=list)
    letters: list[Array] = field(default_factory=list)  # for print that is no index


def load_picture(path: Path) -> Array:
    """BGR, on white where the file is transparent."""
    with Image.open(path) as file:
        picture = Image.new("RGBA", file.size, "white")
        picture.alpha_composite(file.convert("RGBA"))
    return cv2.cvtColor(np.asarray(picture), cv2.COLOR_RGBA2BGR)


def load_art(folder: Path | None) -> Art:
    art = Art()
    if folder is None:
        return art
    if not any((folder / part).is_dir() for part in ("decks", "fonts", "textures")):
        raise FileNotFoundError(f"{folder} holds no decks, fonts or textures folder")
    for index in sorted(folder.glob("decks/*/index.json")):
        _add_deck(art, index)
    for path in sorted(folder.glob("fonts/*.[ot]tf")):
        _add_font(art, path)
    art.textures = [load_picture(path) for path in sorted(folder.glob("textures/*.jpg"))]
    return art


def _add_deck(art: Art, index: Path) -> None:
    about = json.loads(index.read_text())
    for path in sorted(index.parent.glob("*.webp")):
        picture = load_picture(path)
        if path.stem not in NAMES:
            (art.jokers if path.stem.startswith("joker") else art.backs).append(picture)
            continue
        glyph = LETTERS[about.get("letters", "english")].get(path.stem[:-1], path.stem[:-1])
        if body := _take_apart(picture, about["box"], glyph, about["corners"]):
            art.bodies[path.stem].append(body)
            art.deck_glyphs[glyph].append(body.rank[0])
            art.deck_glyphs["pip " + path.stem[-1]].append(body.pip[0])


def _take_apart(picture: Array, box: list[float], glyph: str, corners: int) -> Body | None:
    """None where the index touches the card's picture and cannot be cut out cleanly."""
    height, width = picture.shape[:2]
    right, bottom = int(box[2] * width) + 4, int(box[3] * height) + 4
    paper = np.median(picture[3:9, width // 3 : -width // 3].reshape(-1, 3), axis=0)
    depth = (paper - picture[:bottom, :right]).max(axis=2).clip(0)
    mask = (depth * 255 / max(np.percentile(depth, 95), 1)).clip(0, 255).astype(np.uint8)
    _, labels, stats, _ = cv2.connectedComponentsWithStats((mask > 110).astype(np.uint8))
    whole = [
        part
        for part, (x, y, w, h, area) in enumerate(stats)
        if part and x + w < right and y + h < bottom and area > 60 and h > bottom / 7
    ]
    whole.sort(key=lambda part: stats[part, 1] + stats[part, 3] / 2)
    if len(whole) not in ((2, 3) if glyph == "10" else (2,)):
        return None
    parts, erase = [], np.zeros((height, width), np.uint8)
    for group in (whole[:-1], whole[-1:]):
        inside = np.isin(labels, group).astype(np.uint8)
        x, y, w, h = cv2.boundingRect(inside)
        parts.append(((mask * cv2.dilate(inside, np.ones((3, 3), np.uint8)))[y : y + h, x : x + w], (x, y, w, h)))
        erase[:bottom, :right] |= inside
    (_, (rx, ry, rw, rh)), (_, (px, py, pw, _)) = parts
    if py < ry + rh - 4 or abs(rx + rw / 2 - px - pw / 2) > 12 or (glyph == "10" and rw < 18):
        return None
    ink = tuple(int(v) for v in np.median(picture[erase > 0], axis=0))
    if corners == 4:
        x, y, w, h = cv2.boundingRect(erase)
        erase[y : y + h, width - x - w : width - x] = 1
    blank = picture.copy()
    blank[cv2.dilate(erase | erase[::-1, ::-1], np.ones((7, 7), np.uint8)) > 0] = paper
    return Body(blank, glyph, parts[0], parts[1], ink, corners)


def _print(font: ImageFont.FreeTypeFont, text: str) -> Array:
    canvas = Image.new("L", (220, 200))
    ImageDraw.Draw(canvas).text((30, 20), text, 255, font)
    return trimmed(np.asarray(canvas))


def _add_font(art: Art, path: Path) -> None:
    font = ImageFont.truetype(path, 96)
    missing = _print(font, "\u4e00")
    wanted = {"pip " + suit: pip for suit, pip in zip(SUITS, "♣♦♥♠", strict=True)}
    if not path.name.startswith("suits-"):
        wanted |= {glyph: glyph for glyph in GLYPHS[:JOKER]}
    for name, text in wanted.items():
        mask = _print(font, text)
        if mask.size and not np.array_equal(mask, missing):
            art.font_glyphs[name].append(mask)
    if not path.name.startswith(("suits-", "card-")):
        art.letters += [_print(font, letter) for letter in "CFGLMNOPSUXYZ0aegnrstu$%&+#"]
        face = {letter: _print(font, letter) for letter in "ADEHIJKLOPRSW!0123456789"}
        art.types += [face] * all(mask.size and not np.array_equal(mask, missing) for mask in face.values())
