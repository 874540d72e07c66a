"""`trickwatch read`: names the cards in photographs."""

import sys
from argparse import Namespace
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from tqdm import tqdm

from companion import home
from companion.doctor import check_reader
from scorekeeper import InputError
from scorekeeper.players import counted
from trickwatch.cli.output import complain, print_json
from vision.alphabets import as_likely_one_deck
from vision.index import Array
from vision.outline import CardOutline
from vision.reader import Reader
from vision.reader.decks import DeckFolder
from vision.reader.marking import annotated, jpeg, mark_unread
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
    unread: Sequence[CardOutline] = ()
    outlines: Mapping[Sighting, CardOutline] = field(default_factory=dict)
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
    unread = [
        {"face": bool(card.face_up > 0.5), "corners": (card.corners * image.reduction).round().astype(int).tolist()}
        for card in image.unread
    ]
    entry = {"image": image.name, "cards": cards, "jokers": jokers, "unread": unread}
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
    faces = sum(card.face_up > 0.5 for card in image.unread)
    parts = [" ".join(words)] if words else []
    if faces:
        parts.append(f"{counted(faces, 'card')} not read")
    if backs := len(image.unread) - faces:
        parts.append(f"{counted(backs, 'card')} face down")
    return f"{image.name}: {', '.join(parts) or 'no cards'}"


def _reader(options: Namespace) -> Reader:
    reader = check_reader(Reader())
    if options.deck != reader.deck:
        reader = Reader(deck=options.deck)
    if options.learned:
        reader.learn(DeckFolder(home.folder() / "decks").load(options.learned))
    return reader


def _look(reader: Reader, name: str) -> _Image:
    picture, reduction = photos.load_reduced(Path(name))
    survey, size = reader.survey(picture, jokers=True), (picture.shape[1], picture.shape[0])
    return _Image(name, survey.sightings, survey.unread, survey.outlines, size, reduction)


def _settled(image: _Image, named: Sequence[Sighting]) -> _Image:
    """The image with the cards that are read with confidence. One that has lost that is now unread, or the reverse."""
    unread = list(image.unread)
    for before, after in zip(image.sightings, named, strict=True):
        outline = image.outlines.get(before)
        if after.clarity >= READ and outline and outline in unread:
            unread.remove(outline)
        elif after.clarity < READ <= before.clarity and outline:
            unread.append(outline)
    read = sorted((seen for seen in named if seen.clarity >= READ), key=lambda seen: -seen.confidence)
    return replace(image, sightings=read, unread=unread)


def _named_together(images: Sequence[_Image], reader: Reader) -> list[_Image]:
    pictures = [image.sightings for image in images]
    if reader.deck == "standard":
        pictures = list(as_likely_one_deck(pictures))
    return [_settled(image, named) for image, named in zip(images, pictures, strict=True)]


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
            marked = annotated(picture, image.sightings, name=reader.name)
            mark_unread(marked, image.unread)
            _keep(jpeg(marked), Path(image.name), options.annotate)
        if not options.json:
            print(_line(image, reader), flush=True)
    if options.json:
        print_json([_entry(image, reader) for image in images])
    return 2 if any(image.error for image in images) else 0
