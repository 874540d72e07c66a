"""Finds the tricks in photographs, by where the cards lie."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from scorekeeper.errors import InputError
from vision.index import Array, axes, middle
from vision.review.shots import Shot
from vision.sighting import READ, Sighting
from vision.view import View

LAYOUTS = {
    "seats": "one photograph for each trick, each card lying toward its player",
    "row": "each trick laid left to right in order of play",
    "piles": "one photograph of each player's won cards",
}
ROW_DRIFT = 0.27  # card diagonals that a card may lie above or below its neighbour in a row
LOOSE_ROW = 0.35  # of its width, that a trick on its own may stray up and down; three cards of a ring stray 0.5
Slots = tuple[Sighting | None, ...]


@dataclass(frozen=True)
class Pictured:
    """One trick. Its slots are seats, or places in the order of play; None where a card is hidden."""

    shot: Shot
    ways: tuple[Slots, ...]  # more than one if where the hidden card lies is not known

    @property
    def sightings(self) -> list[Sighting]:
        return [seen for seen in self.ways[0] if seen]


def _unsquash(sightings: Sequence[Sighting]) -> Array:
    """Maps pixels to spans, as if from overhead."""
    return np.linalg.inv(View.of(np.stack([seen.poses[0] for seen in sightings])).shape)


def _flat(sightings: Sequence[Sighting]) -> tuple[Array, Array]:
    """Each card's centre in card diagonals, and its long axis, as if from overhead."""
    poses = np.stack([seen.poses[0] for seen in sightings])
    unsquash = _unsquash(sightings)
    centres = np.stack([seen.centre for seen in sightings])
    diagonal = 2 * np.median(np.linalg.norm((centres - middle(poses)) @ unsquash.T, axis=1)) + 2.2
    down = axes(poses)[:, :, 1] @ unsquash.T @ [1, 1j]
    return centres @ unsquash.T @ [1, 1j] / diagonal, down / abs(down)


def _around(sightings: Sequence[Sighting], seats: int) -> tuple[Slots, ...]:
    """Fit the cards to a ring of seats, clockwise from the bottom of the picture."""
    at, down = _flat(sightings)
    ring = np.exp(1j * (np.pi / 2 + 2 * np.pi * np.arange(seats) / seats))
    clockwise = np.argsort(np.angle(at - at.mean()))
    # Cards that were all laid upright say nothing by the way that they point.
    pointing = 0.0 if abs((down**2).mean()) > 0.9 else 0.3
    fits = []
    for chosen in combinations(range(seats), len(sightings)):
        for turn in range(len(chosen)):
            cards, toward = np.roll(clockwise, turn), ring[list(chosen)]
            spread, ideal = at[cards] - at.mean(), toward - toward.mean()
            match = (spread * ideal.conj()).sum().real / max(np.linalg.norm(spread) * np.linalg.norm(ideal), 1e-9)
            askew = (1 - ((down[cards] * toward.conj()) ** 2).real).mean() / 2
            slots = dict(zip(chosen, cards, strict=True))
            fits.append(
                (1 - match + pointing * askew, tuple(sightings[slots[s]] if s in slots else None for s in range(seats)))
            )
    fits.sort(key=lambda fit: fit[0])
    return tuple(slots for cost, slots in fits[:4] if cost < fits[0][0] + 0.05)


def _in_order(sightings: Sequence[Sighting], at: Array, line: Sequence[int]) -> list[tuple[float, Sighting]]:
    """By their indices, which are seen. The middle of an overlapped card is a guess, and may be half a card out."""
    cards = [sightings[n] for n in line]
    unsquash = _unsquash(cards)
    cards.sort(key=lambda seen: float((middle(seen.poses) @ unsquash[0]).min()))
    return list(zip(sorted(at[list(line)].real.tolist()), cards, strict=True))


def _lines(sightings: Sequence[Sighting], seats: int) -> list[list[tuple[float, Sighting]]]:
    """Rows from top to bottom, each from left to right, with each card's distance along it."""
    at, _ = _flat(sightings)
    if len(at) <= seats and np.ptp(at.imag) < LOOSE_ROW * np.ptp(at.real):
        return [_in_order(sightings, at, range(len(at)))]
    steps = (at[:, None] - at).ravel()
    level = steps[(steps.real > 0.1) & (abs(steps) < 1.3) & (abs(np.angle(steps)) < 0.4)]
    if len(level) > 1:  # the phone was not held quite straight
        at = at * np.exp(-1j * np.median(np.angle(level)))
    lines: list[list[int]] = []
    for n in np.argsort(at.real).tolist():
        drifts = [abs(at[line[-2:]].imag.mean() - at[n].imag) - 0.05 * (at[n] - at[line[-1]]).real for line in lines]
        if drifts and min(drifts) < ROW_DRIFT:
            lines[int(np.argmin(drifts))].append(n)
        else:
            lines.append([n])
    lines.sort(key=lambda line: at[line].imag.mean())
    return [_in_order(sightings, at, line) for line in lines]


def _row(line: list[tuple[float, Sighting]], seats: int) -> tuple[Slots, ...]:
    cards = [seen for _, seen in line]
    ways = []
    for places in combinations(range(seats), len(cards)):
        slots = dict(zip(places, cards, strict=True))
        pitches = np.diff([x for x, _ in line]) / np.diff(places)
        uneven = float(pitches.std() / pitches.mean()) if len(pitches) > 1 else 0.0
        ways.append((uneven, tuple(slots.get(place) for place in range(seats))))
    ways.sort(key=lambda way: way[0])
    return tuple(slots for uneven, slots in ways if uneven < ways[0][0] + 0.15)


def _distinct(shot: Shot) -> list[Sighting]:
    """Without faint second sightings of a card, or of a place."""
    kept: list[Sighting] = []
    for seen in shot.sightings:
        twin = any(other.card == seen.card and seen.confidence < 0.9 for other in kept)
        if seen.chances.sum() > 0.25 and not twin:
            kept.append(seen)
    return kept


def _rows(shot: Shot, seats: int) -> list[Pictured]:
    tricks = []
    for line in _lines(found, seats) if (found := _distinct(shot)) else []:
        while len(line) > seats and (extra := len(line) % seats):
            # A card too many is far more often a stray or misread corner than a row laid wrongly.
            twins = [x for x in line if sum(other.card == x[1].card for _, other in line) > 1]
            weakest = min(twins, key=lambda x: len(x[1].poses)) if twins else min(line, key=lambda x: x[1].confidence)
            if not twins and weakest[1].confidence >= (0.99 if extra == 1 else 0.9):
                break
            line.remove(weakest)
        if len(line) > seats and len(line) % seats == 0:  # several tricks side by side
            parts = [line[start : start + seats] for start in range(0, len(line), seats)]
        else:
            parts = [line] if seats / 2 < len(line) <= seats or len(line) == seats - 1 else []
        tricks += [Pictured(shot, _row(part, seats)) for part in parts if any(s.confidence >= READ for _, s in part)]
    return tricks


def _ring(shot: Shot, seats: int) -> list[Pictured]:
    found = _distinct(shot)
    if len(shot.read) > seats:  # won cards at the side, perhaps: the trick is what lies in the middle
        centre = np.divide(shot.picture.shape[1::-1], 2)
        found = sorted(shot.read, key=lambda seen: float(np.linalg.norm(seen.centre - centre)))
    return [Pictured(shot, _around(found[:seats], seats))] if shot.read else []


def seeming_layout(shots: Sequence[Shot], seats: int) -> str:
    counts = [len(shot.read) for shot in shots if shot.read]
    lengths = [len(trick.sightings) for shot in shots for trick in _rows(shot, seats)]
    in_rows = sum(length for length in lengths if length > 1)
    if in_rows > 0.85 * sum(counts):
        return "row"
    return "seats" if np.mean([seats / 2 < count <= seats + 1 for count in counts]) > 0.7 else "piles"


def misfit(layout: str, seems: str) -> InputError:
    return InputError(f"these photographs do not fit the {layout} layout; they look like {seems}: {LAYOUTS[seems]}")


def _same(one: Pictured, other: Pictured) -> bool:
    names = [{seen.card for seen in trick.sightings if seen.confidence >= READ} for trick in (one, other)]
    return len(names[0] & names[1]) > max(map(len, names)) / 2 or names[0] == names[1]


def _without_seat(trick: Pictured, seat: int) -> Pictured:
    """One seat of the ring sits out."""
    ways = [way for way in trick.ways if way[seat] is None]
    if not ways:
        raise InputError(f"{trick.shot.path.name} shows a card at the seat of the player who sits out")
    return Pictured(trick.shot, tuple(way[:seat] + way[seat + 1 :] for way in ways))


def tricks_in(shots: Sequence[Shot], layout: str, seats: int, out: int | None = None) -> list[Pictured]:
    """In order. A trick that was photographed twice counts once, from its clearer photograph."""
    if out is not None and layout == "seats":
        return [_without_seat(trick, out) for trick in tricks_in(shots, layout, seats)]
    seats -= out is not None
    if (seems := seeming_layout(shots, seats)) != layout:
        raise misfit(layout, seems)
    tricks: list[Pictured] = []
    for trick in (t for shot in shots for t in (_rows if layout == "row" else _ring)(shot, seats)):
        at = next((n for n, other in enumerate(tricks) if _same(trick, other)), None)
        if at is None:
            tricks.append(trick)
        else:
            tricks[at] = max(tricks[at], trick, key=lambda t: sum(seen.confidence for seen in t.sightings))
    return tricks
