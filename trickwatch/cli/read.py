"""`trickwatch read`: names the cards in photographs."""

from argparse import Namespace
from pathlib import Path
from typing import Any

import numpy as np

from companion import home
from companion.doctor import check_reader
from scorekeeper import InputError
from trickwatch.cli.output import complain, print_json
from vision.index import Array
from vision.reader import Reader
from vision.reader.decks import DeckFolder
from vision.reader.marking import annotated, jpeg
from vision.sighting import Sighting
from vision.sources import photos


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


def _described(seen: Sighting, picture: Array, reduction: int) -> dict[str, Any]:
    """A sighting for the JSON. Its boxes are in the file's own pixels, which are `reduction` times the picture's."""
    height, width = picture.shape[:2]
    boxes = np.clip(seen.boxes(), 0, [width, height, width, height]) * reduction
    return {"confidence": round(max(seen.confidence, seen.joker), 3), "indices": boxes.tolist()}


def _entry(image: str, found: list[Sighting], reader: Reader, picture: Array, reduction: int) -> dict[str, Any]:
    cards, jokers = [], []
    for seen in found:
        name, described = reader.name(seen), _described(seen, picture, reduction)
        if name == "joker":
            jokers.append(described)
        else:
            cards.append({"card": name, **described})
    return {"image": image, "cards": cards, "jokers": jokers}


def _reader(options: Namespace) -> Reader:
    reader = check_reader(Reader())
    if options.deck != reader.deck:
        reader = Reader(deck=options.deck)
    if options.learned:
        reader.learn(DeckFolder(home.folder() / "decks").load(options.learned))
    return reader


def read(options: Namespace) -> int:
    reader = _reader(options)
    entries: list[dict[str, Any]] = []
    for image in options.images:
        try:
            picture, reduction = photos.load_reduced(Path(image))
        except InputError as error:
            if len(options.images) == 1:
                raise
            complain(error)
            entries.append({"image": image, "cards": [], "jokers": [], "error": str(error)})
            continue
        found = reader.read(picture, jokers=True)
        entries.append(_entry(image, found, reader, picture, reduction))
        if options.annotate:
            _keep(jpeg(annotated(picture, found, name=reader.name)), Path(image), options.annotate)
        if not options.json:
            ordered = sorted(found, key=lambda seen: (seen.is_joker, seen.card))
            print(f"{image}: {' '.join(map(reader.name, ordered)) or 'no cards'}", flush=True)
    if options.json:
        print_json(entries)
    return 2 if any("error" in entry for entry in entries) else 0
