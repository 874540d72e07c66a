"""`trickwatch read`."""

from argparse import Namespace
from itertools import count
from pathlib import Path
from typing import Any

from companion.doctor import check_reader
from scorekeeper import InputError
from trickwatch.cli.output import complain, print_json
from vision.reader import Reader
from vision.reader.marking import annotated, jpeg
from vision.sources import photos


def _keep(picture: bytes, image: Path, folder: Path) -> None:
    """Under a name that is free: the folder may be the photographs' own."""
    names = (folder / f"{image.stem}{f'-{n}' * (n > 1)}.jpg" for n in count(1))
    try:
        folder.mkdir(parents=True, exist_ok=True)
        next(name for name in names if not name.exists()).write_bytes(picture)
    except OSError as error:
        raise InputError(f"cannot write to {folder}: {error.strerror}") from None


def read(options: Namespace) -> int:
    reader = check_reader(Reader())
    entries: list[dict[str, Any]] = []
    for image in options.images:
        try:
            picture, step = photos.load_reduced(Path(image))
        except InputError as error:
            if len(options.images) == 1:
                raise
            complain(error)
            entries.append({"image": image, "cards": [], "error": str(error)})
            continue
        found, limits = reader.read(picture), picture.shape[1::-1] * 2
        cards = [
            {
                "card": str(seen.card),
                "confidence": round(seen.confidence, 3),
                "indices": [
                    [min(max(v, 0), most) * step for v, most in zip(box, limits, strict=True)] for box in seen.boxes()
                ],
            }
            for seen in found
        ]
        entries.append({"image": image, "cards": cards})
        if options.annotate:
            _keep(jpeg(annotated(picture, found)), Path(image), options.annotate)
        if not options.json:
            print(
                f"{image}: {' '.join(str(card) for card in sorted(seen.card for seen in found)) or 'no cards'}",
                flush=True,
            )
    if options.json:
        print_json(entries)
    return 2 if any("error" in entry for entry in entries) else 0
