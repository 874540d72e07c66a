"""`trickwatch read`."""

from argparse import Namespace
from itertools import count
from pathlib import Path
from typing import Any

from companion import home
from companion.doctor import check_reader
from scorekeeper import InputError
from trickwatch.cli.output import complain, print_json
from vision.index import Array
from vision.reader import Reader
from vision.reader.decks import Shelf
from vision.reader.marking import annotated, jpeg
from vision.sighting import Sighting
from vision.sources import photos


def _keep(picture: bytes, image: Path, folder: Path) -> None:
    """Under a name that is free: the folder may be the photographs' own."""
    names = (folder / f"{image.stem}{f'-{n}' * (n > 1)}.jpg" for n in count(1))
    try:
        folder.mkdir(parents=True, exist_ok=True)
        next(name for name in names if not name.exists()).write_bytes(picture)
    except OSError as error:
        raise InputError(f"cannot write to {folder}: {error.strerror}") from None


def _described(seen: Sighting, picture: Array, step: int) -> dict[str, Any]:
    limits = picture.shape[1::-1] * 2
    boxes = [[min(max(v, 0), most) * step for v, most in zip(box, limits, strict=True)] for box in seen.boxes()]
    return {"confidence": round(max(seen.confidence, seen.joker), 3), "indices": boxes}


def read(options: Namespace) -> int:
    reader = check_reader(Reader())
    if options.deck != reader.deck:
        reader = Reader(deck=options.deck)
    if options.learned:
        reader.learn(Shelf(home.folder() / "decks").load(options.learned))
    entries: list[dict[str, Any]] = []
    for image in options.images:
        try:
            picture, step = photos.load_reduced(Path(image))
        except InputError as error:
            if len(options.images) == 1:
                raise
            complain(error)
            entries.append({"image": image, "cards": [], "jokers": [], "error": str(error)})
            continue
        found = reader.read(picture, jokers=True)
        jokers = [seen for seen in found if reader.name(seen) == "joker"]
        cards = [{"card": reader.name(s), **_described(s, picture, step)} for s in found if s not in jokers]
        entries.append({"image": image, "cards": cards, "jokers": [_described(s, picture, step) for s in jokers]})
        if options.annotate:
            _keep(jpeg(annotated(picture, found, name=reader.name)), Path(image), options.annotate)
        if not options.json:
            ordered = sorted(found, key=lambda seen: (seen.is_joker, seen.card))
            print(f"{image}: {' '.join(map(reader.name, ordered)) or 'no cards'}", flush=True)
    if options.json:
        print_json(entries)
    return 2 if any("error" in entry for entry in entries) else 0
