"""Measures one rendered deal of Hearts in each alphabet, by camera and by photographs, with nothing set.

python -m datasets.alphabets [--only camera|photographs] [--alphabets french dutch]
"""

import argparse
import tempfile
from pathlib import Path
from random import Random

import cv2

from companion.review import review_shots
from datasets.follow import follow, watch
from datasets.games import Shoot, props
from datasets.games.camera import Camera
from datasets.games.dealing import NAMES, Dealt, deal
from datasets.games.stills import Photographer
from scorekeeper.tricks.game import TrickGame
from scorekeeper.tricks.questions import is_sure
from vision.printed import ALPHABETS
from vision.reader import Reader
from vision.review.shots import shot_of

CAMERA = Camera(520, 0, (1280, 720))
PHOTOGRAPH = (1280, 960)  # pixels


def _write_deck(alphabet: str, folder: Path) -> Path:
    folder.mkdir()
    for name, face in props.drawn_faces(alphabet=alphabet).items():
        cv2.imwrite(str(folder / f"{name}.webp"), face)
    return folder


def _verdict(game: TrickGame, dealt: Dealt) -> str:
    """The points of Hearts hang on only one lettered card, so every card is compared."""
    truth = [(dealt.players[seat], card) for trick in dealt.tricks for seat, card in trick]
    found = [(turn.player, turn.card) for each in game.deals for trick in each.tricks for turn in trick.turns]
    right = sum(one == other for one, other in zip(truth, found, strict=False))
    points = "right" if game.totals == dealt.game().totals else "WRONG"
    sure = "sure" if game.deals and all(map(is_sure, game.deals)) else "NOT SURE"
    return f"{points}, {sure}, {right} of {len(truth)} cards"


def by_camera(reader: Reader, deck: Path, seed: int) -> str:
    truth, looks = watch(Shoot(seed, CAMERA, deck, faults=()), reader)
    return _verdict(follow(truth, looks, reader).game, truth.dealt)


def by_photographs(reader: Reader, deck: Path, seed: int) -> str:
    rng = Random(seed)
    dealt, photographer = deal(rng, NAMES[:4]), Photographer(deck, props.cloth(rng, None), rng, PHOTOGRAPH)
    pictures = map(photographer.shoot, photographer.arrange(dealt, "seats"))
    shots = [shot_of(reader, Path(f"{number}.jpg"), picture) for number, picture in enumerate(pictures, 1)]
    return _verdict(review_shots(shots, dealt.players, dealt.rules, "seats").game, dealt)


def main() -> None:
    ways = {"camera": by_camera, "photographs": by_photographs}
    parser = argparse.ArgumentParser(description="Measure a rendered deal in each alphabet.")
    parser.add_argument("--alphabets", nargs="+", choices=ALPHABETS, default=list(ALPHABETS))
    parser.add_argument("--only", choices=ways)
    parser.add_argument("--seed", type=int, default=0, help="of the first alphabet")
    parser.add_argument("--threads", type=int)
    options = parser.parse_args()
    cv2.setNumThreads(options.threads or -1)
    reader, chosen = Reader(threads=options.threads), [options.only] if options.only else list(ways)
    print(f"| Alphabet | By {' | By '.join(chosen)} |", "|---|" + "---|" * len(chosen), sep="\n")
    with tempfile.TemporaryDirectory() as scratch:
        for alphabet in options.alphabets:
            deck, seed = _write_deck(alphabet, Path(scratch, alphabet)), options.seed + list(ALPHABETS).index(alphabet)
            print(f"| {alphabet} | {' | '.join(ways[way](reader, deck, seed) for way in chosen)} |", flush=True)


if __name__ == "__main__":
    main()
