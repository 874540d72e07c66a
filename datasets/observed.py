"""Measures how often unread cards, gathers and second looks are missed or wrong. The stage takes its rates from here.

    python -m datasets.observed ../shared --deals 12 --seed 0 [--seconds 60] [--cache DIR]
    python -m datasets.observed ../shared --real

The deals are rendered, with the usual mishaps and those of `datasets/games/obscuring.py`. The real clips have no truth
for these, so their records are listed, to be checked by eye.
"""

import argparse
import cmath
import math
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from random import Random
from typing import TypeVar

import cv2

from datasets.follow import shoot_for, watch
from datasets.games import Shoot
from datasets.games.obscuring import OBSCURING_FAULTS
from datasets.games.staging import FAULTS, Truth
from vision.reader import Reader
from vision.sources import VideoFile
from vision.tracker.observing.observer import Observer
from vision.tracker.observing.watcher import LOOK_EVERY, Look, Watcher
from vision.tracker.records import Gather, Landing, Record, UnreadCard

Kind = TypeVar("Kind")

# Seconds by which a record may be off, and still be of the same event.
SAME_REST, SAME_GATHER = 0.5, 0.9
LONGEST_UNDER_A_HAND = 2.8
DECIDED = 3.0  # seconds before a film ends, after which nothing is counted
SAME_WAY = math.radians(45)


def obscured(seed: int, shared: Path) -> Shoot:
    rng = Random(seed)
    usual = [fault for fault in FAULTS if fault != "break" and rng.random() < 0.5]
    return replace(shoot_for(seed, shared, revoke=False), faults=(*usual, *OBSCURING_FAULTS))


def records_of(looks: Iterable[Look], reader: Reader) -> list[Record]:
    """As they stand at the end."""
    observer = Observer(reader)
    return list({record.id: record for look in looks for record in observer.update(look)}.values())


def _only(kind: type[Kind], records: Iterable[Record]) -> list[Kind]:
    return [record for record in records if isinstance(record, kind)]


def _count_plays(counts: Counter[str], truth: Truth, records: Sequence[Record], end: float) -> None:
    landings, unread = _only(Landing, records), _only(UnreadCard, records)
    for card, rest in truth.rests.items():
        if rest > end:
            continue
        counts["plays"] += 1
        read = [
            x for x in landings if x.at_its_best().card == card and -SAME_REST < x.time - rest < LONGEST_UNDER_A_HAND
        ]
        if read:
            counts["plays that seem to land late"] += all(x.time - rest > SAME_REST for x in read)
            continue
        kind = {None: "hidden", True: "in glare", False: "face down"}[truth.unreadable.get(card)]
        counts[f"unread plays, {kind}"] += 1
        outlines = [x for x in unread if abs(x.time - rest) < SAME_REST]
        if outlines:
            unread.remove(outlines[0])
            counts[f"unread plays, {kind}, outlined"] += 1
            counts["outlines with the wrong side up"] += outlines[0].face_up == (kind == "face down")
    first_play = min(truth.rests.values()) - SAME_REST
    for record in unread:
        if record.time <= end:
            when = "in play" if record.time > first_play else "before play"
            counts[f"outlines of no play, {when}, face {'up' if record.face_up else 'down'}"] += 1


def _count_gathers(counts: Counter[str], truth: Truth, records: Sequence[Record], end: float) -> None:
    gathers = _only(Gather, records)
    for time, way in truth.gathers:
        if time > end:
            continue
        counts["gathers"] += 1
        seen = [x for x in gathers if abs(x.time - time) < SAME_GATHER]
        if not seen:
            counts["gathers missed"] += 1
            continue
        gathers.remove(seen[0])
        if not seen[0].way:
            counts["gathers with no way"] += 1
        elif abs(cmath.phase(seen[0].way / way)) > SAME_WAY:
            counts["gathers with a wrong way"] += 1
    counts["gathers that were none"] += sum(x.time <= end for x in gathers)


def _count_second_looks(counts: Counter[str], truth: Truth, records: Sequence[Record]) -> None:
    for landing in _only(Landing, records):
        if not landing.second_look:
            continue
        counts["second looks"] += 1
        played = {card for card, rest in truth.rests.items() if -SAME_REST < landing.time - rest < LONGEST_UNDER_A_HAND}
        played &= {card for card, _ in landing.cards}
        second = landing.at_its_best()
        if played:
            first_right, second_right = landing.card in played, second.card in played
            counts[f"second looks at a play, first {_verdict(first_right)}, then {_verdict(second_right)}"] += 1
            counts["second looks at a play that halve the doubt"] += (
                1 - second.confidence < (1 - landing.confidence) / 2
            )


def _verdict(right: bool) -> str:
    return "right" if right else "wrong"


def counted(truth: Truth, looks: Sequence[Look], reader: Reader) -> Counter[str]:
    counts: Counter[str] = Counter()
    records, end = records_of(looks, reader), looks[-1].time - DECIDED
    _count_plays(counts, truth, records, end)
    _count_gathers(counts, truth, records, end)
    _count_second_looks(counts, truth, records)
    return counts


def _list_real_clips(shared: Path, reader: Reader) -> None:
    clips = [
        *sorted((shared / "cases" / "real").glob("*.mp4")),
        *(shared / "videos" / f"{x}.mp4" for x in ("pan", "still")),
    ]
    for clip in clips:
        with closing(VideoFile(clip, step=LOOK_EVERY)) as video:
            looks = map(Watcher(reader).update, filter(None, video.frames()))
            records = records_of(filter(None, looks), reader)
        landings = _only(Landing, records)
        print(f"{clip.stem}: {len(landings)} landings")
        for card in _only(UnreadCard, records):
            print(f"  {card.time:.1f} s: an unread card, face {'up' if card.face_up else 'down'}")
        for gather in _only(Gather, records):
            print(f"  {gather.time:.1f} s: a gather")
        for first in (landing for landing in landings if landing.second_look):
            second = first.at_its_best()
            print(
                f"  {first.time:.1f} s: {first.card} {first.confidence:.2f}, then {second.card} {second.confidence:.2f}"
            )


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure unread cards, gathers and second looks.")
    parser.add_argument("shared", type=Path, help="a folder with photos/decks and art/textures")
    parser.add_argument("--deals", type=int, default=12)
    parser.add_argument("--seed", type=int, default=0, help="the first")
    parser.add_argument("--seconds", type=float, default=math.inf, help="of each deal")
    parser.add_argument("--real", action="store_true", help="list the records of the real clips instead")
    parser.add_argument("--cache", type=Path, help="not one that datasets.follow uses")
    options = parser.parse_args()
    cv2.setNumThreads(1)
    reader = Reader(threads=1)
    if options.real:
        _list_real_clips(options.shared, reader)
        return
    counts: Counter[str] = Counter()
    for seed in range(options.seed, options.seed + options.deals):
        truth, looks = watch(obscured(seed, options.shared), reader, options.cache, options.seconds)
        counts.update(counted(truth, looks, reader))
    print(*(f"{name}: {count}" for name, count in sorted(counts.items())), sep="\n")


if __name__ == "__main__":
    main()
