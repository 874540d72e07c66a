"""The one camera: which source it is, who is given its frames, and what is said of its picture."""

import threading
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from companion.actions import sentence
from companion.decks import CHOOSE, LEARN, STANDARD, Decks, Readers
from companion.feed import Feed, FrameHandler, Preview, Scanner, SourceSettings
from companion.following import Follower, Seen
from companion.sitting import Sitting
from companion.state import Camera
from vision.index import Array
from vision.reader import Reader, health
from vision.sighting import Sighting
from vision.sources import Source
from vision.sources.addresses import is_address, without_secrets
from vision.sources.cameras import list_cameras
from vision.sources.recorder import Recorder

BACKLOG = 4  # looks that may wait for the companion's thread, ahead of a person's command
ENOUGH_TO_CHECK = 3  # cards
Post = Callable[[Callable[[], Any]], "Future[Any]"]


def cameras() -> dict[str, str]:
    """Each source with its name. A name outlasts a replugging, so a number stands in only where two are alike."""
    found = list_cameras()
    names = [each.name for each in found]
    return dict(
        (each.name, each.name) if names.count(each.name) == 1 else (str(each.number), f"{each.name} ({each.number})")
        for each in found
    )


def _name(source: str | tuple[str, ...]) -> str:
    if str(source).isdecimal():
        return f"camera {source}"
    first = source if isinstance(source, str) else source[0]
    return without_secrets(first) if is_address(first) or "://" in first else Path(first).name


def _worded(name: str, preview: Preview, checking: bool) -> Camera:
    blank = "The video has ended" if preview.ended and not preview.problem else "No picture"
    warning = sentence(preview.problem) if preview.problem else " ".join(preview.advice)
    if not checking or warning or preview.picture is None:
        return Camera(name, warning, blank=blank)
    if len(preview.sightings) < ENOUGH_TO_CHECK:
        return Camera(name, "Lay a few cards face up in the middle of the table, to check the camera.", blank=blank)
    return Camera(name, "", f"✓ The camera reads {len(preview.sightings)} cards clearly. You are ready to play.", blank)


class Viewfinder:
    """`post` runs a job on the companion's thread, where `follow` and `count` are called, and then publishes."""

    def __init__(
        self,
        post: Post,
        decks: Decks,
        follow: Callable[[Sitting, Seen], None],
        count: Callable[[Sequence[Sighting]], None],
    ) -> None:
        self._post, self._decks, self._follow, self._count = post, decks, follow, count
        self.sources: dict[str, Callable[[], Source]] = {}
        self.subscribers: list[Callable[[Preview], object]] = []
        self.settings: SourceSettings | None = None
        self.state: Camera | None = None
        self.preview = Preview()
        self._feed: Feed | None = None
        self._recorder: Recorder | None = None
        self._follower: Follower | None = None
        self._paused = self._counting = False
        self.lost = False  # it gives no picture, and says why
        self._turn = 0
        self._said: object = None

    def point(self, settings: SourceSettings | None, sitting: Sitting | None = None) -> None:
        """With no sitting, the picture is only checked."""
        self._turn, self.lost = self._turn + 1, False
        self.settings, self.preview, self._follower, self._said = settings, Preview(), None, None
        self.state = Camera(_name(settings.source), blank="Opening the camera…") if settings else None
        if self._feed:
            self._feed.stop()
        if settings:
            # One recording runs through rematches and changes of camera: begun anew, it would overwrite itself.
            self._recorder = self._recorder or settings.recorder
            settings = replace(settings, recorder=self._recorder if sitting else None)
            tell, opener = partial(self._told, self._turn, sitting is None), self.sources.get(str(settings.source))
            reader = partial(Readers(self._decks), sitting.count.deck if sitting and sitting.count else STANDARD)
            self._feed = Feed(settings, reader, partial(self._handler, sitting), tell, self._feed, opener)

    @property
    def picture(self) -> Array | None:
        return self._feed.picture if self._feed and self.preview.picture is not None else None

    def heed(self, paused: bool, counting: bool) -> None:
        """While cards are being counted, none is a play."""
        if counting and not self._counting:
            self._said = None
        self._paused, self._counting = paused or counting, counting
        if follower := self._follower:
            follower.paused = self._paused
        if self._feed:
            self._feed.scanning = counting and follower is not None

    def recount(self) -> None:
        """Tell the counter what lies there, even if that has not changed."""
        self._said = None

    def _handler(self, sitting: Sitting | None, reader: Reader) -> FrameHandler:
        if not (sitting and (scribe := sitting.scribe)):
            return Scanner(
                reader, checking=sitting is None, jokers=bool(sitting and sitting.count and sitting.count.jokers)
            )
        room = threading.Semaphore(BACKLOG)

        def tell(seen: Seen) -> None:
            room.acquire()
            self._post(partial(self._follow, sitting, seen)).add_done_callback(lambda _: room.release())

        def adopt() -> None:
            self._follower, follower.paused = follower, self._paused

        self._post(lambda: None).result()  # the last camera's looks come first
        follower = Follower(reader, tell, pictures=True, replays=True, clock=getattr(scribe, "clock", sitting.clock))
        self._post(adopt).result()
        return follower

    def _told(self, turn: int, checking: bool, preview: Preview) -> None:
        """On the feed's thread, many times a second. Only a change of the words or the cards troubles the companion."""
        if turn != self._turn or not (state := self.state):
            return
        self.preview = preview
        for subscriber in list(self.subscribers):
            subscriber(preview)
        state = _worded(state.name, preview, checking)
        if checking and preview.picture is not None:
            state = replace(state, actions=(LEARN, CHOOSE) if health.UNFAMILIAR in preview.advice else (CHOOSE,))
        said = state, preview.ended, self._counting and [seen.is_joker or seen.card for seen in preview.sightings]
        if said != self._said:
            self._said = said
            self._post(partial(self._changed, turn, state, preview))

    def _changed(self, turn: int, state: Camera, preview: Preview) -> None:
        if turn == self._turn:
            self.state, self.lost = state, bool(preview.problem)
            self._count(preview.sightings)

    def close(self, finish: bool = False) -> None:
        """Not on the companion's thread, which the feed may be waiting for."""
        if self._feed:
            self._feed.stop(finish)
            self._feed.join()
        if self._recorder:
            self._recorder.close()
