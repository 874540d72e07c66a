"""Finds the tricks in photographs, by where the cards lie."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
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
    "hands": "for Bridge, one photograph of all four hands laid out, or one of each",
}
ROW_DRIFT = 0.27  # card diagonals that a card may lie above or below its neighbour in a row
LOOSE_ROW = 0.35  # of its width, that a trick on its own may stray up and down; three cards of a ring stray 0.5
IN_ROWS = 0.85  # the share of the cards that must fall into rows
CLEARER = 0.1  # the confidence, over all its cards, by which a second photograph of a trick must beat the first
ONE_PLACE = 2.0  # spans between the middles of two sightings, within which they are of one card
Slots = tuple[Sighting | None, ...]
Line = list[tuple[float, Sighting]]  # each card with its distance along the row


@dataclass(frozen=True)
class Pictured:
    """One trick. Its slots are seats, or places in the order of play; None where a card is hidden."""

    shot: Shot
    ways: tuple[Slots, ...]  # more than one if where the hidden card lies is not known
    copies: tuple[Shot, ...] = ()  # every photograph that shows it, in the order given

    @property
    def sightings(self) -> list[Sighting]:
        return [seen for seen in self.ways[0] if seen]


def _unsquash(sightings: Sequence[Sighting]) -> Array:
    """Maps pixels to spans, as if from overhead."""
    return np.linalg.inv(View.of(np.stack([seen.poses[0] for seen in sightings])).shape)


def from_overhead(sightings: Sequence[Sighting]) -> tuple[Array, Array]:
    """Each card's centre in card diagonals, and its long axis, as if from overhead."""
    poses = np.stack([seen.poses[0] for seen in sightings])
    unsquash = _unsquash(sightings)
    centres = np.stack([seen.centre for seen in sightings])
    diagonal = 2 * np.median(np.linalg.norm((centres - middle(poses)) @ unsquash.T, axis=1)) + 2.2
    down = axes(poses)[:, :, 1] @ unsquash.T @ [1, 1j]
    return centres @ unsquash.T @ [1, 1j] / diagonal, down / abs(down)


def _ring_of(seats: int) -> Array:
    """The direction of each seat, clockwise from the bottom of the picture."""
    return np.exp(1j * (np.pi / 2 + 2 * np.pi * np.arange(seats) / seats))


def ring_offset(tricks: Sequence[Pictured], seats: int) -> float:
    """The radians clockwise from the picture's bottom to the nearest seat, in most of these tricks."""
    votes = 0j
    for trick in tricks:
        if len(trick.sightings) == seats:
            at, _ = from_overhead(trick.sightings)
            outward = at - at.mean()
            ring = outward[np.argsort(np.angle(outward))] @ _ring_of(seats).conj()
            votes += np.exp(1j * seats * np.angle(ring))
    return float(np.angle(votes)) / seats


def around(sightings: Sequence[Sighting], seats: int, turn: float = 0.0) -> tuple[tuple[Slots, ...], float]:
    """Fit the cards to a ring of seats that is turned so many radians clockwise. Also gives how ill they fit."""
    at, down = from_overhead(sightings)
    ring = _ring_of(seats) * np.exp(1j * turn)
    clockwise = np.argsort(np.angle(at - at.mean()))
    # Cards that were all laid upright say nothing by the way that they point.
    pointing = 0.0 if abs((down**2).mean()) > 0.9 else 0.3
    fits = []
    for chosen in combinations(range(seats), len(sightings)):
        for shift in range(len(chosen)):
            cards, toward = np.roll(clockwise, shift), ring[list(chosen)]
            spread, ideal = at[cards] - at.mean(), toward - toward.mean()
            match = (spread * ideal.conj()).sum().real / max(np.linalg.norm(spread) * np.linalg.norm(ideal), 1e-9)
            askew = (1 - ((down[cards] * toward.conj()) ** 2).real).mean() / 2
            by_seat = {seat: sightings[card] for seat, card in zip(chosen, cards, strict=True)}
            fits.append((float(1 - match + pointing * askew), tuple(by_seat.get(seat) for seat in range(seats))))
    fits.sort(key=lambda fit: fit[0])
    least = fits[0][0]
    return tuple(slots for cost, slots in fits[:4] if cost < least + 0.05), least


def sideways(sightings: Sequence[Sighting]) -> bool:
    """Whether the cards all lie across the picture, as those of a row do when the picture has a quarter turn."""
    _, down = from_overhead(sightings)
    return bool((down**2).mean().real > 0.7)


def _in_order(sightings: Sequence[Sighting], at: Array, line: Sequence[int], axis: int) -> Line:
    """By their indices, which are seen. The middle of an overlapped card is a guess, and may be half a card out."""
    cards = [sightings[n] for n in line]
    unsquash = _unsquash(cards)
    cards.sort(key=lambda seen: float((middle(seen.poses) @ unsquash[axis]).min()))
    return list(zip(sorted(at[list(line)].real.tolist()), cards, strict=True))


def _lines(sightings: Sequence[Sighting], seats: int, turned: bool) -> list[Line]:
    """Rows from top to bottom, each from left to right. With `turned`, the picture has a quarter turn clockwise."""
    at, _ = from_overhead(sightings)
    axis = 0
    if turned:
        at, axis = at / 1j, 1
    if len(at) <= seats and np.ptp(at.imag) < LOOSE_ROW * np.ptp(at.real):
        return [_in_order(sightings, at, range(len(at)), axis)]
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
    return [_in_order(sightings, at, line, axis) for line in lines]


def _row(line: Line, seats: int) -> tuple[Slots, ...]:
    cards = [seen for _, seen in line]
    ways = []
    for places in combinations(range(seats), len(cards)):
        slots = dict(zip(places, cards, strict=True))
        pitches = np.diff([x for x, _ in line]) / np.diff(places)
        uneven = float(pitches.std() / pitches.mean()) if len(pitches) > 1 else 0.0
        ways.append((uneven, tuple(slots.get(place) for place in range(seats))))
    ways.sort(key=lambda way: way[0])
    return tuple(slots for uneven, slots in ways if uneven < ways[0][0] + 0.15)


def _in_one_place(one: Sighting, other: Sighting) -> bool:
    return bool(np.linalg.norm(one.centre - other.centre) < ONE_PLACE * one.span)


def _distinct(shot: Shot) -> list[Sighting]:
    """Without faint second sightings of a card, or of a place."""
    kept: list[Sighting] = []
    for seen in shot.sightings:
        twin = any(other.card == seen.card and (seen.clarity < 0.9 or _in_one_place(seen, other)) for other in kept)
        if seen.chances.sum() > 0.25 and not twin:
            kept.append(seen)
    return kept


def _without_strays(line: Line, seats: int) -> Line:
    """A card too many is far more often a stray or misread corner than a row laid wrongly."""
    line = list(line)
    while len(line) > seats and len(line) % seats:
        twins = [x for x in line if sum(other.card == x[1].card for _, other in line) > 1]
        if twins:
            line.remove(min(twins, key=lambda x: len(x[1].poses)))
            continue
        weakest = min(line, key=lambda x: x[1].clarity)
        too_clear = 0.99 if len(line) % seats == 1 else 0.9
        if weakest[1].clarity >= too_clear:
            break
        line.remove(weakest)
    return line


def _tricks_of(line: Line, seats: int) -> list[Line]:
    if len(line) > seats and len(line) % seats == 0:  # several tricks side by side
        return [line[start : start + seats] for start in range(0, len(line), seats)]
    if seats / 2 < len(line) <= seats or len(line) == seats - 1:
        return [line]
    return []


def _rows_if(shot: Shot, seats: int, turned: bool) -> list[Pictured]:
    tricks = []
    for line in _lines(_distinct(shot), seats, turned):
        for part in _tricks_of(_without_strays(line, seats), seats):
            if any(seen.clarity >= READ for _, seen in part):
                tricks.append(Pictured(shot, _row(part, seats)))
    return tricks


def rows_turned(shot: Shot, seats: int) -> bool:
    """Whether the rows run up and down the picture. They are then read downward, from the right."""
    if not sideways(_distinct(shot)):
        return False
    as_it_is, turned = (sum(len(t.sightings) for t in _rows_if(shot, seats, each)) for each in (False, True))
    return turned >= IN_ROWS * as_it_is  # a grid makes rows either way, and a stray corner must not decide


def upright_excess(shot: Shot, quarters: int) -> int:
    """How many more indices are upright than upside down, if the picture has so many quarter turns clockwise."""
    down = axes(np.concatenate([seen.poses for seen in _distinct(shot)]))[:, :, 1] @ [1, 1j]
    return int(np.sign((down / 1j**quarters).imag).sum())


def _rows(shot: Shot, seats: int) -> list[Pictured]:
    if not _distinct(shot):
        return []
    return _rows_if(shot, seats, rows_turned(shot, seats))


def _ring(shot: Shot, seats: int) -> list[Pictured]:
    found = _distinct(shot)
    read = [seen for seen in found if seen.clarity >= READ]
    if len(read) > seats:  # won cards at the side, perhaps: the trick is what lies in the middle
        centre = np.divide(shot.picture.shape[1::-1], 2)
        found = sorted(read, key=lambda seen: float(np.linalg.norm(seen.centre - centre)))
    if not shot.read:
        return []
    ways, _ = around(found[:seats], seats)
    return [Pictured(shot, ways)]


def seeming_layout(shots: Sequence[Shot], seats: int) -> str:
    counts = [len(shot.read) for shot in shots if shot.read]
    lengths = [len(trick.sightings) for shot in shots for trick in _rows(shot, seats)]
    in_rows = sum(length for length in lengths if length > 1)
    if in_rows > IN_ROWS * sum(counts):
        return "row"
    return "seats" if np.mean([seats / 2 < count <= seats + 1 for count in counts]) > 0.7 else "piles"


def misfit(layout: str, seems: str) -> InputError:
    return InputError(f"these photographs do not fit the {layout} layout; they look like {seems}: {LAYOUTS[seems]}")


def _same(one: Pictured, other: Pictured) -> bool:
    names = [{seen.card for seen in trick.sightings if seen.clarity >= READ} for trick in (one, other)]
    return len(names[0] & names[1]) > max(map(len, names)) / 2 or names[0] == names[1]


def _clarity(trick: Pictured) -> float:
    return sum(seen.clarity for seen in trick.sightings)


def tricks_in(shots: Sequence[Shot], layout: str, seats: int, playing: int | None = None) -> list[Pictured]:
    """In the order given. A trick that was photographed twice counts once, from its clearer photograph.

    `playing` is how many of the seats play to a trick, where some sit out.
    """
    seems = seeming_layout(shots, min(seats, (playing or seats) + 1))  # it allows for one seat with no card
    if seems != layout:
        raise misfit(layout, seems)
    find = _rows if layout == "row" else _ring
    tricks: list[Pictured] = []
    for shot in shots:
        for trick in find(shot, seats):
            at = next((n for n, other in enumerate(tricks) if _same(trick, other)), None)
            if at is None:
                tricks.append(replace(trick, copies=(shot,)))
                continue
            clearer = trick if _clarity(trick) > _clarity(tricks[at]) + CLEARER else tricks[at]
            tricks[at] = replace(clearer, copies=(*tricks[at].copies, shot))
    return tricks
