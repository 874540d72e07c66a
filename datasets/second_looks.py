"""Measures the reader's confidence, and what a careful second look adds, on rendered cards that are hard to read.

python -m datasets.second_looks ../shared --scenes 300
python -m datasets.second_looks ../shared --fit
"""

import argparse
import cmath
import json
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import cycle
from pathlib import Path
from random import Random

import cv2
import numpy as np

from datasets.drawing.sprites import turn
from datasets.evaluate import reliability
from datasets.games import props
from datasets.games.camera import CARD, Camera
from datasets.games.film import Place, Sensor, lying_still
from datasets.games.stills import Lying, Photographer
from datasets.positions import photographers
from scorekeeper.cards import DECK, Card
from vision.alphabets import card_chances
from vision.index import Array, middle, transformed
from vision.printed import name_chances
from vision.reader import Reader
from vision.reader.careful import Glimpse, among, look_again
from vision.reader.joining import vote
from vision.reader.naming import USUAL_SCORE, name
from vision.sighting import Sighting

SIZE = (640, 448)  # pixels; only the part of a camera's picture that holds the cards
FRAMES = 4
HARDSHIPS = ("far", "dim", "blurred", "low", "half covered")
CLEAR = 0.9  # the confidence from which a reading is clear
TEMPERATURES = (1.0, 1.1, 1.2, 1.3, 1.4, 1.5, 1.6, 1.8)
STILL_POSSIBLE = 26  # cards, as in the middle of a deal
PLACES = [complex(x, y) for x in (-180, -60, 60, 180) for y in (-65, 65)]  # millimetres
IN_CORNER = (0.4, 0.4)  # shares of the way from a card's middle to its edges, beyond which an index lies


@dataclass(frozen=True)
class Case:
    """One sighting, with the frames that a second look would have."""

    truth: Card | None  # None for a mark that is no index
    first: Array  # what was taken to be printed on it
    glimpses: Sequence[Glimpse]


def _lay(hardship: str, rng: Random) -> Lying:
    lying = []
    for card, at in zip(rng.sample(DECK, len(PLACES)), PLACES, strict=True):
        angle = rng.uniform(0, 2 * np.pi)
        lying.append((str(card), Place(at, angle)))
        if hardship == "half covered":
            shown = complex(rng.uniform(4, 9), 0) if rng.random() < 0.5 else complex(0, rng.uniform(12, 20))
            lying.append(("back", Place(at + shown * cmath.exp(1j * angle), angle + rng.gauss(0, 0.03))))
    return lying


def _camera(hardship: str, rng: Random) -> Camera:
    """Each millimetre is about one pixel, which makes an index 20 pixels tall."""
    distance = rng.uniform(1300, 1900) if hardship == "far" else rng.uniform(850, 1100)
    tilt = rng.uniform(1.05, 1.25) if hardship == "low" else rng.uniform(0, 0.6)
    return Camera(distance * np.cos(tilt), distance * np.sin(tilt), SIZE, angle=40)


def _frames(sharp: Array, hardship: str, rng: Random) -> Iterator[Array]:
    """They differ in their noise, and by a tremor of a fraction of a pixel."""
    light = rng.uniform(0.12, 0.3) if hardship == "dim" else 1.0
    if hardship == "blurred":
        sharp = cv2.GaussianBlur(sharp, (0, 0), rng.uniform(1.0, 1.8))
    sensor = Sensor(SIZE, rng, noise=5 if hardship == "dim" else 3)
    for _ in range(FRAMES):
        shaken = cv2.warpAffine(sharp, turn(0, rng.gauss(0, 0.15), rng.gauss(0, 0.15))[:2], SIZE)
        packed = cv2.imencode(".jpg", sensor.grain(sensor.develop(shaken, light)), [cv2.IMWRITE_JPEG_QUALITY, 75])[1]
        yield np.asarray(cv2.imdecode(packed, cv2.IMREAD_COLOR))


def _truth(seen: Sighting, lying: Lying, camera: Camera) -> Card | None:
    at = complex(*transformed(middle(seen.poses[0]), np.linalg.inv(camera.plane())))
    for face, place in lying:
        on_card = (at - place.at) * cmath.exp(-1j * place.angle)
        shares = 2 * abs(np.array([on_card.real, on_card.imag])) / CARD
        if face != "back" and (shares > IN_CORNER).all() and (shares < 1.05).all():
            return Card.parse(face)
    return None


def _scene(photographer: Photographer, hardship: str) -> tuple[Lying, Camera, Iterator[Array]]:
    rng = photographer.rng
    lying, camera = _lay(hardship, rng), _camera(hardship, rng)
    sharp = lying_still(lying, props.deck(photographer.deck), photographer.cloth, camera)
    return lying, camera, _frames(sharp, hardship, rng)


def cases(reader: Reader, photographer: Photographer, hardship: str) -> Iterator[Case]:
    """The sightings in the first frame of one scene."""
    lying, camera, filmed = _scene(photographer, hardship)
    frames = list(filmed)
    for seen in reader.look(frames[0], thorough=True):
        yield Case(_truth(seen, lying, camera), seen.printed, [Glimpse.of(frame, seen.poses) for frame in frames])


def _training_photographers(shared: Path, seed: int, count: int) -> Iterator[Photographer]:
    """With the drawn English decks, which unlike the photographed ones may be fitted to."""
    about = {path.parent: json.loads(path.read_text()) for path in sorted(shared.glob("art/decks/*/index.json"))}
    decks = [deck for deck in about if about[deck].get("letters", "english") == "english"]
    for number in range(count):
        rng = Random(seed + number)
        yield Photographer(decks[number * len(decks) // count], props.cloth(rng, shared / "art" / "textures"), rng)


def fit(reader: Reader, photographers: Iterable[Photographer]) -> str:
    """How well the true cards are foretold at each temperature of the vote. The least loss is the best."""
    cards = []
    for photographer, hardship in zip(photographers, cycle(HARDSHIPS)):
        lying, camera, frames = _scene(photographer, hardship)
        frame = next(frames)
        for seen in reader.look(frame, thorough=True):
            indices = name(reader.classifier, [frame], seen.poses, np.full(len(seen.poses), USUAL_SCORE))
            if (truth := _truth(seen, lying, camera)) and len(indices):
                cards.append((indices.printed, DECK.index(truth)))
    lines = [f"| Temperature | Log loss of {len(cards)} cards |", "|--:|--:|"]
    for temperature in TEMPERATURES:
        voted = [(name_chances(vote(printed, temperature)), truth) for printed, truth in cards]
        loss = -np.mean([np.log(names[truth] / names.sum()) for names, truth in voted])
        lines.append(f"| {temperature} | {loss:.4f} |")
    return "\n".join(lines)


def _verdict(chances: Array, truth: Card | None) -> str:
    """Under 0.3, a mark is not taken for a card at all."""
    if chances.sum() < 0.3:
        return "dropped"
    how = "clear" if chances.max() >= CLEAR else "faint"
    return f"{how}, {'right' if DECK[int(chances.argmax())] == truth else 'wrong'}"


def _possible(truth: Card | None, rng: Random) -> set[Card]:
    others = rng.sample([card for card in DECK if card != truth], STILL_POSSIBLE - 1)
    return {*others, truth} if truth else set(others)


def _table(title: str, changes: Counter[tuple[str, str]]) -> str:
    verdicts = ("clear, right", "faint, right", "faint, wrong", "clear, wrong", "dropped")
    lines = [f"| {title} | Sightings | {' | '.join(verdicts)} |", "|---|" + "--:|" * (len(verdicts) + 1)]
    for before in sorted({before for before, _ in changes}):
        counts = [changes[before, after] for after in verdicts]
        lines.append(f"| {before} | {sum(counts)} | {' | '.join(map(str, counts))} |")
    return "\n".join(lines)


def report(reader: Reader, found: Sequence[Case], rng: Random) -> str:
    """How each kind of first reading comes out of a second look. One in ten of the clear, right ones is tried."""
    at_first, at_second = [], []
    looked, restricted = Counter[tuple[str, str]](), Counter[tuple[str, str]]()
    for case in found:
        first, _ = card_chances(case.first)
        at_first.append((float(first.max()), DECK[int(first.argmax())] == case.truth))
        before = _verdict(first, case.truth)
        if before == "dropped" or (before == "clear, right" and rng.random() > 0.1):
            continue
        second, _ = card_chances(look_again(reader, case.glimpses, case.first))
        if first.max() < CLEAR:
            at_second.append((float(second.max()), DECK[int(second.argmax())] == case.truth))
        if case.truth is None:
            before = "no index"
        looked[before, _verdict(second, case.truth)] += 1
        restricted[before, _verdict(among(second, _possible(case.truth, rng)), case.truth)] += 1
    return "\n\n".join(
        [
            "At first sight:",
            reliability(at_first),
            "Those that were faint, after a second look:",
            reliability(at_second),
            _table("First reading, and second", looked),
            _table(f"The same, among {STILL_POSSIBLE} cards", restricted),
        ]
    )


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure confidence and the second look on hard rendered cards.")
    parser.add_argument("shared", type=Path, help="a folder with photos/decks and art/textures")
    parser.add_argument("--scenes", type=int, default=300, help="of eight cards each")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--threads", type=int)
    parser.add_argument("--fit", action="store_true", help="try temperatures of the vote, on the decks of art/decks")
    options = parser.parse_args()
    cv2.setNumThreads(options.threads or -1)
    reader, found = Reader(threads=options.threads), list[Case]()
    if options.fit:
        print(fit(reader, _training_photographers(options.shared, options.seed, options.scenes)))
        return
    for photographer, hardship in zip(photographers(options.shared, options.seed, options.scenes), cycle(HARDSHIPS)):
        found += cases(reader, photographer, hardship)
    print(report(reader, found, Random(options.seed)))


if __name__ == "__main__":
    main()
