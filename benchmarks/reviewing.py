"""Reviewing thirteen 12-megapixel photographs, against only decoding them.

python -m benchmarks.reviewing ../shared
"""

import argparse
import json
import tempfile
from dataclasses import replace
from pathlib import Path

import cv2

from benchmarks.processes import TRICKWATCH, run
from datasets.games.dealing import deal
from datasets.positions import photographers
from trickwatch.cli.bench import processor

DECODE = """from pathlib import Path
from vision.sources import albums, photos
for path in albums.photos_in(Path(sys.argv[1])): photos.load(path)"""


def main() -> None:
    parser = argparse.ArgumentParser(description="Time a review of one deal's photographs.")
    parser.add_argument("shared", type=Path, help="a folder with photos/decks and art/textures")
    phone = replace(next(photographers(parser.parse_args().shared, 0, 1)), size=(4032, 3024))
    dealt = deal(phone.rng)
    with tempfile.TemporaryDirectory() as folder:
        for number, lying in enumerate(phone.arrange(dealt, "seats")):
            cv2.imwrite(f"{folder}/{number}.jpg", phone.shoot(lying))
        review = run(TRICKWATCH, "review", folder, "--players", ",".join(dealt.players), "--json")
        decoding = run(DECODE, folder)
    if json.loads(review.output)["totals"] != dealt.game().totals:
        raise RuntimeError("the deal was reviewed wrongly, so its time means nothing")
    print(processor())
    print(f"The whole command: {review.seconds:.1f} s, {review.seconds / decoding.seconds:.1f} times decoding alone")
    print(f"Memory: {review.megabytes:.0f} MB, {review.megabytes / decoding.megabytes:.1f} times decoding alone")


if __name__ == "__main__":
    main()
