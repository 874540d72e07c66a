"""Renders whole games from a seed.

python -m datasets.games game.mp4 --seed 1 --deck ../shared/photos/decks/bidly --mount side
"""

import argparse
import json
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from pathlib import Path
from random import Random

import cv2

from datasets.games import props
from datasets.games.camera import Camera
from datasets.games.dealing import NAMES, deal, new_game
from datasets.games.film import Sensor, film
from datasets.games.obscuring import OBSCURING_FAULTS, ObscuringStage
from datasets.games.open_hand import OPEN_HAND_FAULTS, OpenHandStage
from datasets.games.staging import FAULTS, Stage, Truth
from scorekeeper import Rules
from scorekeeper.games import KINDS
from scorekeeper.options import HouseRules
from vision.sources import Frame

MOUNTS = {
    "overhead": Camera(650),
    "side": Camera(480, 480),
    "far": Camera(1400, 300),  # a 21 mm index is 20 px tall
}
# The same, far enough back to see an open hand on any side of the table.
WIDE_MOUNTS = MOUNTS | {"overhead": Camera(1100), "side": Camera(880, 620)}


@dataclass(frozen=True)
class Shoot:
    seed: int
    camera: Camera = MOUNTS["overhead"]
    deck: Path | None = None
    textures: Path | None = None
    seats: int = 4
    deals: int = 1
    revoke: bool = False
    faults: Collection[str] | None = None  # None draws each fault with even odds
    rate: float = 15.0
    rules: HouseRules = Rules()  # noqa: RUF009  (they say which game it is)
    noise: float = 3.0
    pace: float = 1.0
    club: bool = False  # in a game with an open hand: each card is put before its player, and turned down there

    def _stage(self, rng: Random) -> Stage:
        has_open_hand = new_game(NAMES[: self.seats], self.rules).terms.has_open_hand
        faults = self.faults
        if faults is None:
            known = FAULTS | OPEN_HAND_FAULTS if has_open_hand else FAULTS
            faults = [fault for fault in known if rng.random() < 0.5]
        if has_open_hand:
            return OpenHandStage(self.seats, rng, faults, self.pace, self.club)
        if OBSCURING_FAULTS.keys() & faults:
            return ObscuringStage(self.seats, rng, faults, self.pace)
        return Stage(self.seats, rng, faults, self.pace)

    def roll(self) -> tuple[list[Truth], Iterator[Frame]]:
        rng = Random(self.seed)
        stage = self._stage(rng)
        truths = [stage.deal(deal(rng, NAMES[: self.seats], self.rules, self.revoke)) for _ in range(self.deals)]
        things = props.deck(self.deck) | {f"arm{seat}": props.arm(rng) for seat in range(self.seats)}
        things |= {"glass": props.glass(), "shadow": props.shadow()}
        if isinstance(stage, ObscuringStage):
            things |= stage.further_props()
        cloth, sensor = props.cloth(rng, self.textures), Sensor(self.camera.size, rng, self.noise)
        return truths, film(stage.table.scene, things, cloth, self.camera, self.rate, sensor)

    def write(self, path: Path, codec: str = "mp4v") -> list[Truth]:
        """A file has a steady rate, so a frame that was lost is the one before it again."""
        truths, frames = self.roll()
        writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*codec), self.rate, self.camera.size)
        if not writer.isOpened():
            raise OSError(f"cannot write {path}")
        written, last = 0, None
        for frame in frames:
            while written <= round(frame.time * self.rate):
                writer.write(frame.picture if last is None or written == round(frame.time * self.rate) else last)
                written += 1
            last = frame.picture
        writer.release()
        return truths


def mounts_for(rules: HouseRules, seats: int) -> dict[str, Camera]:
    return WIDE_MOUNTS if new_game(NAMES[:seats], rules).terms.has_open_hand else MOUNTS


def described(truth: Truth) -> dict[str, object]:
    dealt = truth.dealt
    tricks = [
        {"leader": dealt.players[trick[0][0]], "cards": [str(card) for _, card in trick]}
        for trick in dealt.tricks[: truth.tricks]
    ]
    revoke = dealt.revoke and {"player": dealt.players[dealt.revoke[0]], "trick": dealt.revoke[1]}
    return {"tricks": tricks, "points": truth.points(), "claim": truth.claimer, "revoke": revoke}


def main() -> None:
    parser = argparse.ArgumentParser(description="Render a game as a video, with its truth beside it.")
    parser.add_argument("video", type=Path)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--mount", choices=MOUNTS, default="overhead")
    parser.add_argument("--deck", type=Path, help="a folder of faces; else the project's own")
    parser.add_argument("--textures", type=Path)
    parser.add_argument("--game", choices=[name for name, kind in KINDS.items() if kind.tricks], default="hearts")
    parser.add_argument("--seats", type=int, choices=range(2, 8), default=4)
    parser.add_argument("--deals", type=int, default=1)
    parser.add_argument("--revoke", action="store_true")
    parser.add_argument(
        "--faults",
        nargs="*",
        choices=[*FAULTS, *OPEN_HAND_FAULTS, *OBSCURING_FAULTS, "blackout"],
        help="else a random half",
    )
    parser.add_argument("--club", action="store_true", help="in Bridge, keep each card before its player")
    parser.add_argument("--rate", type=float, default=30)
    options = vars(parser.parse_args())
    video, rules = options.pop("video"), KINDS[options.pop("game")].rules()
    camera = mounts_for(rules, options["seats"])[options.pop("mount")]
    truths = Shoot(camera=camera, rules=rules, **options).write(video)
    video.with_suffix(".json").write_text(json.dumps([described(truth) for truth in truths], indent=1))
