"""Phones, in real Chromium on loopback.

python -m benchmarks.phones deal VIDEO.mp4 [--jitter S] [--drop S] [--lock S] [--full-hd]    TRUTH is VIDEO.json
python -m benchmarks.phones pages                   from a command to the change on 8 pages
python -m benchmarks.phones memory VIDEO.mp4        an hour of frames, as fast as they are taken
"""

import argparse
import json
import os
import tempfile
import time
import urllib.request
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Any

import cv2
import numpy as np

from benchmarks.processes import resident
from companion.commands.laptop import Start
from companion.companion import Companion
from companion.feed import SourceSettings
from companion.state import Tricks
from datasets.browser import LEAD_IN, NAME, SIDEWAYS, Network, as_camera, be_the_camera, chromium, join, phone
from phones.listen import Listen
from phones.server import Server
from scorekeeper import Hearts, Rules
from scorekeeper.cards import DECK
from vision.sources import VideoFile

PLAYERS = ("Ann", "Ben", "Cat", "Dan")
SETTLE = 3.0  # seconds after a film ends
# What a locked screen does to a page: its camera falls silent, and it is told when it is seen again.
_LOCK = """(seconds) => {
  const video = document.querySelector("video");
  video.pause();
  setTimeout(() => document.dispatchEvent(new Event("visibilitychange")), 1000 * seconds);
}"""
_NOTE_CHANGES = """new MutationObserver(() => requestAnimationFrame(() => window.drawn = Date.now()))
  .observe(document.querySelector("#table"), {subtree: true, childList: true})"""


@contextmanager
def serving(camera: bool = False) -> Iterator[tuple[Companion, Server]]:
    game = Hearts(PLAYERS, Rules().with_options({"target": "1000"}))  # an hour does not end it
    with Companion() as companion, closing(Server(companion, Listen("127.0.0.1", 0, NAME))) as server:
        companion.send(Start(game, SourceSettings("phone") if camera else None)).result()
        yield companion, server


def _cards_down(tricks: Tricks) -> int:
    in_taken_tricks = len(tricks.lying) * sum(1 for trick in tricks.strip if trick.taker)
    lying = sum(1 for slot in tricks.lying if slot.played)
    return in_taken_tricks + lying % len(tricks.lying)


def _played(companion: Companion) -> int:
    table = companion.state.table
    return _cards_down(table.tricks) if table and table.tricks else 0


@dataclass(frozen=True)
class Filmed:
    report: dict[str, Any]
    in_play: float  # Mbit/s, with TLS and HTTP
    busiest: float  # over any 5 seconds
    still: float
    pace: float  # of the film; under 1 on a machine too busy to play it in real time
    broken_at: int | None  # the plays there were when the drop or lock came


def filmed(
    film: Path, seconds: float, jitter: float = 0, drop: float = 0, lock: float = 0, after: int = 20, still: float = 0
) -> Filmed:
    """A phone pairs and films. The drop or the lock comes once `after` cards have been played."""
    with ExitStack() as stack:
        companion, server = stack.enter_context(serving(camera=True))
        network = stack.enter_context(closing(Network(server.ports["https"], jitter)))
        page = phone(stack.enter_context(chromium(film, {server.ports["https"]: network.port})), SIDEWAYS)
        join(page, server.addresses[0])
        be_the_camera(page)
        page.wait_for_function("() => document.querySelector('video')?.videoWidth")
        start, broken_at = time.monotonic() + LEAD_IN, None
        # On a busy machine Chromium plays the film late, so its end is told by the quiet.
        while time.monotonic() < start + seconds + SETTLE or not network.quiet_for(SETTLE):
            assert time.monotonic() < start + 5 * seconds, "the film never ended"
            time.sleep(0.05)
            if (drop or lock) and broken_at is None and _played(companion) >= after:
                broken_at = _played(companion)
                if drop:
                    network.drop(drop)
                else:
                    page.evaluate(_LOCK, lock)
        quiet = time.monotonic()
        time.sleep(still)
        rates = [network.megabits(start + n, start + n + 5) for n in range(int(quiet - start))]
        figures = network.megabits(start, quiet - SETTLE), max(rates), network.megabits(quiet, time.monotonic())
        companion.finish()
        return Filmed(
            json.loads(companion.export("json").result()), *figures, seconds / (quiet - SETTLE - start), broken_at
        )


def _deal(options: argparse.Namespace, scratch: Path) -> None:
    truth = json.loads(options.video.with_suffix(".json").read_text())
    film = scratch / "film.mjpeg"
    seconds = as_camera(options.video, film, full_hd=options.full_hd)
    run = filmed(film, seconds, options.jitter, options.drop, options.lock, still=10)
    print(f"Mbit/s: {run.in_play:.2f} in play, {run.busiest:.2f} in the busiest 5 s, {run.still:.3f} on a still table")
    print(f"the whole picture, 15 times a second: {_whole_pictures(film):.1f} Mbit/s")
    print(f"the film ran at {run.pace:.2f} of real time, at a load of {os.getloadavg()[0]:.1f}")
    print(f"break after play {run.broken_at}; notes: {run.report['notes']}; the true revoke: {truth.get('revoke')}")
    for deal in run.report["deals"]:
        tricks = [{"leader": each["leader"], "cards": each["cards"]} for each in deal["tricks"]]
        right = sum(one == other for one, other in zip(tricks, truth["tricks"], strict=False))
        found = [(each["kind"], each["player"], each["trick"]) for each in deal["infractions"]]
        print(f"{right} of {len(truth['tricks'])} tricks exact; sure: {deal['sure']}; findings: {found}")


def _whole_pictures(film: Path) -> float:
    """The baseline: what the first picture would cost at a middling quality."""
    picture = cv2.VideoCapture(str(film)).read()[1]
    return len(cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, 75])[1]) * 15 * 8e-6


def _pages(options: argparse.Namespace, scratch: Path) -> None:
    with serving() as (companion, server), chromium() as browser:
        pages = [phone(browser) for _ in range(options.clients)]
        took, alone = [], []  # milliseconds: to each page, and within the companion
        for page in pages:
            join(page, server.addresses[0])
            page.wait_for_selector(".tile")
            page.evaluate(_NOTE_CHANGES)
        assert companion.state.table and companion.state.table.tricks
        leads = companion.state.table.tricks.lying[0].command
        assert leads and not companion.send(leads).result().refusal
        by_rank = sorted(DECK, key=lambda card: (str(card)[:-1] != "2", str(card)[:-1], str(card)[-1]))
        for card in by_rank:
            assert companion.state.table and companion.state.table.tricks
            time.sleep(0.3)
            sent = time.time()
            companion.send(companion.state.table.tricks.keypad.filled([card])).result()
            alone.append((time.time() - sent) * 1000)
            time.sleep(0.5)  # asking the pages at once would slow them
            drawn = "(sent) => window.drawn >= sent && window.drawn"
            took.append([page.wait_for_function(drawn, arg=sent * 1000).json_value() - sent * 1000 for page in pages])
    print(f"{len(took)} plays on {len(pages)} pages, from the command to the frame that shows it, in ms")
    for name, times in {"each page": np.ravel(took), "the last page": np.max(took, 1), "the companion": alone}.items():
        print(f"  {name}: median {np.median(times):.0f}, 95% {np.percentile(times, 95):.0f}, most {max(times):.0f}")


def _memory(options: argparse.Namespace, scratch: Path) -> None:
    """Through HTTP, the tracker and the store, as fast as it is followed. Between showings nothing moves."""
    with closing(VideoFile(options.video)) as video:
        film = []
        for frame in filter(None, video.frames()):
            film.append(cv2.imencode(".jpg", frame.picture)[1].tobytes())
            height, width = frame.picture.shape[:2]
    direct, numbers = urllib.request.build_opener(urllib.request.ProxyHandler({})), count()
    with serving(camera=True) as (companion, server):
        headers = {"Authorization": f"Bearer {server.addresses[0].partition('#')[2]}"}
        address = f"http://127.0.0.1:{server.ports['http']}/frames"
        while not server.camera.watched:
            time.sleep(0.05)
        for second in range(options.minutes * 60):
            into = second % options.every
            batch = film[into * 15 : into * 15 + 15] or [b""] * 4
            frames = [
                {"n": next(numbers), "time": second + n / len(batch), "size": [width, height], "at": [0, 0]}
                | {"bytes": len(jpeg)}
                for n, jpeg in enumerate(batch)
            ]
            body = json.dumps({"run": "one", "frames": frames}).encode() + b"\n" + b"".join(batch)
            with direct.open(urllib.request.Request(address, body, headers)) as reply:
                assert not json.load(reply)["restart"]
            time.sleep(0.01)  # to keep under the limit on requests
            while server.camera.behind > 0.5:
                time.sleep(0.01)
            if second % 600 == 599 and (table := companion.state.table):
                print(f"{second // 60 + 1} min: {resident():.0f} MB, {table.scored} deals", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parts = parser.add_subparsers(required=True)
    deal, pages, memory = (parts.add_parser(name) for name in ("deal", "pages", "memory"))
    for part, run in ((deal, _deal), (pages, _pages), (memory, _memory)):
        part.set_defaults(run=run)
    for part in (deal, memory):
        part.add_argument("video", type=Path)
    for name in ("--jitter", "--drop", "--lock"):
        deal.add_argument(name, type=float, default=0.0, metavar="SECONDS")
    deal.add_argument("--full-hd", action="store_true", help="enlarge to 1080p, and add sensor noise")
    pages.add_argument("--clients", type=int, default=8)
    memory.add_argument("--minutes", type=int, default=60)
    memory.add_argument("--every", type=int, default=600, metavar="SECONDS", help="how often the film is shown")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["TRICKWATCH_HOME"] = scratch
        options.run(options, Path(scratch))


if __name__ == "__main__":
    main()
