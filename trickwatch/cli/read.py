"""`trickwatch read`: names the cards in photographs."""

import sys
from argparse import Namespace
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from tqdm import tqdm

from companion import home
from companion.doctor import check_reader
from scorekeeper import InputError
from trickwatch.cli.output import complain, print_json
from vision.alphabets import as_likely_one_deck
from vision.index import Array
from vision.reader import Reader
from vision.reader.decks import DeckFolder
from vision.reader.marking import annotated, jpeg
from vision.sighting import READ, Sighting
from vision.sources import photos

PLAIN_TO_SEE = 0.8  # the chance from which a joker's colour is given


def _free_name(folder: Path, stem: str) -> Path:
    """A name that no file has: the folder may be the photographs' own."""
    path, number = folder / f"{stem}.jpg", 1
    while path.exists():
        number += 1
        path = folder / f"{stem}-{number}.jpg"
    return path


def _keep(picture: bytes, image: Path, folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        _free_name(folder, image.stem).write_bytes(picture)
    except OSError as error:
        raise InputError(f"cannot write to {folder}: {error.strerror}") from None


@dataclass(frozen=True)
class _Image:
    """One file as it was read. It keeps no picture, since there may be hundreds."""

    name: str
    sightings: Sequence[Sighting] = ()
    size: tuple[int, int] = (0, 0)  # as it was read
    reduction: int = 1  # how many times larger the file's own picture is
    error: str | None = None

    def in_file(self, points: ArrayLike) -> Array:
        """Whole pixels of the file's own picture, for points of the one that was read."""
        return np.clip(points, 0, self.size).round().astype(int) * self.reduction


def _described(seen: Sighting, image: _Image) -> dict[str, Any]:
    boxes = image.in_file(np.reshape(seen.boxes(), (-1, 2, 2))).reshape(-1, 4)
    return {"confidence": round(max(seen.confidence, seen.joker), 3), "indices": boxes.tolist()}


def _colour(joker: Sighting) -> str | None:
    if joker.coloured >= PLAIN_TO_SEE:
        return "coloured"
    return "plain" if 1 - joker.coloured >= PLAIN_TO_SEE else None


def _entry(image: _Image, reader: Reader) -> dict[str, Any]:
    cards, jokers = [], []
    for seen in image.sightings:
        name, described = reader.name(seen), _described(seen, image)
        if name == "joker":
            jokers.append({"colour": _colour(seen), **described})
        elif seen.other_card:
            cards.append({"card": name, "or": str(seen.other_card), **described})
        else:
            cards.append({"card": name, **described})
    entry = {"image": image.name, "cards": cards, "jokers": jokers}
    if image.error:
        entry["error"] = image.error
    return entry


def _line(image: _Image, reader: Reader) -> str:
    words = []
    for seen in sorted(image.sightings, key=lambda seen: (seen.is_joker, seen.card)):
        word = reader.name(seen)
        if seen.other_card:
            word += f"/{seen.other_card}"
        elif word == "joker" and _colour(seen):
            word += f"({_colour(seen)})"
        words.append(word)
    return f"{image.name}: {' '.join(words) or 'no cards'}"


def _reader(options: Namespace) -> Reader:
    reader = check_reader(Reader())
    if options.deck != reader.deck:
        reader = Reader(deck=options.deck)
    if options.learned:
        reader.learn(DeckFolder(home.folder() / "decks").load(options.learned))
    return reader


def _look(reader: Reader, name: str) -> _Image:
    picture, reduction = photos.load_reduced(Path(name))
    return _Image(name, reader.look(picture, jokers=True), (picture.shape[1], picture.shape[0]), reduction)


def _named_together(images: Sequence[_Image], reader: Reader) -> list[_Image]:
    """The cards that are read with confidence, once the letters of all the images have had their say."""
    pictures = [image.sightings for image in images]
    if reader.deck == "standard":
        pictures = list(as_likely_one_deck(pictures))
    return [
        replace(image, sightings=[seen for seen in sightings if seen.clarity >= READ])
        for image, sightings in zip(images, pictures, strict=True)
    ]


def read(options: Namespace) -> int:
    reader = _reader(options)
    images = []
    quiet = len(options.images) == 1 or not sys.stderr.isatty()
    for name in tqdm(options.images, unit="photo", leave=False, disable=quiet):
        try:
            images.append(_look(reader, name))
        except InputError as error:
            if len(options.images) == 1:
                raise
            complain(error)
            images.append(_Image(name, error=str(error)))
    images = _named_together(images, reader)
    for image in images:
        if image.error:
            continue
        if options.annotate:
            picture, _ = photos.load_reduced(Path(image.name))
            _keep(jpeg(annotated(picture, image.sightings, name=reader.name)), Path(image.name), options.annotate)
        if not options.json:
            print(_line(image, reader), flush=True)
    if options.json:
        print_json([_entry(image, reader) for image in images])
    return 2 if any(image.error for image in images) else 0
