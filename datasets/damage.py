"""Damages a store at random, and checks that whatever it then says is true or is an error fit to show.

python -m datasets.damage --stores 2000
"""

import argparse
import tempfile
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from random import Random

from scorekeeper import Hearts, Phase10, Store, TrickwatchError, report

_GAMES = (1, 3)


@dataclass(frozen=True)
class Sound:
    content: bytes
    told: list[object]


def _ask(question: Callable[[], object]) -> object:
    try:
        return question()
    except TrickwatchError:
        return None


def _told(path: Path) -> list[object]:
    """All that a store says, with None wherever it reports damage."""
    with Store(path) as store:
        listing = {game.id: game for game in store.games()}
        told: list[object] = [sorted(id for id, game in listing.items() if id in _GAMES or not game.problem)]
        for id in _GAMES:
            told.append(None if id in listing and listing[id].problem else listing.get(id, "gone"))
            told.append(_ask(lambda: report(store.open(id))))  # noqa: B023
            told.append(_ask(partial(store.picture, id, 2)))
        return [*told, None if store.problem else "writable", _ask(partial(store.evidence, 1))]


def sound_store(folder: Path) -> Sound:
    with Store(path := folder / "sound.sqlite") as store:
        store.add(hearts := Hearts(["Ann", "Ben", "Cat", "Dan"]))
        hearts.enter_points({"Ann": 13, "Ben": 13})
        for card in ("2C", "3C", "4C", "5C"):
            hearts.play(card, "Ann" if card == "2C" else None)
        store.delete(store.add(Phase10(["Eve", "Fay"])))
        store.add(phases := Phase10(["Ann", "Ben"]))
        phases.score_hand({"Ann": 0, "Ben": 25}, ["Ann"])
        store.add_evidence(1, ["a landing", "another"])
        for id in _GAMES:
            store.add_picture(id, 2, Random(id).randbytes(300))
    return Sound(path.read_bytes(), _told(path))


def damage_once(sound: Sound, folder: Path, seed: int) -> str:
    rng, content = Random(seed), bytearray(sound.content)
    at = rng.choice([n for n, byte in enumerate(content) if byte])  # most of a small file is empty
    match seed % 4:
        case 0:
            content[at] ^= 1 << rng.randrange(8)
        case 1:
            content[at] = rng.randrange(256)
        case 2:
            content[at : at + 40] = rng.choice([bytes(40), rng.randbytes(40)])[: len(content) - at]
        case _:
            content[at - at % 512 : at - at % 512 + 512] = bytes(512 * (rng.random() < 0.8))
    (path := folder / "damaged.sqlite").write_bytes(content)
    told = _ask(partial(_told, path))
    if not isinstance(told, list):
        return "reported"
    if any(now not in (None, before) for now, before in zip(told, sound.told, strict=True)):
        return f"silently changed, seed {seed}"
    return "reported" if None in told else "unharmed"


def main() -> None:
    parser = argparse.ArgumentParser(description="Open stores that were damaged at random.")
    parser.add_argument("--stores", type=int, default=2000)
    with tempfile.TemporaryDirectory() as folder:
        sound = sound_store(Path(folder))
        print(dict(Counter(damage_once(sound, Path(folder), seed) for seed in range(parser.parse_args().stores))))


if __name__ == "__main__":
    main()
